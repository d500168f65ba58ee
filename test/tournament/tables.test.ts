import { hash } from 'node:crypto';
import { tableRounds } from '../../src/tournament/tables';
import { checkedTables } from './table-checks';

test.each([
  [3, 3, 1],
  [4, 3, 4],
  [5, 3, 10],
  [6, 3, 10],
  [7, 3, 7],
  [8, 3, 56],
  [9, 3, 12],
  [24, 3, 184],
  [6, 4, 15],
  [8, 4, 14],
  [13, 4, 13],
  [16, 4, 20],
  [21, 5, 21],
  [17, 16, 17],
])('%i entrants at %i seats all meet equally often, at %i tables', (entrants, seats, tables) => {
  expect(checkedTables(entrants, seats)).toEqual({ tables, spread: 0 });
});

test.each([
  [14, 3],
  [62, 3],
  [46, 4],
  [24, 5],
])('with %i entrants at %i seats, the counts of meetings differ by at most 1', (entrants, seats) => {
  expect(checkedTables(entrants, seats).spread).toBeLessThanOrEqual(1);
});

test('at tables of four, everyone has most of the others as a partner', () => {
  const partners = tableRounds(8, 4)
    .flat()
    .flatMap(([a, b, c, d]) => [[a, c].sort().join(), [b, d].sort().join()]);
  expect(new Set(partners).size).toBeGreaterThanOrEqual(24);
});

test.each([
  [2, 3],
  [5, 2],
  [65, 3],
  [20, 17],
  [7.5, 3],
])('%d entrants at %d seats are refused', (entrants, seats) => {
  expect(() => tableRounds(entrants, seats)).toThrow(RangeError);
});

// A stored tournament goes on with these tables after an upgrade. Never change the value to make this pass.
test('the tables are those of every earlier release', () => {
  const rounds = [tableRounds(5, 3), tableRounds(14, 3), tableRounds(24, 4), tableRounds(64, 16)];
  expect(hash('sha1', JSON.stringify(rounds))).toBe('f5061eae1f414de7e9d2a102ef4189023e8673a2');
});
