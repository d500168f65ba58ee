// The least that a contest could do: start both programs for each match, and referee with the library. It keeps no
// time, checks nothing and stores nothing. It prints how many milliseconds its matches took.
const { spawn } = require('node:child_process');
const { createInterface } = require('node:readline');
const { games, startMatch } = require('../..');

const [gameId, count, file, ...args] = process.argv.slice(2);
const game = games.find(({ id }) => id === gameId);

async function play(seed) {
  const programs = [0, 1].map(() => {
    const child = spawn(file, args, { stdio: ['pipe', 'pipe', 'inherit'] });
    return { input: child.stdin, lines: createInterface({ input: child.stdout })[Symbol.asyncIterator]() };
  });
  for (let match = startMatch(game, { seed }); !match.ending;) {
    const [you] = match.awaiting;
    const shown = { you, view: match.view(you), legalMoves: match.legalMoves(you) };
    programs[you].input.write(`${JSON.stringify({ game: gameId, match: shown })}\n`);
    match = match.play(JSON.parse((await programs[you].lines.next()).value), you);
  }
  for (const { input } of programs) input.end();
}

async function main() {
  const began = performance.now();
  for (let number = 0; number < Number(count); number++) await play(`bare-${number}`);
  console.log(performance.now() - began);
}

void main();
