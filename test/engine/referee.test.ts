import { botTurn, memoryOf, playListed, randomChoice } from '../../src/engine/bots';
import { Random } from '../../src/engine/random';
import { Match } from '../games/match';

describe('the referee', () => {
  test('numbers moves, turns and rounds from 1', () => {
    const { steps, position } = new Match('tic-tac-toe').playAll('a1', 'b1', 'c1');
    expect(steps).toMatchObject([
      { number: 1, turn: 1, round: 1, seat: 0 },
      { number: 2, turn: 2, round: 1, seat: 1 },
      { number: 3, turn: 3, round: 2, seat: 0 },
    ]);
    expect(position).toMatchObject({ moveCount: 3, turn: 4, round: 2, awaiting: [1], moved: [0, 1] });
  });

  test('keeps the turn while another seat has still to answer it', () => {
    const match = new Match('rock-paper-scissors', { options: { rounds: 2 } });
    match.play('r', 1);
    expect(match.position).toMatchObject({ turn: 1, moveCount: 1, awaiting: [0] });
    match.play('p', 0);
    expect(match.position).toMatchObject({ turn: 2, moveCount: 2, awaiting: [0, 1] });
  });

  test('stays at the last round once the match has ended', () => {
    const { position } = new Match('pseudo-war', { options: { rounds: 3 } }).playOut();
    expect(position).toMatchObject({ round: 3, awaiting: [] });
  });

  test.each([
    ['player', 'resignation', 'Ada resigns'],
    ['clock', 'timeout', 'Ada runs out of time'],
  ])('lets a leader lose when the %s resigns, and the scores stand', (by, reason, text) => {
    const match = new Match('rock-paper-scissors', { options: { rounds: 5 } }).playAll('p', 'r');
    expect(match.resign(0, by)).toMatchObject({ move: { type: 'resign' }, events: [{ text, seat: 0 }] });
    expect(match.ending).toEqual({ winner: 1, reason, winners: [1], places: [2, 1] });
    expect(match.scores).toEqual([1, 0]);
  });

  test('keeps the turn when one of several seats resigns out of turn, and ends when one is left', () => {
    const match = new Match('uno-express', { seats: 4 });
    match.resign(2);
    expect(match.position).toMatchObject({ turn: 1, awaiting: [0], ending: null });
    match.resign(0);
    expect(match.position).toMatchObject({ turn: 2, awaiting: [1], ending: null });
    match.resign(1);
    expect(match.ending).toEqual({ winner: 3, reason: 'resignation', winners: [3], places: [2, 2, 2, 1] });
  });
});

describe('a bot', () => {
  test('waits while a person is awaited', () => {
    const match = new Match('rock-paper-scissors');
    const turn = () => botTurn(match.context, match.position, ['bot:random', null], match.steps);
    expect(turn()).toBeNull();
    match.play('r', 1);
    expect(turn().step).toMatchObject({ seat: 0, by: 'bot' });
  });

  test('in the lowest seat goes first, and none moves after the end', () => {
    const match = new Match('rock-paper-scissors');
    const turn = () => botTurn(match.context, match.position, ['bot:expert', 'bot:casual'], match.steps);
    expect(turn().step.seat).toBe(0);
    match.playOut();
    expect(turn()).toBeNull();
  });

  test.each(['bot', 'clock'])('at random, or the clock, picks from the stream %s:N', (by) => {
    const match = new Match('tic-tac-toe', { options: { level: 'advanced' } }).playAll('a1', 'b1');
    const index = new Random(match.context.key, `${by}:3`).below(14);
    expect(randomChoice(match.context, match.position, 0, by)).toEqual(match.legalMoves()[index]);
  });

  test('needs no history to play at random', () => {
    const { game } = new Match('rock-paper-scissors');
    expect(memoryOf(game, 'bot:random')).toBe(0);
    expect(memoryOf(game, 'bot:expert')).toBeGreaterThan(0);
  });

  test('that makes an illegal move is a bug', () => {
    const { context, position } = new Match('uno-express');
    expect(() => playListed(context, position, 0, { type: 'pass' }, 'bot')).toThrow('must-draw-first');
  });
});
