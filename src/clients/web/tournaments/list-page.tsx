import type { VNode } from 'preact';
import type { Schemas, TournamentSummary } from '../../sdk/types';
import { asGameId } from '../api/catalog';
import { session } from '../api/session';
import { Cover } from '../games/cover';
import { GameSelect } from '../pages/game-select';
import { REFRESH_MS } from '../pages/match-lists';
import { go, href, type Query } from '../router';
import { type Choice, Choices } from '../ui/fields';
import { Paged } from '../ui/loading';
import { Heading, Panel } from '../ui/page';
import { day } from '../words';
import { kindOf, progressOf } from './terms';

const STATUSES: Choice<Schemas['TournamentStatus'] | undefined>[] = [
  { value: undefined, label: 'All' },
  { value: 'open', label: 'Open' },
  { value: 'running', label: 'Running' },
  { value: 'finished', label: 'Finished' },
  { value: 'cancelled', label: 'Cancelled' },
];
const ROLES: Choice<'player' | 'organiser' | undefined>[] = [
  { value: undefined, label: 'Anyone’s' },
  { value: 'player', label: 'I play' },
  { value: 'organiser', label: 'I organise' },
];

export function TournamentsPage({ query, visit }: { query: URLSearchParams; visit: string }): VNode {
  const player = session.value;
  const game = asGameId(query.get('game'));
  const status = STATUSES.find(({ value }) => value === query.get('status'))?.value;
  const as = player ? ROLES.find(({ value }) => value === query.get('as'))?.value : undefined;
  const show = (changes: Query): void => go(['tournaments'], { game, status, as, ...changes });
  const filters = { game, status, ...(as && { [as]: 'me' }), limit: 20 };
  return (
    <div class="stack">
      <Heading title="Tournaments" note="Round robins, Swisses and knockouts, for people and bots.">
        <a class="button primary" href={href(['tournaments', 'new'], { game })}>
          New tournament
        </a>
      </Heading>
      <div class="toolbar">
        <Choices label="Show" choices={STATUSES} value={status} onChange={(status) => show({ status })} />
        {player && <Choices label="Whose" choices={ROLES} value={as} onChange={(as) => show({ as })} />}
        <GameSelect value={game} onChange={(game) => show({ game })} />
      </div>
      <Panel title="Newest first">
        <Paged
          key={visit}
          of={['tournaments', filters]}
          read={(server, cursor) => server.tournaments({ ...filters, cursor })}
          everyMs={REFRESH_MS}
          empty={
            game || status || as ? 'No tournament fits these filters.' : 'Nobody has held a tournament yet.'
          }
        >
          {(tournaments) => (
            <ul class="rows" aria-label="Tournaments">
              {tournaments.map((tournament) => (
                <Row key={tournament.id} tournament={tournament} />
              ))}
            </ul>
          )}
        </Paged>
      </Panel>
    </div>
  );
}

function Row({ tournament }: { tournament: TournamentSummary }): VNode {
  const { id, name, game, status, organiser, createdAt } = tournament;
  const action = { open: 'Open', running: 'Follow', finished: 'Results', cancelled: 'Details' }[status];
  return (
    <li>
      <Cover game={game} />
      <div>
        <b>{name}</b>
        <small>{kindOf(tournament)}</small>
        <small>
          {[progressOf(tournament), organiser && `By ${organiser}`, day(createdAt)]
            .filter(Boolean)
            .join(' · ')}
        </small>
      </div>
      <a
        class={`button small ${status === 'open' ? 'primary' : ''}`}
        href={href(['tournaments', id])}
        aria-label={`${action}: ${name}`}
      >
        {action}
      </a>
    </li>
  );
}
