import { invalid, quoted, Refusal } from '../../contract/problems';
import { hasEnded, type MatchRecord, seatsOf } from '../../match/record';
import type { Store } from '../../store/store';
import { type Caller, playerOf } from '../caller';
import { ID_PATTERN } from '../ids';

export async function findMatch(store: Store, id: string): Promise<MatchRecord> {
  const match = ID_PATTERN.test(id) ? await store.matches.current(id) : null;
  if (!match) throw new Refusal('not-found', `There is no match ${quoted(id)}. GET /v1/matches lists them.`);
  return match;
}

/** The seat that a caller sees a match from, or `null` for a spectator. */
export function readingSeat(match: MatchRecord, caller: Caller, asked?: number): number | null {
  if (asked === undefined) return usualSeat(match, caller);
  return hasEnded(match) ? existing(match, asked) : actingSeat(match, caller, asked);
}

/** The seat that an open stream or wait shows. If the caller has left that seat since, they no longer see its secrets. */
export function seatIfStillMine(
  match: MatchRecord,
  caller: Caller,
  asked: number | undefined,
): number | null {
  const allowed =
    asked !== undefined && (hasEnded(match) || seatsOf(match, caller.player?.id).includes(asked));
  return allowed ? asked : usualSeat(match, caller);
}

/** The seat that a caller acts for, which must be theirs. */
export function actingSeat(match: MatchRecord, caller: Caller, asked?: number): number {
  const { id } = playerOf(caller);
  const seat = asked === undefined ? usualSeat(match, caller) : existing(match, asked);
  if (seat === null)
    throw new Refusal('forbidden', 'You have no seat in this match. Join it, or create your own.');
  if (asked !== undefined && !seatsOf(match, id).includes(seat)) {
    throw new Refusal('forbidden', `Seat ${seat} is not yours. Name one of your own, or leave out ?seat=.`);
  }
  return seat;
}

function usualSeat(match: MatchRecord, { player }: Caller): number | null {
  const mine = seatsOf(match, player?.id);
  return mine.find((seat) => match.position?.awaiting.includes(seat)) ?? mine[0] ?? null;
}

function existing({ seats }: MatchRecord, seat: number): number {
  if (seat >= seats.length) throw invalid('seat', `must be an integer from 0 to ${seats.length - 1}`);
  return seat;
}
