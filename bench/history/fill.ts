import { raw } from '@prisma/client/runtime/client';
import { at } from '../../src/engine/at';
import { playListed, randomChoice } from '../../src/engine/bots';
import { keyOf, Random } from '../../src/engine/random';
import { games } from '../../src/games';
import { seatFor } from '../../src/match/seating';
import { newMatch } from '../../src/match/terms';
import { GameRegistry } from '../../src/services/games';
import { Ids, newSeed } from '../../src/services/ids';
import { sqlDate } from '../../src/store/database/database';
import { migrateSqlite } from '../../src/store/database/sqlite/migrate';
import { writeSqlite } from '../../src/store/database/sqlite/writer';
import { nameKeyOf, skeletonOf } from '../../src/store/name-keys';
import { storeWrites } from '../../src/store/writing/matches';
import { moveRowsOf, rowsOf, type Write } from '../../src/store/writing/write';

export const OTHER_PLAYERS = 100_000;
/** Plays a tenth of the matches. */
export const BUSY = 'Busy';
/** Is the opponent in a tenth of those. The other 99,999 share the rest evenly. */
export const RIVAL = 'Player 0';
export const FIRST_DAY = Date.parse('2025-01-01');
export const LAST_DAY = Date.parse('2026-01-01');
const BATCH = 10_000;
const CACHE_KIB = 1_000_000;

/** Nobody plays Battle Arena or UNO, so that some filters match nothing. */
const MIX = [
  ...Array.from({ length: 6 }, () => ({ game: 'tic-tac-toe', options: {} })),
  ...Array.from({ length: 3 }, () => ({ game: 'rock-paper-scissors', options: {} })),
  { game: 'pseudo-war', options: { rounds: 3 } },
];

/** Plays whole matches by the real rules, spread over a year, and stores them through the real writer. */
export async function fill(path: string, matches: number): Promise<void> {
  migrateSqlite(path);
  const database = writeSqlite(path);
  await database.transact((transaction) => transaction.run(raw(`PRAGMA cache_size = -${CACHE_KIB}`)));
  const [registry, ids, random] = [new GameRegistry(games), new Ids(), new Random(keyOf('fill', []), 'fill')];
  const names = [BUSY, ...Array.from({ length: OTHER_PLAYERS }, (_, index) => `Player ${index}`)];
  const players = names.map((name) => ({ id: ids.player(FIRST_DAY), name }));
  const rows = players.map((player) => ({
    ...player,
    nameKey: nameKeyOf(player.name),
    skeleton: skeletonOf(player.name),
    status: 'active',
    nameLocked: false,
    createdAt: sqlDate(FIRST_DAY),
  }));
  await database.transact((transaction) => transaction.insert('Player', rows));

  function played(index: number): Write {
    const now = FIRST_DAY + Math.floor(((LAST_DAY - FIRST_DAY) * index) / matches);
    const other = 1 + random.below(OTHER_PLAYERS);
    const another = 1 + ((other + random.below(OTHER_PLAYERS - 1)) % OTHER_PLAYERS);
    const pair = index % 10 === 0 ? [0, index % 100 === 0 ? 1 : other] : [other, another];
    const seats = random
      .shuffle(pair)
      .map((number) => seatFor(at(players, number), at(players, number).id, {}));
    const { game, options } = random.pick(MIX);
    const tag = random.pick([null, null, null, 'league', `class-${random.below(1000)}`]) ?? undefined;
    const terms = { game: registry.named(game), options, seats, tag, rated: random.below(10) > 0 };
    const draft = newMatch(
      { ...terms, id: ids.match(now), secretSeed: newSeed(), creatorId: at(players, at(pair, 0)).id },
      now,
    );
    while (draft.active) {
      const { context, position } = draft;
      const seat = at(position.awaiting, 0);
      draft.apply(
        playListed(context, position, seat, randomChoice(context, position, seat, 'bot'), 'player'),
      );
    }
    const encoding = moveRowsOf(draft.match.id, draft.steps);
    for (;;) {
      const { done, value } = encoding.next();
      if (done) return { changes: [rowsOf(draft.toChange(draft.now), value)], guards: [] };
    }
  }

  for (let done = 0; done < matches; done += BATCH) {
    const writes = Array.from({ length: Math.min(BATCH, matches - done) }, (_, index) =>
      played(done + index),
    );
    await database.transact((transaction) => storeWrites(transaction, writes));
    if ((done + BATCH) % 100_000 === 0) console.error(`Stored ${done + BATCH} matches`);
  }
  await database.close();
}
