import { createHash } from 'node:crypto';
import { tableRounds } from '../../src/tournament/tables';
import { checkedTables } from './table-checks';

// A stored tournament goes on with these tables after an upgrade. Never change the hash to make this pass.
test('sizes from the least to the greatest have fair tables, which are those of every earlier release', () => {
  const all = createHash('sha1');
  for (let seats = 3; seats <= 16; seats++)
    for (let entrants = seats; entrants <= 64; entrants += entrants < 24 ? 1 : 8) {
      const { spread } = checkedTables(entrants, seats);
      const allowed = seats <= 6 ? 1 : 2;
      expect({ entrants, seats, spread }).toEqual({ entrants, seats, spread: Math.min(spread, allowed) });
      all.update(JSON.stringify(tableRounds(entrants, seats)));
    }
  expect(all.digest('hex')).toBe('c23087890211365c94f653a363cb9c9cf537b8be');
}, 300_000);
