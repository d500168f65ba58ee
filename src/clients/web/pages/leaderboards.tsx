import type { VNode } from 'preact';
import { leaderboardPage, placeIn, type Ranking } from '../../sdk/leaderboard';
import type { GameId, Schemas } from '../../sdk/types';
import { capitalized, shownRating } from '../../sdk/wording';
import { asGameId, catalog, gameInfo, gameName } from '../api/catalog';
import { session } from '../api/session';
import { go, href } from '../router';
import { Choices } from '../ui/fields';
import { Paged, useQuery } from '../ui/loading';
import { Heading, NoticePage, Panel } from '../ui/page';
import { PlayerLink } from '../ui/player';
import { gameChoices } from './game-select';

const PAGE = 50;
const RANKINGS = ['rating', 'wins'] as const;

export function LeaderboardsPage({ query }: { query: URLSearchParams }): VNode {
  const game = asGameId(query.get('game')) ?? catalog.value[0]?.id;
  if (!game) return <NoticePage title="Leaderboards" text="This server has no games." />;
  const by = RANKINGS.find((ranking) => ranking === query.get('by')) ?? gameInfo(game)?.ranking ?? 'rating';
  return (
    <div class="stack">
      <Heading title="Leaderboards" note="Only rated matches count.">
        <a class="button small" href={href(['players'])}>
          Find a player
        </a>
      </Heading>
      <div class="toolbar">
        <Choices
          label="Game"
          choices={gameChoices(game)}
          value={game}
          onChange={(game) => go(['leaderboards'], { game })}
        />
        <Choices
          label="Ranked by"
          choices={RANKINGS.map((value) => ({ value, label: capitalized(value) }))}
          value={by}
          onChange={(by) => go(['leaderboards'], { game, by })}
        />
      </div>
      <Panel title={gameName(game)}>
        <OwnPlace game={game} by={by} />
        <Paged
          of={['leaderboard', game, by]}
          read={(server, cursor) =>
            leaderboardPage((query) => server.leaderboard(game, { ...query, by }), PAGE, cursor, by)
          }
          empty={
            <>
              Nobody is ranked yet. <a href={href(['games', game])}>Be the first</a>.
            </>
          }
        >
          {(rows) => <Table rows={rows} split={by === 'rating'} />}
        </Paged>
      </Panel>
    </div>
  );
}

function OwnPlace({ game, by }: { game: GameId; by: Ranking }): VNode | null {
  const playerId = session.value?.id;
  const { value: place } = useQuery(['own place', game, by], async (server) => {
    if (!playerId) return null;
    const { name, standings } = await server.me();
    return placeIn(
      server,
      name,
      standings.find((standing) => standing.game === game),
      by,
    );
  });
  // The line is drawn before the place is known, so that the links below it do not shift.
  return playerId ? (
    <p>
      Your place: <b>{place === undefined ? '…' : (place ?? 'none')}</b>
    </p>
  ) : null;
}

/** If it is `split`, the provisional players come after all the others. */
function Table({ rows, split }: { rows: Schemas['LeaderboardRow'][]; split: boolean }): VNode {
  return (
    <>
      <table class="ranking">
        <thead>
          <tr>
            {['Rank', 'Player', 'Rating'].map((heading) => (
              <th scope="col">{heading}</th>
            ))}
            {['Won', 'Lost', 'Drawn'].map((heading) => (
              <th scope="col" aria-label={heading}>
                {heading.charAt(0)}
                <span class="spelt-out">{heading.slice(1)}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ rank, player, rating, provisional, wins, losses, draws }, index) => (
            <>
              {split && provisional && rows[index - 1]?.provisional === false && (
                <tr class="divider">
                  <td colSpan={6}>Provisional players</td>
                </tr>
              )}
              <tr>
                <td>
                  <span class={split && provisional ? 'rank muted' : `rank rank-${rank}`}>{rank}</span>
                </td>
                <th scope="row">
                  <PlayerLink name={player} />{' '}
                  {player === session.value?.name && <span class="badge">you</span>}
                </th>
                <td>
                  {shownRating(rating)}
                  {provisional && '?'}
                </td>
                <td>{wins}</td>
                <td>{losses}</td>
                <td>{draws}</td>
              </tr>
            </>
          ))}
        </tbody>
      </table>
      {rows.some(({ provisional }) => provisional) && (
        <p class="muted">
          A rating with “?” is provisional: it rests on few matches
          {split && ', and ranks after every established one'}.
        </p>
      )}
    </>
  );
}
