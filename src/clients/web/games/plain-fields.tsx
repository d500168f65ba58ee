// The form of a game that has no fields of its own here, made from what the server says about it.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { ANY_JSON, asTyped, type Option, optionsOf, type TypedOption } from '../../sdk/options';
import type { GameInfo, GameSetup, MatchRequest } from '../../sdk/types';
import { capitalized } from '../../sdk/wording';
import { Checkbox, Choices, Select, TextField } from '../ui/fields';
import type { FieldsProps } from './screen';
import { storedSetup } from './setups';

const MOST_PILLS = 6;

/** A draft of any game. */
interface Draft {
  options?: object | null;
  seats?: { setup?: GameSetup | null }[] | null;
}

/** `labels` replaces the schema's, by option. */
export function PlainFields(props: FieldsProps<MatchRequest> & { labels?: Map<string, string> }): VNode {
  const { game, owners, labels } = props;
  const draft: Draft = props.draft;
  const [options, seats] = [draft.options ?? {}, draft.seats ?? []];
  // The server checks these against schemas that the types may never have heard of.
  const edit = (changes: Draft): void => props.onChange({ ...props.draft, ...changes } as MatchRequest);
  return (
    <>
      {optionsOf(game).map((option) => (
        <OptionField
          key={option.name}
          option={{ ...option, label: labels?.get(option.name) ?? option.label }}
          value={
            Object.hasOwn(options, option.name) ? Reflect.get(options, option.name) : option.defaultValue
          }
          onChange={(value) => edit({ options: { ...options, [option.name]: value } })}
        />
      ))}
      {owners.map((owner, place) => (
        <SetupField
          key={place}
          game={game}
          owner={owner}
          place={place}
          seat={place}
          setup={seats[place]?.setup ?? undefined}
          onChange={(setup) => edit({ seats: Object.assign([...seats], { [place]: { setup } }) })}
        />
      ))}
    </>
  );
}

interface Editing<Kind> {
  option: Kind;
  /** `undefined` leaves the option out. */
  value: unknown;
  onChange(value: unknown): void;
}

function OptionField({ option, value, onChange }: Editing<Option>): VNode {
  const { label, help } = option;
  if (option.kind === 'boolean') {
    return (
      <Checkbox checked={value === true} onChange={onChange}>
        <b>{label}</b> <small>{help}</small>
      </Checkbox>
    );
  }
  if (option.kind !== 'choice') return <TypedField option={option} value={value} onChange={onChange} />;
  const Picker = option.choices.length > MOST_PILLS ? Select : Choices;
  return <Picker label={label} note={help} choices={option.choices} value={value} onChange={onChange} />;
}

/** Keeps what is typed, and passes on only values that will do. */
function TypedField({ option, value, onChange }: Editing<TypedOption>): VNode {
  const { kind, label, help, takes, min, max, defaultValue } = option;
  const [text, setText] = useState(asTyped(option, value));
  const leftOut = (typed: string): boolean => typed === '' && defaultValue === undefined;
  const edit = (typed: string): void => {
    setText(typed);
    if (leftOut(typed)) onChange(undefined);
    else if (option.read(typed) !== undefined) onChange(option.read(typed));
  };
  const numeric = kind === 'integer' || kind === 'number';
  return (
    <TextField
      label={label}
      note={[help?.replace(/[^.?!]$/, '$&.'), takes !== 'text' && `${capitalized(takes)}.`]
        .filter(Boolean)
        .join(' ')}
      {...(numeric && { type: 'number', min, max, step: kind === 'integer' ? 1 : 'any' })}
      fault={leftOut(text) || option.read(text) !== undefined ? '' : `${label} must be ${takes}.`}
      value={text}
      onChange={edit}
    />
  );
}

/** The server publishes no schema of a setup to make a form from, so it is edited as JSON. */
export function SetupField(props: {
  game: GameInfo;
  owner: string;
  place: number;
  seat: number;
  setup: GameSetup | undefined;
  onChange(setup: GameSetup | undefined): void;
}): VNode | null {
  const { game, owner, place, seat, setup, onChange } = props;
  const defaultValue = game.defaultSetups?.[seat] ?? game.defaultSetups?.at(-1);
  if (!defaultValue) return null;
  const { edit, toggle } = storedSetup(game, place, defaultValue, onChange);
  return (
    <>
      <Checkbox checked={setup !== undefined} onChange={toggle}>
        <b>Edit {owner.toLowerCase()} setup</b>
      </Checkbox>
      {setup !== undefined && (
        <TypedField
          option={{ ...ANY_JSON, name: 'setup', label: `${owner} setup`, defaultValue }}
          value={setup}
          onChange={edit}
        />
      )}
    </>
  );
}
