import type { VNode } from 'preact';
import type { Match } from '../../sdk/types';
import { PlayerLink } from '../ui/player';
import { labelOf, mySeats, seatName } from './seats';

export function Players({ match }: { match: Match }): VNode {
  const mine = mySeats(match);
  // When every seat is awaited, marking them all says nothing.
  const marked = match.awaiting.length < match.seats.length ? match.awaiting : [];
  // At one keyboard, the labels are all that tells the seats apart.
  const shared = match.seats.every(({ playerId }) => playerId === match.seats[0]?.playerId);
  // Places say more than who won only where the losers do not all share one.
  const ranked = new Set(match.result?.seats.map(({ place }) => place)).size > 2;
  return (
    <ul class="players" aria-label="Players">
      {match.seats.map(({ seat, status, player, label }) => {
        const won = match.result?.seats[seat]?.outcome === 'win';
        const notes = [
          mine.length === 1 && mine[0] === seat ? 'You' : seatName(match, seat),
          status === 'invited' && 'invited',
          marked.includes(seat) && 'to move',
          won && 'winner',
          ranked && !won && `place ${match.result?.seats[seat]?.place}`,
        ];
        return (
          <li class={`seat-${seat} ${status} ${won || marked.includes(seat) ? 'marked' : ''}`}>
            <span class="token" aria-hidden>
              {won ? '★' : seat + 1}
            </span>
            <span title={labelOf(match, seat)}>
              <b>
                {player && !(shared && mine.length > 0) ? (
                  <PlayerLink name={player} label={label} />
                ) : (
                  labelOf(match, seat)
                )}
              </b>
              <small>{notes.filter(Boolean).join(' · ')}</small>
            </span>
          </li>
        );
      })}
    </ul>
  );
}
