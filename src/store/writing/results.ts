import { sqltag as sql } from '@prisma/client/runtime/client';
import type { Result } from '../../contract/types';
import { at } from '../../engine/at';
import type { UnratedResult } from '../../match/record';
import { afterMatch, NEWCOMER, type Standing } from '../../ratings/standings';
import { type Row, sqlDate, type Transaction } from '../database/database';
import { ratingChange } from '../results/results';
import { entriesOf } from '../results/search';

/** How far apart two nodes' clocks may be, and still have their results listed in the order of commits. */
const MOST_SKEW_MS = 10_000;

type StandingRow = Row<'Standing'>;

/**
 * Numbers, rates and stores results. One transaction at a time does so, across all nodes: that makes each
 * player's ratings one chain, and puts every new result ahead of any page that is being read.
 */
export async function storeResults(
  transaction: Transaction,
  finished: readonly UnratedResult[],
): Promise<Result[]> {
  const stored: Result[] = [];
  if (finished.length === 0) return stored;
  await transaction.lock('results');
  let { number, time } = await latestResult(transaction);
  const standings = await standingsOf(transaction, finished);
  const changed = new Map<string, StandingRow>();
  const rows: { [T in 'Result' | 'ResultSeat' | 'ResultTerm']: Row<T>[] } = {
    Result: [],
    ResultSeat: [],
    ResultTerm: [],
  };

  for (const result of finished) {
    const ownTime = Date.parse(result.finishedAt);
    time = time > ownTime && time - ownTime <= MOST_SKEW_MS ? time : ownTime;
    const resultNumber = ++number;
    const finishedAt = sqlDate(time);
    const ratings = rate(result, standings, changed);

    rows.Result.push({ number: resultNumber, ...resultColumns(result), finishedAt });
    for (const { seat, playerId, label, outcome, score } of result.seats) {
      rows.ResultSeat.push({ resultNumber, seat, playerId, label, outcome, score, ...at(ratings, seat) });
    }
    for (const entry of entriesOf(result)) rows.ResultTerm.push({ ...entry, finishedAt, resultNumber });
    const seats = result.seats.map((seat) => ({ ...seat, rating: ratingChange(at(ratings, seat.seat)) }));
    stored.push({ ...result, seats, finishedAt: new Date(time).toISOString() });
  }

  await transaction.insert('Result', rows.Result);
  await transaction.insert('ResultSeat', rows.ResultSeat);
  await transaction.insert('ResultTerm', rows.ResultTerm);
  await transaction.insert('Standing', [...changed.values()], ['playerId', 'game']);
  return stored;
}

async function latestResult(transaction: Transaction): Promise<{ number: number; time: number }> {
  const [latest] = await transaction.run<Pick<Row<'Result'>, 'number' | 'finishedAt'>>(
    sql`SELECT "number", "finishedAt" FROM "Result" ORDER BY "number" DESC LIMIT 1`,
  );
  return { number: latest?.number ?? 0, time: new Date(latest?.finishedAt ?? 0).getTime() };
}

const keyOf = (playerId: string, game: string): string => `${playerId} ${game}`;

/** Never from a cache: another batch, or another node, may just have changed them. */
async function standingsOf(
  transaction: Transaction,
  finished: readonly UnratedResult[],
): Promise<Map<string, Standing>> {
  const ids = finished
    .filter(({ rated }) => rated)
    .flatMap(({ seats }) => seats.map(({ playerId }) => playerId));
  if (ids.length === 0) return new Map();
  const rows = await transaction.run<StandingRow>(
    sql`SELECT * FROM "Standing" WHERE "playerId" IN ${transaction.list(ids)}`,
  );
  return new Map(rows.map((row) => [keyOf(row.playerId, row.game), row]));
}

/** Each seat's rating before and after. Adds the new standings to `changed`, where the next match finds them. */
function rate(
  { game, rated, seats }: UnratedResult,
  standings: ReadonlyMap<string, Standing>,
  changed: Map<string, StandingRow>,
): Pick<Row<'ResultSeat'>, 'ratingBefore' | 'ratingAfter'>[] {
  if (!rated) return seats.map(() => ({ ratingBefore: null, ratingAfter: null }));
  const keys = seats.map(({ playerId }) => keyOf(playerId, game));
  const before = keys.map((key) => changed.get(key) ?? standings.get(key) ?? NEWCOMER);
  const after = afterMatch(
    before,
    seats.map(({ outcome }) => outcome),
  );
  return seats.map(({ seat, playerId }) => {
    changed.set(at(keys, seat), { playerId, game, ...at(after, seat) });
    return { ratingBefore: at(before, seat).rating, ratingAfter: at(after, seat).rating };
  });
}

function resultColumns({
  seats: _seats,
  options,
  tournamentId = null,
  startedAt,
  ...plain
}: UnratedResult): Omit<Row<'Result'>, 'number' | 'finishedAt'> {
  return {
    ...plain,
    tournamentId,
    options: JSON.stringify(options),
    startedAt: sqlDate(Date.parse(startedAt)),
  };
}
