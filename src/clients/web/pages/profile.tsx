import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { byId } from '../../sdk/api';
import { placeIn } from '../../sdk/leaderboard';
import { isBot } from '../../sdk/state';
import type { Schemas } from '../../sdk/types';
import { shownRating } from '../../sdk/wording';
import { catalog, gameInfo, gameName } from '../api/catalog';
import { api } from '../api/client';
import { session } from '../api/session';
import { href, noteInAddress } from '../router';
import { Dialog } from '../ui/dialog';
import { Loaded, Paged, useLoad, useQuery } from '../ui/loading';
import { Figures, Heading, NoticePage, Panel } from '../ui/page';
import { PlayerName } from '../ui/player';
import { day, withBotNames } from '../words';
import { ResultList } from './match-lists';
import { RatingChart } from './rating-chart';
import { ratingHistory } from './rating-history';

/** The `id` in the address goes before the name, which may have passed to another player since. */
export function ProfilePage({ name, id }: { name: string; id: string | null }): VNode {
  if (name.startsWith('anonymous:'))
    return <NoticePage title="An erased player" text="This player has been erased, and has no profile." />;
  return id ? <ProfileById id={id} /> : <ProfileByName name={name} />;
}

/** Notes the player's id in the address, so that Back and a reload return to the same player. */
function ProfileByName({ name }: { name: string }): VNode {
  const found = useLoad(async () => (await api.player(name)).id, [name]);
  useLayoutEffect(() => {
    if (found.value) noteInAddress({ id: found.value });
  }, [found.value]);
  if (found.missing) return <NoticePage title="No such player" text={found.error ?? ''} />;
  return <Loaded load={found}>{(id) => <ProfileById id={id} />}</Loaded>;
}

function ProfileById({ id }: { id: string }): VNode {
  const profile = useQuery(['profile', id], (server) => server.player(byId(id)));
  if (profile.missing) return <NoticePage title="No such player" text={profile.error ?? ''} />;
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
        {!mine && !suspended && !isBot(name) && <Invite id={id} name={name} />}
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
          of={['latest results', id]}
          read={(server, cursor) => server.results({ player: byId(id), limit: 10, cursor })}
          empty="No match has been finished yet."
        >
          {(results) => <ResultList results={results} />}
        </Paged>
      </Panel>
    </div>
  );
}

/** Each game has its own form for a new match, so the game is chosen first. */
function Invite({ id, name }: { id: string; name: string }): VNode {
  const [choosing, setChoosing] = useState(false);
  return (
    <>
      <button class="button small primary" onClick={() => setChoosing(true)}>
        Invite
      </button>
      {choosing && (
        <Dialog title={`Invite ${name} to play`} onClose={() => setChoosing(false)}>
          {catalog.value.map((game) => (
            <a class="button" href={href(['games', game.id], { invite: byId(id) })}>
              {game.name}
            </a>
          ))}
        </Dialog>
      )}
    </>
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
  const { game, rating, provisional, played, wins, losses, draws } = standing;
  const points = useLoad(() => ratingHistory(playerId, standing), [played]);
  const { value: place } = useLoad(
    () => placeIn(api, player, standing, gameInfo(game)?.ranking),
    [player, standing],
  );
  return (
    <Panel title={gameName(game)}>
      <Figures
        items={[
          ['Rating', `${shownRating(rating)}${provisional ? '?' : ''}`],
          ['Place', place ?? '–'],
          ['Won', wins],
          ['Lost', losses],
          ['Drawn', draws],
        ]}
      />
      {provisional && <small>The rating is provisional: it rests on few matches.</small>}
      <Loaded load={points}>{(loaded) => <RatingChart points={loaded} />}</Loaded>
    </Panel>
  );
}
