import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { exactlyOnce } from '../api/calls';
import { gameInfo, lacksRules } from '../api/catalog';
import { api } from '../api/client';
import type { Match } from '../api/types';
import { go, href } from '../router';
import { useAction } from '../ui/action';
import { useFocusOnArrival } from '../ui/focus';
import { Warning } from '../ui/page';
import { friendly, ratingChange } from '../words';
import { mySeats } from './seats';

export function Ending({ match }: { match: Match }): VNode {
  const { id, result, rematchId } = match;
  const { run, error } = useAction();
  // The focus goes to the news and not to a button, as a battle is played by tapping Enter.
  const headline = useFocusOnArrival<HTMLHeadingElement>();
  useEffect(() => {
    headline.current?.scrollIntoView({ block: 'nearest' });
  }, []);
  const mine = mySeats(match);
  const playable = !lacksRules(match);
  const ratings = result?.seats.flatMap(({ label, rating }) =>
    rating ? `${friendly(label)} is now rated ${ratingChange(rating)}.` : [],
  );
  const playAgain = async (): Promise<void> => {
    const next = await exactlyOnce((header) =>
      api.POST('/v1/matches/{id}/rematch', { params: { path: { id }, header } }),
    );
    go(['matches', next.id]);
  };
  return (
    <section class="ending stack" aria-label="Result">
      <h2 ref={headline} tabIndex={-1}>
        {result ? friendly(result.text) : 'This match was called off.'}
      </h2>
      {ratings && ratings.length > 0 && (
        <ul aria-label="New ratings">
          {ratings.map((rating) => (
            <li>{rating}</li>
          ))}
        </ul>
      )}
      <div role="status">{rematchId && <b>A rematch has been offered.</b>}</div>
      <Warning text={error} />
      <div class="actions centered">
        {playable && result && mine.length > 0 && (
          <button class="button primary" onClick={() => run(playAgain)}>
            {rematchId ? 'Join the rematch' : 'Play again'}
          </button>
        )}
        {rematchId && mine.length === 0 && (
          <a class="button primary" href={href(['matches', rematchId])}>
            Watch the rematch
          </a>
        )}
        {playable && match.moveCount > 0 && (
          <a class="button" href={href(['matches', id, 'replay'])}>
            Replay
          </a>
        )}
        <a class="button" href={href(gameInfo(match.game) ? ['games', match.game] : [])}>
          New match
        </a>
      </div>
    </section>
  );
}
