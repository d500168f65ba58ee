import { session } from '../api/session';
import type { MatchSummary, MoveRecord } from '../api/types';
import { friendly } from '../words';

export function labelOf({ seats }: MatchSummary, seat: number): string {
  return friendly(seats[seat]?.label ?? 'Open seat');
}

/** More than one where several people share this keyboard. */
export function mySeats({ seats }: MatchSummary): number[] {
  const mine = seats.filter(({ status, playerId }) => status === 'seated' && playerId === session.value?.id);
  return mine.map(({ seat }) => seat);
}

export function myAwaitedSeat(match: MatchSummary): number | undefined {
  return mySeats(match).find((seat) => match.awaiting.includes(seat));
}

export function invitesMe({ seats }: MatchSummary): boolean {
  return seats.some(({ status, playerId }) => status === 'invited' && playerId === session.value?.id);
}

export function resignedSeats(moves: MoveRecord[]): number[] {
  return moves.flatMap(({ seat, move }) => (move?.type === 'resign' ? [seat] : []));
}

/** `Player 2`, unless the label is such a name itself: seats change in a rematch, and labels do not. */
export function seatName(match: MatchSummary, seat: number): string | undefined {
  return /^player \d+$/i.test(labelOf(match, seat)) ? undefined : `Player ${seat + 1}`;
}
