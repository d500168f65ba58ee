import { createInterface } from 'node:readline';

for await (const line of createInterface({ input: process.stdin })) {
  const moves = JSON.parse(line).match.legalMoves;
  console.log(JSON.stringify(moves[Math.floor(Math.random() * moves.length)]));
}
