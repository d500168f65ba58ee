import { POSIX } from '../support/platform';
import { useServer } from '../support/server';
import { ENDED_NORMALLY, TIC_TAC_TOE, useTerminal } from './session';

const server = useServer();
const terminal = useTerminal(server);

let count = 0;
let name;
beforeEach(() => (name = `Ada ${++count}`));
const myResults = () => server.guest.readAll(`/v1/results?player=${encodeURIComponent(name)}`);
const myMatches = () => server.guest.readAll(`/v1/matches?player=${encodeURIComponent(name)}`);

/** Each game by the menus: its title, the answers that start it, and how to answer its prompt from what that says. */
const GAMES = [
  ['PseudoWar', ['1', '3'], { options: { rounds: 3 } }, /Press Enter to play round \d of 3():/],
  ['Rock Paper Scissors', ['2', '2'], { options: { rounds: 2 } }, /Round \d of 2: \((r)\)ock.*:/],
  [
    'UNO Express',
    ['3', '3'],
    { seats: [{}, {}, { player: 'bot:expert' }] },
    /Type (A. (?=with)|[RYGB]\w|[NE])\b.*: $/m,
  ],
  ['Battle Arena', ['1', 'duels'], { options: { mode: 'duels' } }, /Press Enter to fight round \d+():/],
  ['Tic-tac-toe', ['2', '2', '🦊'], { options: { level: 'advanced' } }, /Type a square, such as (\w\d):/],
];

describe.each(GAMES)('%s', (title, answers, terms, prompt) => {
  const start = () => terminal.start().type(title, 'Start New Game', name, ...answers);

  test('is played to its end in its notation, and the result is announced', async () => {
    const session = start();
    for (;;) {
      const [seen, move] = await session.see(new RegExp(`${prompt.source}|Play another match`, 'm'));
      if (seen === 'Play another match') break;
      session.type(move.endsWith(' ') ? `${move}g` : move);
    }
    const run = await session.finish('n', 'Exit');
    const [result] = await myResults();
    expect(run).toEqual(ENDED_NORMALLY);
    expect(result).toMatchObject({ ...terms, reason: 'played-out' });
    expect(run.stdout).toContain(`Your turn, ${name}.`);
    expect(run.stdout).toContain(result.text);
    expect(run.stdout).not.toMatch(/^! /m);
  });

  test('warns of what is no move, and resigns on q or Q only once that is confirmed', async () => {
    const session = start().type('nonsense', 'Q', 'perhaps', 'n');
    await session.see(/! That is not a move\. Type .*Resign, and quit\?.*Answer y for yes.*\(y\/n\) n\n/s);
    expect(await myMatches()).toMatchObject([{ status: 'active', moveCount: 0 }]);
    expect(await session.finish('q', 'Y')).toEqual(ENDED_NORMALLY);
    const [{ id }] = await myMatches();
    expect((await server.guest.readAll(`/v1/matches/${id}/moves`))[0]).toMatchObject({
      seat: 0,
      move: { type: 'resign' },
    });
  });
});

test('the welcome and the choice of game lead to the rules, a new game or the exit', async () => {
  const run = await terminal.run([], ['99', '3', '1', '4', '2', '1', '3']);
  expect(run).toEqual(ENDED_NORMALLY);
  expect(run.stdout).toMatch(/^Welcome to Parlor!\nCopyright .*Type a number from 1 to \d+/s);
  expect(run.stdout).toContain('1. Game Rules\n  2. Start New Game\n  3. Exit');
  for (const game of ['uno-express', 'rock-paper-scissors']) {
    expect(run.stdout).toContain((await server.guest.read(`/v1/games/${game}`)).help);
  }
});

test.each([[[]], [['1']], [['q', 'y']]])('at a menu, the input %j is a way to leave', async (lines) => {
  expect(await terminal.run([], lines)).toEqual(ENDED_NORMALLY);
});

test('an unknown game is answered with the known ones', async () => {
  const { code, stderr } = await terminal.run(['chess'], []);
  expect([code, stderr]).toEqual([1, expect.stringMatching(/no game "chess".*uno-express/)]);
});

test('an illegal choice is explained and asked for again, and so is a symbol that will not do', async () => {
  const { stdout } = await terminal.run(['tic-tac-toe'], [name, '1', '1', 'XY', '★', 'b2', 'B2', 'z9', '?']);
  expect(stdout).toMatch(
    /! The symbol must be one visible character.*2 .*\| ★ \|.*! b2 is taken.*! That square is off the board.*A mark never moves/s,
  );
  expect(await myMatches()).toMatchObject([{ moveCount: 2 }]);
});

test('Battle Arena fights one round for each Enter', async () => {
  const { stdout } = await terminal.run(['battle-arena'], [name, '1', '1', '', '']);
  expect(stdout).toMatch(/Iron Man attacks .* and inflicts \d+ damage/);
  expect(await myMatches()).toMatchObject([{ moveCount: 2 }]);
});

test('another match is offered on the same terms', async () => {
  expect(await terminal.run(['rock-paper-scissors'], [name, '3', '', 'r', 'y', 'p', 'n'])).toEqual(
    ENDED_NORMALLY,
  );
  const played = { seats: [{ label: name }, { player: 'bot:expert' }] };
  expect(await myResults()).toMatchObject([played, played]);
});

test.each([
  ['the end of the input', 1, (session) => session.finish()],
  ...(POSIX ? [['Ctrl-C', 130, (session) => session.child.kill('SIGINT') && session.exited]] : []),
])('%s keeps the match, and the command that is shown goes back to it', async (_what, code, stop) => {
  const session = terminal.start(['tic-tac-toe']).type(name, ...TIC_TAC_TOE, 'b2');
  await session.see(/places O.*Type a square/s);
  expect((await stop(session)).code).toBe(code);
  const [, args] = await session.see(/Go back to it with: parlor play (.*)/);
  const { stdout } = await terminal.run(args.split(' '), ['']);
  expect(stdout).toMatch(/\| X \|.*Your turn/s);
  expect(await myMatches()).toMatchObject([{ status: 'active', moveCount: 2 }]);
});

test.each([
  [{}, false],
  [{ FORCE_COLOR: '1' }, true],
  [{ FORCE_COLOR: '1', NO_COLOR: '1' }, false],
])('in a pipe with %j, colour is %j', async (env, coloured) => {
  const { stdout } = await terminal.run(['uno-express'], [name, '1', '2'], env);
  expect(stdout).toContain('Your hand:');
  expect(stdout.includes('\x1b[')).toBe(coloured);
});
