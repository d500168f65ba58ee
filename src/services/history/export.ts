import type { ExportFormat, Result } from '../../contract/types';
import type { Results } from '../../store/results/results';
import type { ResultFilter, ResultPlace } from '../../store/results/search';
import { csvOf } from '../csv';

const RESULTS_PER_PIECE = 400;

const COLUMNS = [
  ...['matchId', 'game', 'options', 'tag', 'rated', 'reason', 'winner'],
  ...['seat', 'playerId', 'player', 'label', 'opponents', 'outcome', 'score', 'ratingBefore', 'ratingAfter'],
  ...['roundCount', 'moveCount', 'startedAt', 'finishedAt', 'durationSeconds', 'tournamentId', 'place'],
];

export interface ExportTask<Place = ResultPlace> {
  filter: ResultFilter;
  format: ExportFormat;
  /** The `next` of the piece before. Left out for the first piece. */
  from?: Place;
}

export interface Piece<Place = ResultPlace> {
  /** Empty where few results pass the filter. */
  bytes: Uint8Array;
  /** Left out of the last piece. */
  next?: Place;
}

/** Runs on a worker thread. */
export async function exportPiece(results: Results, { filter, format, from }: ExportTask): Promise<Piece> {
  const { found: hits, resumeBefore } = await results.searchSome(filter, from, RESULTS_PER_PIECE);
  const found = hits.map(({ result }) => result);
  const text = format === 'csv' ? csvOf(found.flatMap(rowsOf), COLUMNS, !from) : ndjsonOf(found);
  return { bytes: new TextEncoder().encode(text), next: hits[RESULTS_PER_PIECE - 1]?.place ?? resumeBefore };
}

export function ndjsonOf(items: readonly object[]): string {
  return items.map((item) => `${JSON.stringify(item)}\n`).join('');
}

function rowsOf({ seats, ...result }: Result): object[] {
  const durationSeconds = (Date.parse(result.finishedAt) - Date.parse(result.startedAt)) / 1000;
  return seats.map((seat) => ({
    ...result,
    ...seat,
    opponents: seats.flatMap((other) => (other === seat ? [] : [other.player])).join(', '),
    ratingBefore: seat.rating?.before,
    ratingAfter: seat.rating?.after,
    durationSeconds,
  }));
}
