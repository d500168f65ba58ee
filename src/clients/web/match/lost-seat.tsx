import type { VNode } from 'preact';
import type { MatchSummary } from '../api/types';
import { listed } from '../words';
import { invitesMe, labelOf, mySeats } from './seats';

/** By match, the seats that were open when this page last offered one, in the lobby or in the match itself. */
const offered = new Map<string, number[]>();

export function noteOpenSeats(match: MatchSummary): void {
  const open = match.seats.filter(({ status }) => status === 'open').map(({ seat }) => seat);
  if (mySeats(match).length > 0) offered.delete(match.id);
  else if (match.status === 'waiting' && open.length > 0) offered.set(match.id, open);
}

/** Tells whoever was offered a seat, and finds it gone, who was quicker. */
export function LostSeat({ match }: { match: MatchSummary }): VNode | null {
  noteOpenSeats(match);
  const seats = offered.get(match.id);
  if (!seats || invitesMe(match) || match.seats.some(({ status }) => status === 'open')) return null;
  return (
    <p class="notice" role="alert">
      {listed(seats.map((seat) => labelOf(match, seat)))} took the last {seats.length > 1 ? 'seats' : 'seat'}.
      You can still watch.
    </p>
  );
}
