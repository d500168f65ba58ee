import type { Outcome, RatingChange, Result } from '../../contract/types';
import { at } from '../../engine/at';
import type { EndReason } from '../../engine/game';
import { placesFrom } from '../../engine/places';
import { toHundredths } from '../../engine/prose';
import type { Client, Selected } from '../database/database';
import type { Prisma, ResultSeat as SeatRow } from '../generated/sqlite/client';
import { FinishedMoves } from './finished-moves';
import { reachOf, type ResultFilter, type ResultPlace, searchOf, type Stretch } from './search';
import { Summaries } from './summaries';

const WITH_SEATS = {
  seats: { orderBy: { seat: 'asc' }, include: { player: { select: { name: true } } } },
} as const satisfies Prisma.ResultInclude;

export interface Hit {
  place: ResultPlace;
  result: Result;
}

/** Ratings are stored unrounded and shown to two decimals. */
export function ratingChange(row: Pick<SeatRow, 'ratingBefore' | 'ratingAfter'>): RatingChange | null {
  if (row.ratingBefore === null || row.ratingAfter === null) return null;
  return { before: toHundredths(row.ratingBefore), after: toHundredths(row.ratingAfter) };
}

/** Reads results. It needs no write queue, so worker threads use it too. */
export class Results {
  readonly summaries: Summaries;
  readonly moves: FinishedMoves;

  constructor(private readonly reader: Client) {
    this.summaries = new Summaries(reader);
    this.moves = new FinishedMoves(reader);
  }

  async ofMatches(matchIds: readonly string[]): Promise<Map<string, Result>> {
    if (matchIds.length === 0) return new Map();
    const hits = await this.read({ matchId: { in: [...matchIds] } });
    return new Map(hits.map(({ result }) => [result.matchId, result]));
  }

  /** Newest first, with a bound on its work. If it stopped for that reason, it says where to go on. */
  async searchSome(
    filter: ResultFilter,
    before: ResultPlace | undefined,
    limit: number,
  ): Promise<{ found: Hit[]; resumeBefore?: ResultPlace }> {
    const downTo = await reachOf(this.reader, filter, before);
    const found = await this.search(filter, { before, downTo }, limit);
    return { found, resumeBefore: found.length < limit ? downTo : undefined };
  }

  private async search(filter: ResultFilter, stretch: Stretch, limit: number): Promise<Hit[]> {
    const search = await searchOf(this.reader, filter, stretch, limit);
    const found = await this.reader.$queryRaw<Selected<'ResultTerm', 'resultNumber'>[]>`
      SELECT "resultNumber" FROM (${search}) AS hits`;
    if (found.length === 0) return [];
    const hits = await this.read({ number: { in: found.map(({ resultNumber }) => Number(resultNumber)) } });
    return hits.sort(({ place: a }, { place: b }) => b.finishedAt - a.finishedAt || b.number - a.number);
  }

  async playerNames(ids: readonly string[]): Promise<Map<string, string>> {
    const players = await this.reader.player.findMany({ where: { id: { in: [...ids] } } });
    return new Map(players.map(({ id, name }) => [id, name]));
  }

  private async read(where: Prisma.ResultWhereInput): Promise<Hit[]> {
    const rows = await this.reader.result.findMany({ where, include: WITH_SEATS });
    return rows.map((row) => ({
      place: { finishedAt: row.finishedAt.getTime(), number: row.number },
      result: resultOf(row),
    }));
  }
}

/** The casts narrow text columns that only the writer fills. */
function resultOf(row: Prisma.ResultGetPayload<{ include: typeof WITH_SEATS }>): Result {
  const outcomes = row.seats.map(({ outcome }) => outcome as Outcome);
  return {
    matchId: row.matchId,
    game: row.game,
    options: JSON.parse(row.options),
    tag: row.tag,
    tournamentId: row.tournamentId,
    rated: row.rated,
    reason: row.reason as EndReason,
    winner: row.winner,
    seats: row.seats.map((seat) => ({
      seat: seat.seat,
      playerId: seat.playerId,
      player: seat.player.name,
      label: seat.label,
      outcome: at(outcomes, seat.seat),
      place: seat.place ?? at(placesFrom(outcomes), seat.seat),
      score: seat.score,
      rating: ratingChange(seat),
    })),
    roundCount: row.roundCount,
    moveCount: row.moveCount,
    text: row.text,
    startedAt: row.startedAt.toISOString(),
    finishedAt: row.finishedAt.toISOString(),
  };
}
