import type { VNode } from 'preact';
import { shownRating } from '../../wording';
import { answer } from '../api/calls';
import { asGameId, catalog, gameInfo, gameName } from '../api/catalog';
import { api } from '../api/client';
import { session } from '../api/session';
import type { Schemas } from '../api/types';
import { go, href } from '../router';
import { Choices } from '../ui/fields';
import { Paged } from '../ui/loading';
import { DeadEnd, Heading, Panel } from '../ui/page';
import { capitalized, friendly } from '../words';
import { gameChoices } from './game-select';

const RANKINGS = ['rating', 'wins'] as const;

export function LeaderboardsPage({ query }: { query: URLSearchParams }): VNode {
  const game = asGameId(query.get('game')) ?? catalog.value[0]?.id;
  if (!game) return <DeadEnd title="Leaderboards" text="This server has no games." />;
  const by = RANKINGS.find((ranking) => ranking === query.get('by')) ?? gameInfo(game)?.ranking ?? 'rating';
  return (
    <div class="stack">
      <Heading title="Leaderboards" note="Only rated matches count." />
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
        <Paged
          key={`${game} ${by}`}
          load={(cursor) =>
            answer(
              api.GET('/v1/leaderboards/{game}', {
                params: { path: { game }, query: { by, cursor } },
              }),
            )
          }
          empty={
            <>
              Nobody is ranked yet. <a href={href(['games', game])}>Be the first</a>.
            </>
          }
        >
          {(rows) => <Ranking rows={rows} />}
        </Paged>
      </Panel>
    </div>
  );
}

function Ranking({ rows }: { rows: Schemas['LeaderboardRow'][] }): VNode {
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
          {rows.map(({ rank, player, rating, provisional, wins, losses, draws }) => (
            <tr>
              <td>
                <span class={`rank rank-${rank}`}>{rank}</span>
              </td>
              <th scope="row">
                <a href={href(['players', player])}>{friendly(player)}</a>{' '}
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
          ))}
        </tbody>
      </table>
      {rows.some(({ provisional }) => provisional) && (
        <p class="muted">A rating with “?” is provisional: it rests on few matches.</p>
      )}
    </>
  );
}
