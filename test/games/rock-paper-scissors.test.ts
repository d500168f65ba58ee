import { Match } from './match';

const begun = (rounds = 1) => new Match('rock-paper-scissors', { options: { rounds } });

test.each([
  ['rock', 'scissors', 0, 'Rock VS. Scissors: Ada wins the round'],
  ['scissors', 'paper', 0, 'Scissors VS. Paper: Ada wins the round'],
  ['paper', 'rock', 0, 'Paper VS. Rock: Ada wins the round'],
  ['scissors', 'rock', 1, 'Scissors VS. Rock: Grace wins the round'],
  ['paper', 'scissors', 1, 'Paper VS. Scissors: Grace wins the round'],
  ['rock', 'paper', 1, 'Rock VS. Paper: Grace wins the round'],
  ['rock', 'rock', null, 'Rock VS. Rock: a tie'],
])('%s against %s goes to seat %p, whoever throws first', (first, second, winner, text) => {
  const reversed = begun();
  reversed.play(second[0], 1);
  reversed.play(first[0], 0);
  for (const match of [begun().playAll(first, second), reversed]) {
    expect(match.steps[1].events).toEqual([{ type: 'round-played', text, shapes: [first, second], winner }]);
    expect(match.steps[1].roundWinner).toBe(winner);
    expect(match.ending.winner).toBe(winner);
  }
});

test('the legal moves are rock, paper and scissors, in that order', () => {
  expect(begun().legalMoves()).toMatchObject([{ shape: 'rock' }, { shape: 'paper' }, { shape: 'scissors' }]);
});

test('a tied round counts as played', () => {
  const match = begun(2).playAll('r', 'r', 's', 'p');
  expect(match.ending.winner).toBe(0);
  expect(match.view()).toMatchObject({ scores: [1, 0], ties: 1, lastRound: { winner: 0 } });
});

test.each([1, null])('a first throw looks the same to viewer %p whatever its shape', (viewer) => {
  const seen = ['r', 'p', 's'].map((shape) => begun().playAll(shape).everythingSeenBy(viewer));
  expect(seen).toEqual([seen[0], seen[0], seen[0]]);
  expect(seen[0]).toMatchObject({ view: { held: null, thrown: [true, false] }, history: [{ move: null }] });
});

test('a seat sees its own throw until the round is over', () => {
  const match = begun(2).playAll('p');
  expect(match.view(0).held).toBe('paper');
  expect(match.positionText(0)).toContain('You threw Paper.');
  expect(match.positionText(1)).toContain('Ada has thrown.\nType rock, paper or scissors');
  expect(match.playAll('r').view(0).held).toBeNull();
});
