import { outcomeOf, placesFrom } from '../../src/engine/places';
import { startMatch, ticTacToe } from '../../src/library/rules';

/** Ends as `finish` says at its first move, or at its first resignation if `onWithdrawal`. */
const gameOf = (finish, onWithdrawal = false) => ({
  ...ticTacToe,
  seats: { min: 2, max: 4 },
  setups: undefined,
  start: () => ({ over: false }),
  play: () => ({ state: { over: true }, events: [] }),
  withdraw: () => ({ over: onWithdrawal }),
  progress: ({ over }) => (over ? finish : { awaiting: [0], round: 1 }),
});

const placed = ({ ending, winners, places }) => ending && { ...ending, winners, places };

function endingOf(finish, resigned = []) {
  const start = startMatch(gameOf(finish), { seed: 'places', seats: 4 });
  return placed(resigned.reduce((match, seat) => match.resign(seat), start).play('a1'));
}

test.each([
  ['one seat is first', { places: [3, 4, 1, 2] }, [], [3, 4, 1, 2], 'loss loss win loss', 2],
  ['equals share a place', { places: [3, 4, 1, 1] }, [], [3, 4, 1, 1], 'loss loss win win', null],
  ['a shared place is counted twice', { places: [1, 2, 1, 2] }, [], [1, 3, 1, 3], 'win loss win loss', null],
  ['all are first', { places: [1, 1, 1, 1] }, [], [1, 1, 1, 1], 'draw draw draw draw', null],
  ['a winning partner resigned', { places: [1, 3, 1, 3] }, [2], [1, 2, 4, 2], 'win loss loss loss', 0],
  ['the leader resigned', { places: [2, 1, 3, 4] }, [1], [1, 4, 2, 3], 'win loss loss loss', 0],
  ['both losers resigned', { places: [1, 3, 1, 3] }, [1, 3], [1, 3, 1, 3], 'win loss win loss', null],
  ['one resigned from a draw', { places: [1, 1, 1, 1] }, [3], [1, 1, 1, 4], 'draw draw draw loss', null],
  ['there is a winner', { winner: 1 }, [3], [2, 1, 2, 2], 'loss win loss loss', 1],
  ['there is no winner', { winner: null }, [3], [1, 1, 1, 4], 'draw draw draw loss', null],
])('the places and outcomes when %s', (_, finish, resigned, places, outcomes, winner) => {
  const ending = endingOf(finish, resigned);
  expect(ending).toMatchObject({ places, winner, reason: 'played-out' });
  expect(places.map((_, seat) => outcomeOf(seat, ending)).join(' ')).toBe(outcomes);
  if ('winner' in finish) expect(placesFrom(outcomes.split(' '))).toEqual(places);
});

test.each([[[1, 2, 3]], [[0, 1, 2, 3]], [[2, 2, 3, 4]], [[1, 2, 3, 5]], [[1, 1.5, 2, 3]], ['1234'], [null]])(
  'the places %j are a fault of the game',
  (places) => expect(() => endingOf({ places })).toThrow('places must give each of the 4 seats a place'),
);

test('a resignation that ends a match of partners is its reason', () => {
  const match = startMatch(gameOf({ places: [1, 3, 1, 3] }, true), { seed: 'places', seats: 4 });
  expect(placed(match.resign(1))).toEqual({
    winner: null,
    reason: 'resignation',
    winners: [0, 2],
    places: [1, 4, 1, 3],
  });
});

test('a game that has always sent a field named places plays as it did', () => {
  expect(endingOf({ awaiting: [1], round: 2, places: [1, 2, 3, 4] })).toBeNull();
  expect(endingOf({ winner: 3, places: 'its own' }).places).toEqual([2, 2, 2, 1]);
});
