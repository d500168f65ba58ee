import type { VNode } from 'preact';
import type { Schemas } from '../../api/types';
import { Checkbox, Choices, NumberField, TextField } from '../../ui/fields';
import { Warning } from '../../ui/page';
import type { FieldsProps } from '../props';
import { withSetup } from '../setups';

type Setup = Schemas['BattleArenaSetup'];
type Hero = Schemas['BattleArenaHeroSetup'];
type Attack = Schemas['BattleArenaAttack'];

const MOST_HEROES = 20;
const MOST_ATTACKS = 4;
const MOST_TEAM_HEALTH = 2500;
const USUAL_HEALTH = 100;

const RECRUITS = [
  ['Ember', 'Fire Lash'],
  ['Gale', 'Whirlwind'],
  ['Flint', 'Rockslide'],
  ['Frost', 'Ice Spear'],
] as const;

function recruit(place: number): Hero {
  const [name, attack] = RECRUITS[place] ?? [`Hero ${place + 1}`, 'Strike'];
  return { name, health: USUAL_HEALTH, attacks: [{ name: attack, min: 10, max: 25 }] };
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
          owner={owner}
          setup={draft.seats?.[seat]?.setup ?? undefined}
          onChange={(setup) => onChange({ ...draft, seats: withSetup(draft.seats, seat, setup) })}
        />
      ))}
    </>
  );
}

export function TeamField(props: {
  owner: string;
  setup: Setup | undefined;
  onChange(setup: Setup | undefined): void;
}): VNode {
  const { owner, setup, onChange } = props;
  const heroes = setup?.heroes ?? [];
  const total = heroes.reduce((sum, { health = USUAL_HEALTH }) => sum + (health || 0), 0);
  const change = (heroes: Hero[]): void => onChange({ heroes });
  return (
    <div class="stack" role="group" aria-label={`${owner} team`}>
      <Checkbox
        checked={setup !== undefined}
        onChange={(own) => (own ? change([recruit(0), recruit(1)]) : onChange(undefined))}
      >
        <b>Edit {owner.toLowerCase()} team</b> <small>A match with custom heroes is not rated.</small>
      </Checkbox>
      {heroes.map((hero, place) => (
        <HeroFields
          title={`Hero ${place + 1}`}
          hero={hero}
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
      {setup && heroes.length < MOST_HEROES && (
        <p>
          <button
            type="button"
            class="button small"
            onClick={() => change([...heroes, recruit(heroes.length)])}
          >
            Add a hero
          </button>
        </p>
      )}
    </div>
  );
}

function HeroFields(props: {
  title: string;
  hero: Hero;
  onChange(hero: Hero): void;
  onRemove?(): void;
}): VNode {
  const { title, hero, onChange, onRemove } = props;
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
          value={hero.name}
          onChange={(name) => onChange({ ...hero, name })}
        />
        <NumberField
          label="Health"
          min={1}
          max={1000}
          value={hero.health ?? USUAL_HEALTH}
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
