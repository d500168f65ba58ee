import fc from 'fast-check';
import { nameOfRef } from '../../../src/contract/schema';
import { spec } from '../../support/conformance';

export const PLAYERS = ['Ada', 'Grace', 'Zoë'];

const word = fc.constantFrom('a', 'class-1', '-_-', 'x'.repeat(64));
const playerRef = fc.constantFrom('me', 'me', 'bot:random', 'bot:casual', 'bot:expert', ...PLAYERS);
const label = fc.oneof(
  fc.constantFrom('Ada', '=1+1', ' ', '😀'),
  fc.string({ unit: 'grapheme', maxLength: 8 }),
);
const time = fc.constantFrom('2030-01-01', '0000-01-01T00:00+23:59', '9999-12-31T23:59:59.999-23:59');

/** Where a schema says less than the server wants, or allows more work than a quick test can wait for. */
const BY_NAME = {
  ...{ Word: word, PlayerRef: playerRef, player: playerRef, Label: label, since: time, until: time },
  name: fc.oneof(label, playerRef),
  symbol: fc.constantFrom('X', 'o', '✓', '👨‍👩‍👧', ' '),
  wait: fc.constantFrom(0, 0.01),
  matches: fc.integer({ min: 1, max: 3 }),
  samples: fc.integer({ min: 1, max: 100 }),
};

/** Values that fit a schema of the spec. `name` is what the field is called. */
export function fitting(schema, name) {
  if (BY_NAME[name]) return BY_NAME[name];
  if (schema.$ref) return fitting(spec.components.schemas[nameOfRef(schema.$ref)], nameOfRef(schema.$ref));
  const members = schema.oneOf ?? schema.anyOf;
  if (members) return fc.oneof(...members.map((member) => fitting(member)));
  if (schema.enum) return fc.constantFrom(...schema.enum);
  const { type, properties = {}, required = [], minimum = 0, maximum = 2 ** 53 } = schema;
  if (type === 'boolean') return fc.boolean();
  if (type === 'string') return fc.string({ unit: 'binary' });
  if (type === 'integer') return mostly(fc.integer({ min: minimum, max: minimum + 2 }), fc.constant(maximum));
  if (type === 'array') {
    const items = fitting(schema.items);
    return mostly(fc.array(items, { minLength: 2, maxLength: 2 }), fc.array(items, { maxLength: 5 }));
  }
  const fields = Object.entries(properties).map(([key, part]) => [
    key,
    required.includes(key) ? fitting(part, key) : sometimes(fitting(part, key)),
  ]);
  return fc.record(Object.fromEntries(fields));
}

export function mostly(usual, rare) {
  return fc.oneof({ arbitrary: usual, weight: 7 }, { arbitrary: rare, weight: 1 });
}

export function sometimes(values) {
  return fc.oneof(fc.constant(undefined), fc.constant(undefined), values);
}

export const junkText = fc.oneof(
  fc.constantFrom(
    ...['', ' ', '\0', '\uD800', '\u001B[2J', 'undefined', '__proto__', 'constructor', 'me', 'resign'],
    ...["' OR 1=1 --", '%', '%ff', '-0', '1e400', 'x'.repeat(300)],
  ),
  fc.string({ unit: 'binary' }),
);

export const junk = fc.oneof(
  junkText,
  fc.constantFrom(null, true, -1, 0, 0.01, 2 ** 31, 2 ** 63, 1e308, [], {}, [null], [[]], { toString: 1 }),
  fc.dictionary(junkText, junkText, { maxKeys: 2 }),
);

/** A copy with one part replaced, or one added. `turns` chooses the way down. */
export function mangled(value, [turn, ...turns], replacement) {
  if (turn === undefined || typeof value !== 'object' || value === null) return replacement;
  const keys = [...Object.keys(value), Array.isArray(value) ? value.length : 'extra'];
  const key = keys[turn % keys.length];
  return Object.assign(Array.isArray(value) ? [] : {}, value, {
    [key]: mangled(value[key], turns, replacement),
  });
}

/** Form pairs, or a query. Each `%` is left as it is, so that broken escapes get through. */
export function pairsOf(value, name = '') {
  if (value === undefined) return '';
  if (typeof value !== 'object' || value === null) return `${escaped(name)}=${escaped(String(value))}`;
  const pairs = Object.entries(value).map(([key, item]) => pairsOf(item, name ? `${name}.${key}` : key));
  return pairs.filter(Boolean).join('&');
}

export function escaped(text) {
  return encodeURIComponent(text.toWellFormed()).replaceAll('%25', '%');
}
