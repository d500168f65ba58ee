import type { ErrorObject } from 'ajv';
import { resolved, type Schema, type Schemas, valuesOf } from './schema';

// What is forgiven in a value that does not fit its schema. Only what has failed is looked at, so a value that fits
// as it stands is never changed, and costs nothing more.

/** One place in a value that does not fit, and what the schemas that apply there would take. */
export interface Misfit {
  given: unknown;
  /** It is a field of an object, and not an item of a list. */
  isField: boolean;
  types: string[];
  choices: unknown[];
}

const LEFT_OUT = Symbol('left out');

/** Returns what to put in the misfit's place, or `undefined` if it sees no one meaning in it. */
export type Mend = (misfit: Misfit) => unknown;

/** A field whose `null` does not fit counts as left out. */
export const nullAsLeftOut: Mend = ({ given, isField }) => (given === null && isField ? LEFT_OUT : undefined);

/** One of the choices, with outer spaces or in another letter case. */
export const respelt: Mend = ({ given, choices }) =>
  typeof given === 'string' ? choiceMeantBy(given, choices) : undefined;

/** Forms and queries have only text. Each is read as what its schema asks for, and a lone item as a list of one. */
export const typedText: Mend = ({ given, types, choices }) => {
  if (typeof given !== 'string') return undefined;
  const wants = (type: string): boolean =>
    types.includes(type) || choices.some((choice) => typeof choice === type);
  const word = given.trim().toLowerCase();
  if ((wants('integer') || wants('number')) && DECIMAL.test(word)) return Number(word);
  if (wants('boolean') && (word === 'true' || word === 'false')) return word === 'true';
  if (wants('null') && given === '') return null;
  return wants('array') ? [given] : undefined;
};

/** `Number` alone would also read `0x10`, `1e3` and a blank. */
const DECIMAL = /^[-+]?(\d+(\.\d*)?|\.\d+)$/;

/** The only choice that this text can mean, if there is one. */
export function choiceMeantBy(text: string, choices: readonly unknown[]): string | undefined {
  const trimmed = text.trim();
  if (choices.includes(text)) return text;
  if (choices.includes(trimmed)) return trimmed;
  const alike = new Set(
    choices
      .filter((choice) => typeof choice === 'string')
      .filter((choice) => choice.toLowerCase() === trimmed.toLowerCase()),
  );
  return alike.size === 1 ? [...alike][0] : undefined;
}

/** More than a form of the largest size has texts to type. A value with so many is not worth checking again. */
const MOST_ERRORS = 30_000;

/** Changes `value` in place wherever one of `mends` can, and says whether any did. */
export function mend(
  value: unknown,
  errors: readonly ErrorObject[],
  schemas: Schemas,
  mends: readonly Mend[],
): boolean {
  if (errors.length > MOST_ERRORS) return false;
  let changed = false;
  for (const [pointer, wanted] of wantedAt(errors, schemas)) {
    const keys = keysOf(pointer);
    const key = keys.pop();
    if (key === undefined) continue;
    const owner: object = keys.reduce((outer, inner) => Object(Reflect.get(outer, inner)), Object(value));
    const given: unknown = Reflect.get(owner, key);
    const misfit = { given, isField: !Array.isArray(owner), ...wanted };
    const meant = mends.map((one) => one(misfit)).find((one) => one !== undefined && one !== given);
    if (meant === undefined) continue;
    changed = meant === LEFT_OUT ? Reflect.deleteProperty(owner, key) : Reflect.set(owner, key, meant);
  }
  return changed;
}

const MENDABLE = new Set(['type', 'enum', 'const', 'discriminator']);

type Wanted = Pick<Misfit, 'types' | 'choices'>;

/** By JSON pointer. The alternatives of a union each have their own errors, which are gathered here. */
function wantedAt(errors: readonly ErrorObject[], schemas: Schemas): Map<string, Wanted> {
  const places = new Map<string, Wanted>();
  for (const error of errors) {
    const { keyword, instancePath, params, data } = error;
    if (data !== null && !MENDABLE.has(keyword)) continue;
    const pointer = keyword === 'discriminator' ? `${instancePath}/${params.tag}` : instancePath;
    const wanted = places.get(pointer) ?? { types: [], choices: [] };
    places.set(pointer, wanted);
    if (keyword === 'type') wanted.types.push(...[params.type].flat());
    else wanted.choices = wanted.choices.concat(choicesOf(error, schemas));
  }
  return places;
}

/** The values that an error says its field should have had. */
export function choicesOf({ keyword, params, parentSchema }: ErrorObject, schemas: Schemas): unknown[] {
  const schema = parentSchema as Schema; // Ajv hands back a part of what we gave it.
  if (keyword === 'enum' || keyword === 'const') return valuesOf(schema) ?? [];
  if (keyword !== 'discriminator') return [];
  return (schema.oneOf ?? []).flatMap(
    (member) => valuesOf(resolved(member, schemas).properties?.[params.tag]) ?? [],
  );
}

function keysOf(pointer: string): string[] {
  return pointer
    .split('/')
    .slice(1)
    .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
}
