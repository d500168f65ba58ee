import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Match } from '../../sdk/types';
import { whyCalledOff } from '../../sdk/wording';
import { gameInfo, isGameGone } from '../api/catalog';
import { href } from '../router';
import { NextMatch } from '../tournaments/next-match';
import { useFocusOnArrival } from '../ui/focus';
import { Warning } from '../ui/page';
import { ratingChange, withBotNames } from '../words';
import { useRematch } from './rematch';
import { labelOf } from './seats';

export function Ending({ match }: { match: Match }): VNode {
  const { id, result } = match;
  // The focus goes to the result and not to a button, as a battle is played by tapping Enter.
  const headline = useFocusOnArrival<HTMLHeadingElement>();
  useEffect(() => {
    headline.current?.scrollIntoView({ block: 'nearest' });
  }, []);
  const playable = !isGameGone(match);
  // A rating is the player's, whatever their seat was called.
  const ratings = result?.seats.flatMap(({ player, label, rating }) => {
    const who =
      withBotNames(player, match.seats) + (label === player ? '' : `, who played as ${withBotNames(label)},`);
    return rating ? `${who} is now rated ${ratingChange(rating)}.` : [];
  });
  const rematch = useRematch(match);
  return (
    <section class="ending stack" aria-label="Result">
      <h2 ref={headline} tabIndex={-1}>
        {result
          ? withBotNames(result.text, match.seats)
          : `This match was called off${whyCalledOff(match, (seat) => labelOf(match, seat))}.`}
      </h2>
      {ratings && ratings.length > 0 && (
        <ul aria-label="New ratings">
          {ratings.map((rating) => (
            <li>{rating}</li>
          ))}
        </ul>
      )}
      <div role="status">{rematch.news && <b>{rematch.news}</b>}</div>
      <Warning text={rematch.error} />
      {match.tournamentId && <NextMatch match={match} tournamentId={match.tournamentId} />}
      <div class="actions centered">
        {playable && !match.tournamentId && rematch.button}
        {playable && match.moveCount > 0 && (
          <a class="button" href={href(['matches', id, 'replay'])}>
            Replay
          </a>
        )}
        {match.tournamentId ? (
          <a class="button" href={href(['tournaments', match.tournamentId])}>
            Back to the tournament
          </a>
        ) : (
          <a class="button" href={href(gameInfo(match.game) ? ['games', match.game] : [])}>
            New match
          </a>
        )}
      </div>
    </section>
  );
}
