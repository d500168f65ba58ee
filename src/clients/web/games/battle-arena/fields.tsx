import type { VNode } from 'preact';
import type { GameInfo, Schemas } from '../../../sdk/types';
import { ConfirmButton } from '../../ui/dialog';
import { Checkbox, Choices, NumberField, TextField } from '../../ui/fields';
import { Warning } from '../../ui/page';
import type { FieldsProps } from '../screen';
import { storedSetup, withSetup } from '../setups';

type Setup = Schemas['BattleArenaSetup'];
type Hero = Schemas['BattleArenaHeroSetup'];
type Attack = Schemas['BattleArenaAttack'];

const MOST_HEROES = 20;
const MOST_ATTACKS = 4;
const MOST_TEAM_HEALTH = 2500;
const DEFAULT_HEALTH = 100;

const RECRUITS = [
  ['Ember', 'Fire Lash'],
  ['Gale', 'Whirlwind'],
  ['Flint', 'Rockslide'],
  ['Frost', 'Ice Spear'],
] as const;

/** A hero whose name the team does not have yet. */
function recruit(team: Hero[]): Hero {
  const numbered = Array.from(
    { length: MOST_HEROES },
    (_, place) => [`Hero ${place + 1}`, 'Strike'] as const,
  );
  const [name, attack] = [...RECRUITS, ...numbered].find(([name]) => !hasName(team, name)) ?? RECRUITS[0];
  return { name, health: DEFAULT_HEALTH, attacks: [{ name: attack, min: 10, max: 25 }] };
}

function hasName(heroes: Hero[], name: string): boolean {
  return heroes.some((hero) => hero.name.trim().toLowerCase() === name.trim().toLowerCase());
}

function isBlank(name: string): boolean {
  return /^[\s\p{Default_Ignorable_Code_Point}]*$/u.test(name);
}

export function BattleArenaFields({
  game,
  draft,
  onChange,
  owners,
}: FieldsProps<Schemas['BattleArenaMatchRequest']>): VNode {
  return (
    <>
      <Choices<Schemas['BattleArenaMode'] | undefined>
        label="Mode"
        look="tiles"
        choices={[
          { value: 'teams', label: 'Teams', note: 'Every hero strikes once a round' },
          { value: 'duels', label: 'Duels', note: 'One against one, to the last' },
        ]}
        value={draft.options?.mode ?? (game.id === draft.game ? game.options.mode : undefined)}
        onChange={(mode) => onChange({ ...draft, options: { mode } })}
      />
      {owners.map((owner, seat) => (
        <TeamField
          game={game}
          owner={owner}
          place={seat}
          seat={seat}
          setup={draft.seats?.[seat]?.setup ?? undefined}
          onChange={(setup) => onChange({ ...draft, seats: withSetup(draft.seats, seat, setup) })}
        />
      ))}
    </>
  );
}

/** Editing starts from the last team that was edited in this `place`, or else from the usual one of the `seat`. */
export function TeamField(props: {
  game: GameInfo;
  owner: string;
  place: number;
  seat: number;
  setup: Setup | undefined;
  onChange(setup: Setup | undefined): void;
}): VNode {
  const { game, owner, setup, onChange } = props;
  const defaultValue = (game.id === 'battle-arena' && game.defaultSetups?.[props.seat]) || {
    heroes: [recruit([])],
  };
  const { edit, toggle } = storedSetup(game, props.place, defaultValue, onChange);
  const heroes = setup?.heroes ?? [];
  const total = heroes.reduce((sum, { health = DEFAULT_HEALTH }) => sum + (health || 0), 0);
  const change = (heroes: Hero[]): void => edit({ heroes });
  return (
    <div class="stack" role="group" aria-label={`${owner} team`}>
      <Checkbox checked={setup !== undefined} onChange={toggle}>
        <b>Edit {owner.toLowerCase()} team</b> <small>A match with custom heroes is not rated.</small>
      </Checkbox>
      {heroes.map((hero, place) => (
        <HeroFields
          title={`Hero ${place + 1}`}
          hero={hero}
          repeated={hasName(heroes.slice(0, place), hero.name)}
          onChange={(changed) => change(heroes.with(place, changed))}
          onRemove={heroes.length > 1 ? () => change(heroes.toSpliced(place, 1)) : undefined}
        />
      ))}
      <Warning
        text={
          total > MOST_TEAM_HEALTH
            ? `A team may have ${MOST_TEAM_HEALTH} health in all, and this one has ${total}.`
            : null
        }
      />
      {setup && (
        <div class="actions">
          {heroes.length < MOST_HEROES && (
            <button type="button" class="button small" onClick={() => change([...heroes, recruit(heroes)])}>
              Add a hero
            </button>
          )}
          <ConfirmButton
            label="Start over"
            question="Start over from the usual team?"
            consequence="Your changes to this team are lost."
            onConfirm={() => edit(defaultValue)}
          />
        </div>
      )}
    </div>
  );
}

function HeroFields(props: {
  title: string;
  hero: Hero;
  /** Whether an earlier hero of the team has the same name. */
  repeated: boolean;
  onChange(hero: Hero): void;
  onRemove?(): void;
}): VNode {
  const { title, hero, repeated, onChange, onRemove } = props;
  const { attacks } = hero;
  const setAttacks = (attacks: Attack[]): void => onChange({ ...hero, attacks });
  return (
    <fieldset class="hero-fields stack">
      <legend>{title}</legend>
      <div class="row">
        <TextField
          label="Name"
          required
          maxLength={32}
          fault={
            isBlank(hero.name)
              ? 'A hero needs a name.'
              : repeated
                ? 'Another hero of this team has that name.'
                : ''
          }
          value={hero.name}
          onChange={(name) => onChange({ ...hero, name })}
        />
        <NumberField
          label="Health"
          min={1}
          max={1000}
          value={hero.health ?? DEFAULT_HEALTH}
          onChange={(health) => onChange({ ...hero, health })}
        />
      </div>
      {attacks.map((attack, place) => {
        const edit = (changes: Partial<Attack>): void =>
          setAttacks(attacks.with(place, { ...attack, ...changes }));
        return (
          <div class="row" role="group" aria-label={`Damage of attack ${place + 1}`}>
            <TextField
              label={`Attack ${place + 1}`}
              required
              maxLength={32}
              fault={isBlank(attack.name) ? 'An attack needs a name.' : ''}
              value={attack.name}
              onChange={(name) => edit({ name })}
            />
            <NumberField
              label="Min"
              min={0}
              max={1000}
              value={attack.min}
              onChange={(min) => edit({ min })}
            />
            <NumberField
              label="Max"
              min={attack.min || 1}
              max={1000}
              value={attack.max}
              onChange={(max) => edit({ max })}
            />
          </div>
        );
      })}
      <div class="actions">
        {attacks.length < MOST_ATTACKS && (
          <button
            type="button"
            class="link"
            onClick={() => setAttacks([...attacks, { name: 'Strike', min: 5, max: 30 }])}
          >
            Add an attack
          </button>
        )}
        {attacks.length > 1 && (
          <button type="button" class="link" onClick={() => setAttacks(attacks.slice(0, -1))}>
            Remove attack {attacks.length}
          </button>
        )}
        {onRemove && (
          <button type="button" class="link" onClick={onRemove}>
            Remove {title.toLowerCase()}
          </button>
        )}
      </div>
    </fieldset>
  );
}
