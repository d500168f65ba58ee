import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { answer } from '../api/calls';
import { asGameId } from '../api/catalog';
import { api } from '../api/client';
import { session } from '../api/session';
import type { ResultFilters } from '../api/types';
import { go, href, type Query, search } from '../router';
import { type Choice, Form, Select, TextField } from '../ui/fields';
import { Paged, useLoad } from '../ui/loading';
import { Figures, Heading, Panel } from '../ui/page';
import { duration } from '../words';
import { GameSelect } from './game-select';
import { ResultList } from './match-lists';

const ANY = { value: undefined, label: 'Any' };
const OUTCOMES: Choice<ResultFilters['outcome']>[] = [
  ANY,
  { value: 'win', label: 'Won' },
  { value: 'loss', label: 'Lost' },
  { value: 'draw', label: 'Drawn' },
];
const KINDS = [ANY, { value: 'true', label: 'Rated' }, { value: 'false', label: 'Practice' }];

/** The filters are kept in the address, so that a search can be shared and survives a reload. */
export function HistoryPage({ query }: { query: URLSearchParams }): VNode {
  const chosen: Query = Object.fromEntries(query);
  const filters = filtersOf(chosen);
  const wire = search({ ...filters, rated: filters.rated?.toString() });
  return (
    <div class="stack">
      <Heading title="History" note="Every finished match, newest first.">
        {session.value && (
          <a class="button small" href={href(['history'], { ...chosen, player: session.value.name })}>
            Only mine
          </a>
        )}
        <a class="button small" href={`v1/results/export${wire}`} download="parlor-results.csv">
          Download CSV
        </a>
      </Heading>
      <div class="columns reversed">
        <FilterForm chosen={chosen} />
        <Panel key={wire} title="Matches">
          <Totals filters={filters} />
          <Paged
            load={(cursor) =>
              answer(api.GET('/v1/results', { params: { query: { ...filters, limit: 20, cursor } } }))
            }
            empty="No finished match fits these filters."
          >
            {(results) => <ResultList results={results} />}
          </Paged>
        </Panel>
      </div>
    </div>
  );
}

function filtersOf({ game, player, opponent, outcome, label, tag, rated, from, to }: Query): ResultFilters {
  // The download is a plain link, which carries no token to say who `me` is.
  const named = (name?: string): string | undefined => (name === 'me' ? session.value?.name : name);
  return {
    game: asGameId(game),
    player: named(player),
    opponent: player && named(opponent),
    outcome: player ? OUTCOMES.find(({ value }) => value === outcome)?.value : undefined,
    label,
    tag,
    rated: rated ? rated === 'true' : undefined,
    since: midnight(from, 0),
    until: midnight(to, 1),
  };
}

/** The start of a day in the user's time zone. The API would read a bare date as UTC. */
function midnight(date: string | undefined, daysLater: number): string | undefined {
  const time = new Date(`${date}T00:00`);
  time.setDate(time.getDate() + daysLater);
  return Number.isNaN(time.getTime()) ? undefined : time.toISOString();
}

function FilterForm({ chosen }: { chosen: Query }): VNode {
  const address = search(chosen);
  const [edits, setEdits] = useState({ address, draft: chosen });
  const draft = edits.address === address ? edits.draft : chosen;
  const edit = (changes: Query): void => setEdits({ address, draft: { ...draft, ...changes } });
  const text = (name: string, label: string, type = 'text'): VNode => (
    <TextField
      label={label}
      type={type}
      value={draft[name] ?? ''}
      onChange={(value) => edit({ [name]: value })}
    />
  );
  const apply = (filters: Query): void => {
    setEdits({ address: search(filters), draft: filters });
    go(['history'], filters);
  };
  return (
    <Panel title="Filters">
      <Form onSubmit={() => apply(draft)}>
        <div class="fields">
          <GameSelect value={asGameId(draft.game)} onChange={(game) => edit({ game })} />
          {text('player', 'Player')}
          {draft.player && text('opponent', 'Opponent')}
          {draft.player && (
            <Select<string | undefined>
              label="Outcome"
              choices={OUTCOMES}
              value={draft.outcome}
              onChange={(outcome) => edit({ outcome })}
            />
          )}
          {text('from', 'From', 'date')}
          {text('to', 'To', 'date')}
          {text('label', 'Seat name')}
          {text('tag', 'Tag')}
          <Select label="Kind" choices={KINDS} value={draft.rated} onChange={(rated) => edit({ rated })} />
        </div>
        <div class="actions">
          <button class="button small primary">Apply</button>
          <button type="button" class="button small" onClick={() => apply({})}>
            Clear
          </button>
        </div>
      </Form>
    </Panel>
  );
}

/** Left out if it can't be had: the list below reports a wrong filter. */
function Totals({ filters }: { filters: ResultFilters }): VNode | null {
  const { value: stats } = useLoad(() => answer(api.GET('/v1/stats', { params: { query: filters } })), []);
  if (!stats?.matches) return null;
  return (
    <Figures
      items={[
        ['Matches', stats.matches.toLocaleString('en') + (stats.truncated ? '+' : '')],
        ['Draws', stats.draws.toLocaleString('en')],
        ['Mean moves', stats.meanMoves.toFixed(1)],
        ['Mean time', duration(Math.round(stats.meanSeconds))],
      ]}
    />
  );
}
