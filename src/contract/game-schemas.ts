import { isDeepStrictEqual } from 'node:util';
import type { Game, JsonSchema } from '../engine/game';
import {
  closed,
  mapSchema,
  nameOfRef,
  partsOf,
  reachableFrom,
  refTo,
  resolved,
  type Schema,
  type Schemas,
  tagOf,
  unionOf,
} from './schema';

// A game carries a few self-contained schemas. The spec and the validator both want named ones that refer
// to each other, and both get them from here.

/** Each is the name of a schema of every game, after the game's prefix. */
export const PARTS = [
  'Options',
  'OptionsInput',
  'Setup',
  'View',
  'Move',
  'StoredMove',
  'StoredEvent',
] as const;
export type Part = (typeof PARTS)[number];
/** Those that callers send. */
export const REQUEST_PARTS: readonly Part[] = ['OptionsInput', 'Setup', 'Move'];

/** Schemas of the API that a game may use as they are. */
const SHARED = ['Label', 'ContinueMove'];
const NO_SETUP: Schema = {
  description: 'The options, or the setup, of a game that has none.',
  properties: {},
  type: 'object',
};

export type Described = Pick<Game, 'schemas' | 'defaultOptions'>;

/** `tic-tac-toe` names its schemas `TicTacToe…`. */
export function pascalCase(text: string): string {
  return text.replace(/(?:^|[^a-z\d]+)([a-z\d]?)/gi, (_, letter: string) => letter.toUpperCase());
}

/** Takes `definitions` for `$defs`, and drops what has a meaning only at the root of a file. */
export function splitSchema(given: JsonSchema): { root: Schema; defs: Schemas } {
  const { $schema: _dialect, $id: _id, $defs, definitions, ...root }: Record<string, unknown> = { ...given };
  return { root, defs: { ...Object(definitions), ...Object($defs) } };
}

/**
 * Adds a game's schemas to `all`: one named `partPrefix` + each of `PARTS`, and those that they refer to,
 * whose names start with `prefix`. A name that is taken gets a number.
 */
export function addGameSchemas(game: Described, all: Schemas, prefix: string, partPrefix = prefix): void {
  for (const part of PARTS) all[partPrefix + part] = {};
  const known = new Map<string, string>();

  function freeName(wanted: string): string {
    const stem = wanted.startsWith(prefix) ? wanted.replace(/\W/g, '') : prefix + pascalCase(wanted);
    let name = stem;
    for (let number = 2; Object.hasOwn(all, name); number++) name = `${stem}${number}`;
    all[name] = {};
    return name;
  }

  /** Names the schema's `$defs`, and returns its root. `#` comes to mean `self`. */
  function hoisted(given: JsonSchema, self: string): Schema {
    const { root, defs } = splitSchema(given);
    const linked = (schema: Schema): Schema =>
      mapSchema(schema, ({ discriminator: _stale, ...part }) =>
        part.$ref ? { ...part, ...refTo(part.$ref === '#' ? self : nameOf(nameOfRef(part.$ref))) } : part,
      );
    function nameOf(def: string): string {
      const schema = defs[def] ?? {};
      if (SHARED.includes(def) && isDeepStrictEqual(schema, all[def])) return def;
      // Two parts share a definition only if all that it refers to is the same as well.
      const reached = [def, ...reachableFrom([schema], defs)];
      const identity = JSON.stringify(reached.map((name) => [name, defs[name] ?? self]));
      let name = known.get(identity);
      if (name === undefined) {
        known.set(identity, (name = freeName(def)));
        all[name] = linked(schema);
      }
      return name;
    }
    return resolved(linked(root), all);
  }

  /** The named alternatives of a move or an event. `name` is the whole one's. */
  function membersOf(schema: Schema, name: string, kind: string): Schema[] {
    const { anyOf, oneOf = anyOf, properties } = resolved(schema, all);
    if (!oneOf || properties) {
      return [
        schema.$ref ? schema : refTo(SHARED.find((one) => isDeepStrictEqual(schema, all[one])) ?? name),
      ];
    }
    return oneOf.flatMap((member) => {
      if (member.$ref) return membersOf(member, name, kind);
      const own = freeName(pascalCase(tagOf(member, 'type') ?? '') + kind);
      all[own] = member;
      return membersOf(refTo(own), name, kind);
    });
  }

  const nameOfPart = (part: Part): string => partPrefix + part;
  const { schemas, defaultOptions } = game;
  const eventName = freeName(`${partPrefix}Event`);
  const event = (all[eventName] = hoisted(schemas.event, eventName));
  const move = (all[nameOfPart('Move')] = hoisted(schemas.move, nameOfPart('Move')));
  const moves = membersOf(move, nameOfPart('Move'), 'Move');
  const options = optionalOptions(hoisted(schemas.options, nameOfPart('OptionsInput')), defaultOptions);
  const required = Object.keys(defaultOptions);
  const parts: Record<Part, Schema> = {
    Options: required.length > 0 ? { ...options, required } : options,
    OptionsInput: withChoicesSpeltOut(options, all),
    Setup: hoisted(schemas.setup ?? NO_SETUP, nameOfPart('Setup')),
    View: hoisted(schemas.view, nameOfPart('View')),
    Move: moves.length > 1 ? unionOf(moves, 'type', all) : move,
    StoredMove: unionOf([...moves, refTo('ResignMove')], 'type', all),
    StoredEvent: unionOf([...membersOf(event, eventName, 'Event'), refTo('SeatResignedEvent')], 'type', all),
  };
  for (const part of PARTS) all[nameOfPart(part)] = parts[part];
  for (const part of REQUEST_PARTS) closeRequest(nameOfPart(part), all);
}

/** No option is required, and each says its default. */
function optionalOptions({ required: _required, ...options }: Schema, defaults: object): Schema {
  const properties = Object.entries(options.properties ?? {}).map(([name, schema]) => {
    const value: unknown = Reflect.get(defaults, name);
    return [name, value === undefined ? schema : { ...schema, default: value }];
  });
  return { ...options, properties: Object.fromEntries(properties) };
}

/** Many tools overlook whatever stands beside a `$ref`, as an option's default does. */
function withChoicesSpeltOut(options: Schema, all: Schemas): Schema {
  const properties = Object.entries(options.properties ?? {}).map(([name, option]) => {
    const { $ref: _ref, ...beside } = option;
    const target = resolved(option, all);
    return [name, target.enum ? { ...target, ...beside } : option];
  });
  return { ...options, properties: Object.fromEntries(properties) };
}

/** An object put together from several schemas would match none of them if each were closed by itself. */
function closeRequest(root: string, all: Schemas): void {
  const names = [...reachableFrom([refTo(root)], all)].filter((name) => !SHARED.includes(name));
  const composed = names
    .flatMap((name) => partsOf(all[name] ?? {}))
    .some(
      (part) =>
        ['allOf', 'if', 'not', 'dependentSchemas'].some((keyword) => keyword in part) ||
        (part.properties && (part.anyOf ?? part.oneOf ?? part.$ref)),
    );
  if (composed) all[root] = { unevaluatedProperties: false, ...all[root] };
  else for (const name of names) all[name] = closed(all[name] ?? {});
}

/** The schema of a request's options by itself, with each option spelt out, for a client to make a form from. */
export function optionsSchemaOf({ schemas, defaultOptions }: Described): Record<string, unknown> {
  const { root, defs } = splitSchema(schemas.options);
  const inlined = ({ $ref, ...beside }: Schema): Schema =>
    $ref ? { ...inlined(defs[nameOfRef($ref)] ?? {}), ...beside } : beside;
  const { properties = {}, ...rest } = inlined(root);
  const spelt = Object.fromEntries(Object.entries(properties).map(([name, one]) => [name, inlined(one)]));
  const options = optionalOptions({ ...rest, properties: spelt }, defaultOptions);
  const used = [...reachableFrom([options], defs)].filter((name) => name in defs);
  const whole =
    used.length > 0
      ? { ...options, $defs: Object.fromEntries(used.map((n) => [n, defs[n] ?? {}])) }
      : options;
  return {
    ...mapSchema(whole, (part) =>
      part.$ref ? { ...part, $ref: part.$ref.replace('definitions', '$defs') } : part,
    ),
  };
}

const ANY_OBJECT: Schema = { type: 'object', additionalProperties: true };

/** Describes a game that is not loaded, and of which matches are stored. */
export const UNKNOWN_GAME: Described = {
  defaultOptions: {},
  schemas: { options: ANY_OBJECT, setup: ANY_OBJECT, view: ANY_OBJECT, move: ANY_OBJECT, event: ANY_OBJECT },
};
