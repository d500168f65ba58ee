// What to ask about a game's options, read from its `optionsSchema`. The server has the last word on every answer.
import type { GameInfo, Problem } from './types';
import { humanized, refusalText } from './wording';

/** The keywords that a question is made from. Any others are left to the server. */
interface Schema {
  $ref?: string;
  $defs?: Record<string, Schema>;
  properties?: Record<string, Schema>;
  type?: unknown;
  title?: string;
  description?: string;
  default?: unknown;
  const?: unknown;
  enum?: unknown[];
  oneOf?: Schema[];
  anyOf?: Schema[];
  minimum?: number;
  maximum?: number;
  exclusiveMinimum?: number;
  exclusiveMaximum?: number;
  multipleOf?: number;
  minLength?: number;
  maxLength?: number;
  pattern?: string;
}

interface Named {
  name: string;
  label: string;
  help?: string;
  /** `undefined` if the option has no default, and so may be left out. */
  defaultValue: unknown;
}

export interface OptionChoice {
  value: unknown;
  label: string;
  note?: string;
}

/** An option whose value is typed. */
export interface TypedOption extends Named {
  kind: 'integer' | 'number' | 'text' | 'json';
  /** The inclusive bounds of a number, if it has any. */
  min?: number;
  max?: number;
  /** Describes the valid values, as in `a whole number from 1 to 9`. */
  takes: string;
  /** Returns `undefined` if the text is not valid. */
  read(text: string): unknown;
}

export interface ChoiceOption extends Named {
  kind: 'choice';
  /** If the option has a default, one of these values is that very object. */
  choices: OptionChoice[];
}

export type Option = TypedOption | ChoiceOption | (Named & { kind: 'boolean' });

type Parser = Omit<TypedOption, keyof Named>;

const DECIMAL = /^-?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

export const ANY_JSON: Parser = {
  kind: 'json',
  takes: 'valid JSON',
  read(text) {
    try {
      return JSON.parse(text);
    } catch {
      return undefined;
    }
  },
};

export function optionsOf({ optionsSchema }: { optionsSchema: object }): Option[] {
  const { properties = {}, $defs = {} }: Schema = optionsSchema;
  return Object.entries(properties).map(([name, schema]): Option => {
    const { title, description: help, default: defaultValue, type } = schema;
    const named = { name, label: title || humanized(name), help, defaultValue };
    if (type === 'boolean' && defaultValue !== undefined && !schema.enum && schema.const === undefined)
      return { ...named, kind: 'boolean' };
    const choices = choicesOf(schema, $defs);
    if (!choices) return { ...named, ...parserFor(schema) };
    if (defaultValue === undefined) choices.unshift({ value: undefined, label: 'Not set' });
    return { ...named, kind: 'choice', choices, defaultValue: choiceOf(choices, defaultValue)?.value };
  });
}

export function choiceOf(choices: readonly OptionChoice[], value: unknown): OptionChoice | undefined {
  return choices.find((choice) => JSON.stringify(choice.value) === JSON.stringify(value));
}

/** A value as it would be typed. */
export function asTyped({ kind }: TypedOption, value: unknown): string {
  if (value === undefined) return '';
  return kind === 'json' ? JSON.stringify(value) : String(value);
}

/** A plain value in words, and any other as JSON. */
export function inWords(value: unknown): string {
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  if (value === null || value === '') return 'None';
  return typeof value === 'string' ? humanized(value) : JSON.stringify(value);
}

/** `undefined` unless the schema takes only values that it lists. */
function choicesOf(schema: Schema, defs: Record<string, Schema>): OptionChoice[] | undefined {
  const members = schema.oneOf ?? schema.anyOf;
  if (!members) return listedIn({ ...schema, title: undefined, description: undefined });
  const lists = members.map((member) =>
    listedIn({ ...defs[member.$ref?.split('/').at(-1) ?? ''], ...member }),
  );
  return lists.every((list) => list !== undefined) ? lists.flat() : undefined;
}

function listedIn({ const: only, enum: some, type, title, description }: Schema): OptionChoice[] | undefined {
  const ofType = type === 'boolean' ? [true, false] : type === 'null' ? [null] : undefined;
  const values = only === undefined ? (some ?? ofType) : [only];
  if (values?.length === 1)
    return [{ value: values[0], label: title || inWords(values[0]), note: description }];
  return values?.map((value) => ({ value, label: inWords(value) }));
}

function parserFor(schema: Schema): Parser {
  if (schema.type === 'integer') return wholeNumber(schema);
  if (schema.type === 'number') return anyNumber(schema);
  return schema.type === 'string' ? anyText(schema) : ANY_JSON;
}

function wholeNumber(schema: Schema): Parser {
  const { minimum = -Infinity, maximum = Infinity, multipleOf } = schema;
  const { exclusiveMinimum: above = -Infinity, exclusiveMaximum: below = Infinity } = schema;
  const min = finite(Math.max(Math.ceil(minimum), Math.floor(above) + 1));
  const max = finite(Math.min(Math.floor(maximum), Math.ceil(below) - 1));
  const { takes, read } = anyNumber({ minimum: min, maximum: max, multipleOf }, 'a whole number');
  const isWhole = (text: string): boolean => /^-?\d+$/.test(text) && Number.isSafeInteger(Number(text));
  return { kind: 'integer', min, max, takes, read: (text) => (isWhole(text) ? read(text) : undefined) };
}

function finite(bound: number): number | undefined {
  return Number.isFinite(bound) ? bound : undefined;
}

function anyNumber(schema: Schema, noun = 'a number'): Parser {
  const { minimum: min, maximum: max, exclusiveMinimum: above, exclusiveMaximum: below, multipleOf } = schema;
  const bounds = [
    above !== undefined && `above ${above}`,
    range(min, max),
    below !== undefined && `below ${below}`,
  ].filter(Boolean);
  const steps = multipleOf === undefined ? '' : `, in steps of ${multipleOf}`;
  return {
    kind: 'number',
    min,
    max,
    takes: `${noun} ${bounds.join(' and ').replace('and of', 'and')}`.trim() + steps,
    read(text) {
      const value = DECIMAL.test(text) ? Number(text) : NaN;
      const reached = value >= (min ?? -Infinity) && value <= (max ?? Infinity);
      const between = value > (above ?? -Infinity) && value < (below ?? Infinity);
      return reached && between && (!multipleOf || Number.isInteger(value / multipleOf)) ? value : undefined;
    },
  };
}

function range(min: number | undefined, max: number | undefined): string {
  if (min === undefined) return max === undefined ? '' : `of at most ${max}`;
  return max === undefined ? `of at least ${min}` : `from ${min} to ${max}`;
}

function anyText({ minLength, maxLength, pattern }: Schema): Parser {
  const length = range(minLength || undefined, maxLength).replace('from', 'of');
  const unit = (maxLength ?? minLength) === 1 ? 'character' : 'characters';
  return {
    kind: 'text',
    takes: ['text', length && `${length} ${unit}`, pattern && `that matches ${pattern}`]
      .filter(Boolean)
      .join(' '),
    read(text) {
      // JSON Schema counts code points.
      const { length } = [...text];
      const fits = length >= (minLength ?? 0) && length <= (maxLength ?? Infinity);
      return fits && new RegExp(pattern ?? '', 'u').test(text) ? text : undefined;
    },
  };
}

/** The refusal of a request for this game, with its options called as a form calls them. */
export function optionsRefusalText(game: GameInfo, problem: Problem): string {
  return refusalText(problem, (field) => optionsOf(game).find(({ name }) => name === field)?.label);
}
