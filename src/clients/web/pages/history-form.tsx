// The filters that History and Statistics share. They are kept in the address, so that a search can be shared and
// survives a reload.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { type Option, optionsOf } from '../../sdk/options';
import type { ResultFilters } from '../../sdk/types';
import { humanized } from '../../sdk/wording';
import { asGameId, gameInfo } from '../api/catalog';
import { go, type Query } from '../router';
import { type Choice, Form, Select, TextField } from '../ui/fields';
import { type Load, Loaded, useLoad, useQuery } from '../ui/loading';
import { Panel, Warning } from '../ui/page';
import { day, serverName } from '../words';
import { GameSelect } from './game-select';
import {
  botNameIn,
  faultOf,
  filtersOf,
  namesakesOfBots,
  OPTION,
  optionsIn,
  REASONS,
  trimmed,
  whyNothing,
} from './history-filters';

type Choices = Choice<string | undefined>[];

const ANY = { value: undefined, label: 'Any' };
const OUTCOMES: Choices = [
  { value: 'win', label: 'Won' },
  { value: 'loss', label: 'Lost' },
  { value: 'draw', label: 'Drawn' },
];
const KINDS: Choices = [
  { value: 'true', label: 'Rated' },
  { value: 'false', label: 'Not rated' },
];
const YES_OR_NO: Choices = [
  { value: 'true', label: 'Yes' },
  { value: 'false', label: 'No' },
];

interface Filtering {
  /** As the address has them. */
  chosen: Query;
  /** As the form would apply them. */
  typed: Query;
  /** Loaded only if a name could be a bot's. */
  namesakes: Load<string[] | undefined>;
  form: VNode;
}

export function useFilters(section: string, query: URLSearchParams, visit: string): Filtering {
  const chosen = trimmed(Object.fromEntries(query));
  const [edits, setEdits] = useState({ visit, draft: chosen });
  const draft = edits.visit === visit ? edits.draft : chosen;
  // The form hides the fields that need a player while it has none.
  const typed = trimmed(draft.player ? draft : { ...draft, opponent: undefined, outcome: undefined });
  const edit = (changes: Query): void => setEdits({ visit, draft: { ...draft, ...changes } });
  const ambiguous = Boolean(botNameIn(chosen) ?? botNameIn(typed));
  const namesakes = useLoad(async () => (ambiguous ? namesakesOfBots() : undefined), [ambiguous]);
  const form = (
    <Panel title="Filters">
      <Form onSubmit={() => go([section], typed)}>
        <Fields draft={draft} edit={edit} />
        <div class="actions">
          <button class="button small primary">Apply</button>
          <button type="button" class="button small" onClick={() => go([section])}>
            Clear
          </button>
        </div>
      </Form>
    </Panel>
  );
  return { chosen, typed, namesakes, form };
}

/** Shows what fits the chosen filters, or why they will not do. `empty` is what to say if nothing does. */
export function Filtered(props: {
  by: Filtering;
  children: (filters: ResultFilters, empty: string) => VNode;
}): VNode {
  const { chosen, namesakes } = props.by;
  const fault = faultOf(chosen);
  if (fault) return <Warning text={fault} reveal />;
  const botName = botNameIn(chosen);
  return (
    <Loaded load={botName ? namesakes : { ...namesakes, value: [] }}>
      {(people = []) => (
        <>
          {botName && people.includes(botName.toLowerCase()) && (
            <p class="muted">
              “{botName}” is a person here. For the bot, type {serverName(botName)}.
            </p>
          )}
          {props.children(filtersOf(chosen, people), whyNothing(chosen))}
        </>
      )}
    </Loaded>
  );
}

function Fields({ draft, edit }: { draft: Query; edit(changes: Query): void }): VNode {
  const tournaments = useTournaments(draft);
  const text = (name: string, label: string, type = 'text'): VNode => (
    <TextField
      key={name}
      label={label}
      type={type}
      value={draft[name] ?? ''}
      onChange={(value) => edit({ [name]: value })}
    />
  );
  const select = (name: string, label: string, choices: Choices): VNode => (
    <Select
      key={name}
      label={label}
      choices={[ANY, ...choices]}
      value={draft[name]}
      onChange={(value) => edit({ [name]: value })}
    />
  );
  const game = gameInfo(draft.game ?? null);
  const options = game ? optionsOf(game) : [];
  const given = Object.keys(optionsIn(draft));
  // An address may name an option that the form would not offer. It filters all the same, so it must be seen.
  const others = given.filter((name) => !options.some((option) => option.name === name));
  const noOptions = Object.fromEntries(given.map((name) => [OPTION + name, undefined]));
  return (
    <div class="fields">
      <GameSelect value={asGameId(draft.game)} onChange={(game) => edit({ ...noOptions, game })} />
      {text('player', 'Player')}
      {draft.player && text('opponent', 'Opponent')}
      {draft.player && select('outcome', 'Outcome', OUTCOMES)}
      {text('from', 'From', 'date')}
      {text('to', 'To', 'date')}
      {text('label', 'Seat name')}
      {text('tag', 'Tag')}
      {select('rated', 'Kind', KINDS)}
      {select('reason', 'Ending', REASONS)}
      {text('seats', 'Seats', 'number')}
      {tournaments.length > 0 && select('tournament', 'Tournament', tournaments)}
      {options.map((option) => {
        const choices = choicesOf(option);
        return choices
          ? select(OPTION + option.name, option.label, choices)
          : text(OPTION + option.name, option.label);
      })}
      {others.map((name) => text(OPTION + name, humanized(name)))}
    </div>
  );
}

function choicesOf(option: Option): Choices | undefined {
  if (option.kind !== 'choice') return option.kind === 'boolean' ? YES_OR_NO : undefined;
  return option.choices.flatMap(({ value, label }) =>
    value === undefined
      ? []
      : { label, value: typeof value === 'string' && value ? value : JSON.stringify(value) },
  );
}

/** The newest tournaments of the chosen game. The one in the address is added, as an old one's page links here. */
function useTournaments({ game, tournament }: Query): Choices {
  const query = { game: gameInfo(game ?? null)?.id };
  const { value } = useQuery(['newest tournaments', query], (server) => server.tournaments(query));
  const choices = (value?.items ?? []).flatMap(({ id, name, startedAt }) =>
    startedAt ? { value: id, label: `${name}, ${day(startedAt)}` } : [],
  );
  const unlisted = tournament && !choices.some((choice) => choice.value === tournament);
  return unlisted ? [{ value: tournament, label: tournament }, ...choices] : choices;
}
