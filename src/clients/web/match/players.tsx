import type { VNode } from 'preact';
import type { Match } from '../api/types';
import { href } from '../router';
import { labelOf, mySeats, seatName } from './seats';

export function Players({ match }: { match: Match }): VNode {
  const mine = mySeats(match);
  // When every seat is awaited, marking them all says nothing.
  const marked = match.awaiting.length < match.seats.length ? match.awaiting : [];
  return (
    <ul class="players" aria-label="Players">
      {match.seats.map(({ seat, status, player }) => {
        const won = match.result?.winner === seat;
        const notes = [
          mine.length === 1 && mine[0] === seat ? 'You' : seatName(match, seat),
          status === 'invited' && 'invited',
          marked.includes(seat) && 'to move',
          won && 'winner',
        ];
        return (
          <li class={`seat-${seat} ${status} ${won || marked.includes(seat) ? 'marked' : ''}`}>
            <span class="token" aria-hidden>
              {won ? '★' : seat + 1}
            </span>
            <span title={labelOf(match, seat)}>
              {player ? (
                <a href={href(['players', player])}>{labelOf(match, seat)}</a>
              ) : (
                <b>{labelOf(match, seat)}</b>
              )}
              <small>{notes.filter(Boolean).join(' · ')}</small>
            </span>
          </li>
        );
      })}
    </ul>
  );
}
