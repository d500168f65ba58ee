import type { VNode } from 'preact';
import type { MatchSummary } from '../../sdk/types';
import { listed } from '../../sdk/wording';
import { invitesMe, labelOf, mySeats } from './seats';

/**
 * For each match, the players who were seated when this page last offered a seat. Seat numbers can change at the
 * start.
 */
const offered = new Map<string, (string | null)[]>();

export function noteOpenSeats(match: MatchSummary): void {
  const open = match.seats.some(({ status }) => status === 'open');
  if (mySeats(match).length > 0) offered.delete(match.id);
  else if (match.status === 'waiting' && open)
    offered.set(
      match.id,
      match.seats.map(({ playerId }) => playerId),
    );
}

/** Tells whoever was offered a seat, and finds it gone, who was quicker. */
export function LostSeat({ match }: { match: MatchSummary }): VNode | null {
  noteOpenSeats(match);
  const earlier = offered.get(match.id);
  if (!earlier || invitesMe(match) || match.seats.some(({ status }) => status === 'open')) return null;
  const seats = match.seats.filter(({ playerId }) => !earlier.includes(playerId)).map(({ seat }) => seat);
  return (
    <p class="notice" role="alert">
      {listed(seats.map((seat) => labelOf(match, seat)))} took the last {seats.length > 1 ? 'seats' : 'seat'}.
      You can still watch.
    </p>
  );
}
