import { widthOf } from '../../src/engine/prose';
import { Match } from './match';

const reference = (terms = {}) => new Match('pseudo-war', { seed: 'vector-9', ...terms });

test('either seat may continue, to the same effect', () => {
  expect(reference().play('c', 1).events).toEqual(reference().play('', 0).events);
});

test('the higher number wins the round, and equal numbers score nothing', () => {
  const match = reference().playAll('c', 'c');
  expect(match.steps.map(({ roundWinner }) => roundWinner)).toEqual([0, null]);
  expect(match.view()).toEqual({ scores: [1, 0], ties: 1, lastRound: { numbers: [36, 36], winner: null } });
  expect(match.positionText()).toBe('After 2 of 7 rounds: Ada 1, Grace 0, 1 tie.');
});

test('every round is played, even once the match is decided', () => {
  expect(reference({ options: { rounds: 1000 } }).playOut().steps).toHaveLength(1000);
});

test('a match reads as a welcome, a table and a summary', () => {
  const match = reference().playOut();
  expect(match.game.text.opening(match.scene())).toBe('Welcome to PseudoWar! Ada and Grace play 7 rounds.');
  expect(match.logText().split('\n')).toEqual([
    ' Round #    Ada    Grace    Winner',
    '-----------------------------------',
    '    1       29      27      Ada',
    '    2       36      36      Tie',
    '    3       52      27      Ada',
    '    4       25      26      Grace',
    '    5       28      49      Grace',
    '    6       50      39      Ada',
    '    7       10      23      Grace',
  ]);
  expect(match.positionText()).toBe(
    'The game has ended.\n7 rounds were played\n1 round was a tie.\nAda won 3 rounds.\nGrace won 3 rounds.',
  );
});

test('counts of none and of one read properly', () => {
  const match = reference({ options: { rounds: 1 } }).playOut();
  expect(match.positionText()).toBe(
    'The game has ended.\n1 round was played\n0 rounds were ties.\nAda won 1 round.\nGrace won 0 rounds.',
  );
});

test.each([
  ['山田太郎', '🙂'],
  ['A', 'Wolfeschlegelsteinhausenberger'],
  ['Zoe\u0308', 'B'],
])('the columns stay aligned for %s and %s', (...labels) => {
  const match = reference({ labels, options: { rounds: 120 } }).playOut();
  const [heading, rule, ...rows] = match.logText().split('\n');
  const winnerColumns = [heading, ...rows].map((line) => widthOf(line.replace(/\S+$/, '')));
  expect(new Set(winnerColumns).size).toBe(1);
  expect(Math.max(...rows.map(widthOf))).toBeLessThan(rule.length);
});

test('a resignation follows the rounds that were played', () => {
  const match = reference().playAll('c');
  match.resign(1);
  expect(match.logText()).toMatch(/27 +Ada\nGrace resigns$/);
  expect(match.positionText()).toContain('1 round was played');
});
