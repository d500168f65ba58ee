import type { VNode } from 'preact';
import { placeIn } from '../../sdk/leaderboard';
import { isBot } from '../../sdk/state';
import type { Schemas } from '../../sdk/types';
import { shownRating } from '../../sdk/wording';
import { gameName } from '../api/catalog';
import { api } from '../api/client';
import { session } from '../api/session';
import { href } from '../router';
import { Loaded, Paged, useLoad } from '../ui/loading';
import { Figures, Heading, NoticePage, Panel } from '../ui/page';
import { PlayerName } from '../ui/player';
import { day, withBotNames } from '../words';
import { ResultList } from './match-lists';
import { RatingChart } from './rating-chart';
import { ratingHistory } from './rating-history';

export function ProfilePage({ name }: { name: string }): VNode {
  if (name.startsWith('anonymous:'))
    return <NoticePage title="An erased player" text="This player has been erased, and has no profile." />;
  return <NamedProfile name={name} />;
}

function NamedProfile({ name }: { name: string }): VNode {
  // The name that this browser has for its player may have just been changed.
  const profile = useLoad(() => api.player(name === session.value?.name ? 'me' : name), [name]);
  return <Loaded load={profile}>{(loaded) => <Profile {...loaded} />}</Loaded>;
}

function Profile({ id, name, suspended, createdAt, standings }: Schemas['Profile']): VNode {
  const mine = session.value?.id === id;
  return (
    <div class="stack">
      <Heading
        title={<PlayerName name={name} />}
        tab={withBotNames(name)}
        note={
          isBot(name)
            ? `The computer, as ${name}`
            : `${suspended ? 'Suspended. Joined on' : 'Playing since'} ${day(createdAt)}`
        }
      >
        <a class="button small" href={href(['history'], { player: name })}>
          Full history
        </a>
        {mine && (
          <a class="button small" href={href(['account'])}>
            Account
          </a>
        )}
      </Heading>
      {standings.length === 0 && <p class="empty">Ratings appear here after the first rated match.</p>}
      <div class="standings">
        {standings.map((standing) => (
          <Standing key={standing.game} playerId={id} player={name} standing={standing} />
        ))}
      </div>
      <Panel title="Latest matches">
        <Paged
          load={(cursor) => api.results({ player: name, limit: 10, cursor })}
          empty="No match has been finished yet."
        >
          {(results) => <ResultList results={results} />}
        </Paged>
      </Panel>
    </div>
  );
}

function Standing({
  playerId,
  player,
  standing,
}: {
  playerId: string;
  player: string;
  standing: Schemas['Standing'];
}): VNode {
  const { game, rating, provisional, wins, losses, draws } = standing;
  const points = useLoad(() => ratingHistory({ id: playerId, name: player }, standing), []);
  const { value: place } = useLoad(() => placeIn(api, player, standing), []);
  return (
    <Panel title={gameName(game)}>
      <Figures
        items={[
          [provisional ? 'Provisional' : 'Rating', shownRating(rating)],
          ['Place', place ?? '–'],
          ['Won', wins],
          ['Lost', losses],
          ['Drawn', draws],
        ]}
      />
      <Loaded load={points}>
        {(loaded) => <RatingChart points={loaded} matches={wins + losses + draws} />}
      </Loaded>
    </Panel>
  );
}
