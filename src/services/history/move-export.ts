import { at } from '../../engine/at';
import { seenBy } from '../../engine/secrecy';
import type { MoveKey } from '../../store/results/finished-moves';
import type { Results } from '../../store/results/results';
import { justAfter, type ResultPlace } from '../../store/results/search';
import type { Summary } from '../../store/results/summaries';
import { csvOf } from '../csv';
import type { Notate } from './notations';
import { type ExportTask, ndjsonOf, type Piece } from './export';

/** One match may be far longer than a piece, and one move larger. */
const PER_PIECE = { results: 200, moves: 1500, eventBytes: 512 * 1024 };

const COLUMNS = [
  ...['matchId', 'game', 'number', 'round', 'seat', 'player', 'by'],
  ...['move', 'notation', 'at', 'thinkingMs', 'outcome', 'place'],
];

const DETAILS = ['matchId', 'game', 'rulesVersion'] as const;
type Finished = Summary<(typeof DETAILS)[number]>;
type Wanted = MoveKey & { of: Finished };

export interface MovePlace {
  before: ResultPlace;
  /** The move to go on with, if the piece before ended among its results. */
  resume?: MoveKey;
}

/** The newest match first, and its moves in order. Runs on a worker thread. */
export async function movesPiece(
  results: Results,
  notate: Notate,
  { filter, format, from }: ExportTask<MovePlace>,
): Promise<Piece<MovePlace>> {
  const { found, next } = await results.summaries.read(filter, from?.before, PER_PIECE.results, DETAILS);
  const withEvents = format === 'ndjson';
  const wanted = firstMoves(found, from?.resume, PER_PIECE.moves + 1);
  let run = wanted.slice(0, PER_PIECE.moves);
  if (withEvents) run = run.slice(0, howManyFit(await results.moves.sizes(run)));

  const rows = (await results.moves.read(run, withEvents)).map((made, index) => {
    const { matchId, game, rulesVersion } = at(run, index).of.details;
    const { number, round, seat, player, by, move, thinkingMs, outcome, place } = made;
    const notation = notate({ game, rulesVersion: Number(rulesVersion) }, move);
    const { events } = seenBy({ ...made, roundWinner: null }, { viewer: null, turn: 0, ended: true });
    return {
      matchId,
      game,
      number,
      round,
      seat,
      player,
      by,
      move,
      notation,
      at: made.at,
      thinkingMs,
      outcome,
      place,
      events,
    };
  });
  const bytes = new TextEncoder().encode(withEvents ? ndjsonOf(rows) : csvOf(rows, COLUMNS, !from));

  const left = wanted[run.length];
  if (!left) return { bytes, next: next && { before: next } };
  const { matchId, number, of } = left;
  return { bytes, next: { before: justAfter(of.place), resume: { matchId, number } } };
}

function firstMoves(matches: readonly Finished[], resume: MoveKey | undefined, most: number): Wanted[] {
  const moves: Wanted[] = [];
  for (const of of matches) {
    const { matchId } = of.details;
    const first = matchId === resume?.matchId ? resume.number : 1;
    for (let number = first; number <= of.moveCount && moves.length < most; number++)
      moves.push({ matchId, number, of });
  }
  return moves;
}

/** At least one, if there is one. */
function howManyFit(sizes: readonly number[]): number {
  let total = 0;
  const over = sizes.findIndex((size) => (total += size) > PER_PIECE.eventBytes);
  return over === -1 ? sizes.length : Math.max(1, over);
}
