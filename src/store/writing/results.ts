import { sqltag as sql } from '@prisma/client/runtime/client';
import type { Result } from '../../contract/types';
import { at } from '../../engine/at';
import type { UnratedResult } from '../../match/record';
import { afterMatch, NEWCOMER, type PlayerRating } from '../../ratings/glicko';
import { type Row, sqlDate, type Transaction } from '../database/database';
import { ratingChange } from '../results/results';
import { entriesOf } from '../results/search';

/** How far apart two nodes' clocks may be, and still have their results listed in the order of commits. */
const MOST_SKEW_MS = 10_000;

type RatingRow = Row<'Standing'>;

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
  const players = await playersOf(transaction, finished);
  const changed = new Map<string, RatingRow>();
  const rows: { [T in 'Result' | 'ResultSeat' | 'ResultTerm']: Row<T>[] } = {
    Result: [],
    ResultSeat: [],
    ResultTerm: [],
  };

  for (const { unratedSeats, ...result } of finished) {
    const ownTime = Date.parse(result.finishedAt);
    time = time > ownTime && time - ownTime <= MOST_SKEW_MS ? time : ownTime;
    const resultNumber = ++number;
    const finishedAt = sqlDate(time);
    const ratings = rate(result, unratedSeats, players, changed);

    rows.Result.push({ number: resultNumber, ...resultColumns(result), finishedAt });
    for (const { seat, playerId, label, outcome, place, score } of result.seats) {
      rows.ResultSeat.push({
        resultNumber,
        seat,
        playerId,
        label,
        outcome,
        place,
        score,
        ...at(ratings, seat),
      });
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

interface RatedPlayers {
  /** By `keyOf`. */
  current: ReadonlyMap<string, PlayerRating>;
  erased: ReadonlySet<string>;
}

/** Never from a cache: another batch, or another node, may just have changed them. */
async function playersOf(
  transaction: Transaction,
  finished: readonly UnratedResult[],
): Promise<RatedPlayers> {
  const ids = finished
    .filter(({ rated }) => rated)
    .flatMap(({ seats }) => seats.map(({ playerId }) => playerId));
  const rows =
    ids.length === 0
      ? []
      : await transaction.run<Pick<Row<'Player'>, 'id' | 'status'> & (RatingRow | { game: null })>(sql`
          SELECT p."id", p."status", s.* FROM "Player" p LEFT JOIN "Standing" s ON s."playerId" = p."id"
          WHERE p."id" IN ${transaction.list(ids)}`);
  return {
    current: new Map(rows.flatMap((row) => (row.game === null ? [] : [[keyOf(row.id, row.game), row]]))),
    erased: new Set(rows.filter(({ status }) => status === 'erased').map(({ id }) => id)),
  };
}

/** Each seat's rating before and after. Adds the new ratings to `changed`, where the next match finds them. */
function rate(
  { game, rated, seats }: Pick<UnratedResult, 'game' | 'rated' | 'seats'>,
  unratedSeats: readonly number[],
  { current, erased }: RatedPlayers,
  changed: Map<string, RatingRow>,
): Pick<Row<'ResultSeat'>, 'ratingBefore' | 'ratingAfter'>[] {
  const counted = rated ? seats.filter(({ seat }) => !unratedSeats.includes(seat)) : [];
  const keys = counted.map(({ playerId }) => keyOf(playerId, game));
  const before = keys.map((key) => changed.get(key) ?? current.get(key) ?? NEWCOMER);
  const after = afterMatch(
    before,
    counted.map(({ outcome }) => outcome),
    counted.map(({ place }) => place),
  );
  return seats.map((seat) => {
    const { playerId } = seat;
    const index = counted.indexOf(seat);
    // An erased player still counts as an opponent, but must not get a rating again.
    if (index === -1 || erased.has(playerId)) return { ratingBefore: null, ratingAfter: null };
    changed.set(at(keys, index), { playerId, game, ...at(after, index) });
    return { ratingBefore: at(before, index).rating, ratingAfter: at(after, index).rating };
  });
}

function resultColumns({
  seats: _seats,
  options,
  tournamentId = null,
  startedAt,
  ...plain
}: Omit<UnratedResult, 'unratedSeats'>): Omit<Row<'Result'>, 'number' | 'finishedAt'> {
  return {
    ...plain,
    tournamentId,
    options: JSON.stringify(options),
    startedAt: sqlDate(Date.parse(startedAt)),
  };
}
