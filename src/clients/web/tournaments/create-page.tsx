import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { optionsRefusalText } from '../../sdk/options';
import { isBot } from '../../sdk/state';
import { isRefusal } from '../../sdk/transport';
import type { GameInfo, MatchRequest, Schemas, Tournament } from '../../sdk/types';
import { requirePlayer } from '../account/sign-in';
import { catalog } from '../api/catalog';
import { api } from '../api/client';
import { Cover } from '../games/cover';
import { GameFields } from '../games/fields';
import { RulesButton } from '../games/rules';
import { go } from '../router';
import { TURN_LIMITS } from '../setup/plan-fields';
import { Stored } from '../storage';
import { useAction } from '../ui/action';
import { Checkbox, Choices, Form, NumberField, Select, TextField } from '../ui/fields';
import { Heading, NoticePage, Warning } from '../ui/page';
import { serverName, withBotNames } from '../words';
import { type Format, FORMATS } from './terms';

const BOTS: Schemas['BotName'][] = ['bot:random', 'bot:casual', 'bot:expert'];

/** What the form holds. */
interface Plan {
  name: string;
  /** The game and its options. */
  draft?: MatchRequest;
  format: Format;
  /** The players in each match. */
  seats: number;
  matchesPerPairing: number;
  /** As typed. Empty leaves it to the number of entrants. */
  rounds: string;
  seconds: number;
  onTimeout: 'forfeit' | 'move';
  rated: boolean;
  playing: boolean;
  bots: string[];
  /** As typed. */
  people: string;
}

const FIRST_PLAN: Plan = {
  name: '',
  format: 'round-robin',
  seats: 2,
  matchesPerPairing: 2,
  rounds: '',
  seconds: 60,
  onTimeout: 'forfeit',
  rated: true,
  playing: true,
  bots: [],
  people: '',
};

const stored = new Stored<Plan>('plan.tournament', 'sessionStorage');

export function NewTournamentPage({ query }: { query: URLSearchParams }): VNode {
  const games = catalog.value;
  const [typed, setPlan] = useState(() => {
    const left = { ...FIRST_PLAN, ...stored.read() };
    const asked = games.find(({ id }) => id === query.get('game'));
    return asked && asked.id !== left.draft?.game ? { ...left, draft: { game: asked.id } } : left;
  });
  useLayoutEffect(() => stored.write(typed), [typed]);
  const { run, busy, error } = useAction();
  const game = games.find(({ id }) => id === typed.draft?.game) ?? games[0];
  if (!game) return <NoticePage title="New tournament" text="This server has no game." />;
  const plan = fitted(typed, game);
  const draft = plan.draft?.game === game.id ? plan.draft : { game: game.id };
  const edit = (changes: Partial<Plan>): void => setPlan((old) => ({ ...fitted(old, game), ...changes }));

  const submit = async (): Promise<void> => {
    if (!(await requirePlayer())) return;
    const { id } = await create(game, draft, plan);
    stored.write({ ...plan, name: '' });
    // The tournament is made either way, and its page has a button for joining.
    if (plan.playing) await api.actOnTournament(id, 'join').catch(() => undefined);
    go(['tournaments', id]);
  };
  return (
    <div data-game={game.id}>
      <Heading title="New tournament" note="You get a link to share, and start it when everyone has joined.">
        <RulesButton game={game} />
      </Heading>
      <div class="columns">
        <Form class="panel plan" long onSubmit={() => run(submit)}>
          <div class="fields">
            <TextField
              label="Name"
              maxLength={100}
              fault={plan.name.trim() ? '' : 'Give the tournament a name.'}
              value={plan.name}
              onChange={(name) => edit({ name })}
            />
            <Select
              label="Game"
              choices={games.map(({ id, name }) => ({ value: id, label: name }))}
              value={game.id}
              onChange={(game) => edit({ draft: { game } })}
            />
          </div>
          <GameFields
            key={game.id}
            game={game}
            draft={draft}
            owners={[]}
            onChange={(draft) => edit({ draft })}
          />
          <FormatFields game={game} plan={plan} edit={edit} />
          <EntrantFields plan={plan} edit={edit} />
          <div class="launch stack">
            <Warning text={error} />
            <button class="button primary" aria-busy={busy}>
              Create the tournament
            </button>
          </div>
        </Form>
        <div class="lid">
          <Cover game={game.id} />
        </div>
      </div>
    </div>
  );
}

/** Brings the plan within what the game allows. With another number of seats, each entrant gets each seat once. */
function fitted(plan: Plan, { seats: { min, max } }: GameInfo): Plan {
  const seats = Math.min(max, Math.max(min, plan.seats));
  return {
    ...plan,
    seats,
    format: seats > 2 ? 'round-robin' : plan.format,
    matchesPerPairing: seats === plan.seats ? plan.matchesPerPairing : seats,
  };
}

interface Editing {
  plan: Plan;
  edit(changes: Partial<Plan>): void;
}

function FormatFields({ game, plan, edit }: Editing & { game: GameInfo }): VNode {
  const { min, max } = game.seats;
  const formats: Format[] = plan.seats > 2 ? ['round-robin'] : ['round-robin', 'swiss', 'knockout'];
  return (
    <>
      {max > 2 && (
        <Choices
          label="Players in each match"
          note="Only a round robin takes three or more."
          choices={Array.from({ length: max - min + 1 }, (_, more) => ({
            value: min + more,
            label: String(min + more),
          }))}
          value={plan.seats}
          onChange={(seats) => edit({ seats, matchesPerPairing: seats })}
        />
      )}
      <div class="formats">
        <Choices<Format>
          label="Format"
          look="tiles"
          choices={formats.map((value) => {
            const { label, note, most } = FORMATS[value];
            return { value, label, note: `${note}. Up to ${most} entrants.` };
          })}
          value={plan.format}
          onChange={(format) => edit({ format })}
        />
      </div>
      <div class="fields roomy">
        <Select
          label="Clock"
          choices={TURN_LIMITS.filter(({ value }) => value > 0)}
          value={plan.seconds}
          onChange={(seconds) => edit({ seconds })}
        />
        <Select<Plan['onTimeout']>
          label="When time runs out"
          choices={[
            { value: 'forfeit', label: 'Forfeit the match' },
            { value: 'move', label: 'Play a random move' },
          ]}
          value={plan.onTimeout}
          onChange={(onTimeout) => edit({ onTimeout })}
        />
        <NumberField
          label={plan.seats > 2 ? 'Matches a table' : 'Matches a pairing'}
          min={1}
          max={Math.max(10, plan.seats)}
          value={plan.matchesPerPairing}
          onChange={(matchesPerPairing) => edit({ matchesPerPairing })}
        />
        {plan.format === 'swiss' && (
          <TextField
            label="Rounds of the Swiss"
            type="number"
            min={1}
            max={64}
            placeholder="To suit the entrants"
            value={plan.rounds}
            onChange={(rounds) => edit({ rounds })}
          />
        )}
      </div>
      <Checkbox checked={plan.rated} onChange={(rated) => edit({ rated })}>
        <b>Rated</b> <small>Its matches count for the leaderboard.</small>
      </Checkbox>
    </>
  );
}

function EntrantFields({ plan, edit }: Editing): VNode {
  return (
    <>
      <fieldset>
        <legend>Enter at once</legend>
        <div class="actions entering">
          <Checkbox checked={plan.playing} onChange={(playing) => edit({ playing })}>
            Myself
          </Checkbox>
          {BOTS.map((bot) => (
            <Checkbox
              checked={plan.bots.includes(bot)}
              onChange={(on) =>
                edit({ bots: on ? [...plan.bots, bot] : plan.bots.filter((one) => one !== bot) })
              }
            >
              {withBotNames(bot)}
            </Checkbox>
          ))}
        </div>
      </fieldset>
      <TextField
        label="Only for these people"
        note="Names, with commas between them. Each must still join. Leave it empty to let anyone in."
        value={plan.people}
        onChange={(people) => edit({ people })}
      />
    </>
  );
}

async function create(game: GameInfo, draft: MatchRequest, plan: Plan): Promise<Tournament> {
  const { name, format, seats, matchesPerPairing, seconds, onTimeout, rated } = plan;
  const named = plan.people.split(',').flatMap((typed) => serverName(typed.trim()) || []);
  const closed = named.some((player) => !isBot(player));
  const players = [...named, ...plan.bots, ...(closed && plan.playing ? ['me'] : [])];
  const rounds = format === 'swiss' && plan.rounds ? Number(plan.rounds) : undefined;
  const clock = { seconds, onTimeout };
  const terms = { name, format, seats, matchesPerPairing, rounds, clock, rated, hints: false, players };
  // The cast: the options come from the same draft as the game, so they suit it.
  const body = { game: draft.game, options: draft.options, ...terms } as Schemas['TournamentRequest'];
  try {
    return await api.createTournament(body);
  } catch (failure) {
    if (!isRefusal(failure) || !failure.problem.errors) throw failure;
    const stranger = players[Number(/^players\[(\d+)\]$/.exec(failure.problem.errors[0]?.field ?? '')?.[1])];

    const text = stranger
      ? `Nobody is called “${stranger}”. People need a name on this server before they can be listed.`
      : optionsRefusalText(game, failure.problem);
    throw new Error(text, { cause: failure });
  }
}
