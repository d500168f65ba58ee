import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { answer } from '../api/calls';
import { asGameId } from '../api/catalog';
import { api } from '../api/client';
import { session } from '../api/session';
import type { ResultFilters } from '../api/types';
import { go, href, type Query, search } from '../router';
import { useCell } from '../ui/cell';
import { type Choice, Form, Select, TextField } from '../ui/fields';
import { Loaded, Paged, useLoad } from '../ui/loading';
import { Figures, Heading, Panel, Warning } from '../ui/page';
import { duration, serverName } from '../words';
import { GameSelect } from './game-select';
import { botNameIn, faultOf, filtersOf, namesakesOfBots, trimmed, whyNothing } from './history-filters';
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
export function HistoryPage({ query, visit }: { query: URLSearchParams; visit: string }): VNode {
  const player = useCell(session);
  const chosen = trimmed(Object.fromEntries(query));
  const [edits, setEdits] = useState({ visit, draft: chosen });
  const draft = edits.visit === visit ? edits.draft : chosen;
  // The form hides the fields that need a player while it has none.
  const typed = trimmed(draft.player ? draft : { ...draft, opponent: undefined, outcome: undefined });
  const botName = botNameIn(chosen);
  const ambiguous = Boolean(botName ?? botNameIn(typed));
  const namesakes = useLoad(async () => (ambiguous ? namesakesOfBots() : undefined), [ambiguous]);
  const wanted = filtersOf(typed, namesakes.value);
  const fault = faultOf(chosen);
  // The list shows what was downloaded, or why nothing was.
  const download = (event: Event): void => {
    if (faultOf(typed)) event.preventDefault();
    if (search(typed) !== search(chosen)) setTimeout(() => go(['history'], typed));
  };
  return (
    <div class="stack">
      <Heading title="History" note="Every finished match, newest first.">
        {player && (
          <a class="button small" href={href(['history'], { ...typed, player: player.name })}>
            Only mine
          </a>
        )}
        <a
          class="button small"
          href={`v1/results/export${search({ ...wanted, rated: wanted.rated?.toString() })}`}
          download="parlor-results.csv"
          onClick={download}
        >
          Download CSV <small>times in UTC</small>
        </a>
      </Heading>
      <div class="columns reversed">
        <FilterForm
          draft={draft}
          edit={(changes) => setEdits({ visit, draft: { ...draft, ...changes } })}
          onApply={() => go(['history'], typed)}
        />
        <Panel key={`${visit} ${player?.id}`} title="Matches">
          {fault ? (
            <Warning text={fault} reveal />
          ) : (
            <Loaded load={botName ? namesakes : { ...namesakes, value: [] }}>
              {(people = []) => (
                <>
                  {botName && people.includes(botName.toLowerCase()) && (
                    <p class="muted">
                      “{botName}” is a person here. For the bot, type {serverName(botName)}.
                    </p>
                  )}
                  <Found filters={filtersOf(chosen, people)} empty={whyNothing(chosen)} />
                </>
              )}
            </Loaded>
          )}
        </Panel>
      </div>
    </div>
  );
}

function Found({ filters, empty }: { filters: ResultFilters; empty: string }): VNode {
  return (
    <>
      <Totals filters={filters} />
      <Paged
        load={(cursor) =>
          answer(api.GET('/v1/results', { params: { query: { ...filters, limit: 20, cursor } } }))
        }
        empty={empty}
      >
        {(results) => <ResultList results={results} />}
      </Paged>
    </>
  );
}

function FilterForm({
  draft,
  edit,
  onApply,
}: {
  draft: Query;
  edit(changes: Query): void;
  onApply(): void;
}): VNode {
  const text = (name: string, label: string, type = 'text'): VNode => (
    <TextField
      label={label}
      type={type}
      value={draft[name] ?? ''}
      onChange={(value) => edit({ [name]: value })}
    />
  );
  return (
    <Panel title="Filters">
      <Form onSubmit={onApply}>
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
          <button type="button" class="button small" onClick={() => go(['history'])}>
            Clear
          </button>
        </div>
      </Form>
    </Panel>
  );
}

/** Left out if it can't be had: the list below reports a wrong filter. */
function Totals({ filters }: { filters: ResultFilters }): VNode | null {
  // A caller may have only a few counts and downloads running, so one that is no longer wanted is dropped.
  const { value: stats } = useLoad(
    (signal) => answer(api.GET('/v1/stats', { params: { query: filters }, signal })),
    [],
  );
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
