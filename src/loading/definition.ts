import { isDeepStrictEqual } from 'node:util';
import Ajv from 'ajv/dist/2020';
import { z } from 'zod';
import { fieldName } from '../contract/decoding';
import { splitSchema } from '../contract/game-schemas';
import { exactValidatorOf } from '../contract/game-validator';
import { nameOfRef, partsOf } from '../contract/schema';
import type { Game, JsonSchema } from '../engine/game';
import { SEARCH_STEPS } from '../engine/search/search';

/** Seats are kept as bits of one integer, and a simulation takes no more than this. */
const MOST_SEATS = 16;
const LOCAL_REF = /^#\/(\$defs|definitions)\/[^/]+$/;

const must = (what: string): { error: string } => ({ error: `must be ${what}` });
const method = z.custom((value) => typeof value === 'function', must('a function'));
const text = z.string(must('a string'));
const object = <Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$loose> =>
  z.looseObject(shape, must('an object'));
const integer = (min: number, max: number): z.ZodInt =>
  z
    .int(must(`an integer from ${min} to ${max}`))
    .min(min)
    .max(max);
const schema = z.looseObject({}, must('a JSON Schema, as an object'));

const DEFINITION = object({
  id: z
    .string(must('at most 40 lower-case letters, digits and single hyphens, starting with a letter'))
    .max(40)
    .regex(/^[a-z][a-z\d]*(-[a-z\d]+)*$/),
  name: z.string(must('a string that is not empty')).min(1),
  rulesVersion: integer(1, 1_000_000),
  summary: text,
  help: text,
  notation: text,
  seats: object({ min: integer(2, MOST_SEATS), max: integer(2, MOST_SEATS) }),
  defaultOptions: object({}),
  schemas: object({ options: schema, move: schema, view: schema, event: schema, setup: schema.optional() }),
  ranking: z.enum(['rating', 'wins'], must('rating or wins')),
  continueMove: object({ type: text }).optional(),
  fairnessTest: object({
    outcomes: z.array(text, must('a list of two or more strings')).min(2),
    stream: z.enum(['rules', 'bot'], must('rules or bot')),
    draw: method,
  }).optional(),
  setups: object({
    check: method,
    clash: method.optional(),
    rateable: method.optional(),
    complete: method,
  }).optional(),
  bots: object({
    memory: integer(0, 10_000),
    casualMemory: integer(0, 10_000).optional(),
    casual: method,
    expert: method,
  }).optional(),
  searchSteps: integer(1, SEARCH_STEPS.most).optional(),
  text: object({ position: method, log: method.optional(), opening: method.optional() }),
  start: method,
  play: method,
  withdraw: method.optional(),
  progress: method,
  scores: method,
  legalMoves: method,
  view: method,
  picture: method.optional(),
  parse: method,
  format: method.optional(),
  disguise: method.optional(),
  checkMove: method.optional(),
});

let metaValidator: Ajv | undefined;

/** Throws, in one line, the first way in which this is not a `Game`. It plays no match: `parlor check-game` does. */
export function checkedDefinition(given: unknown): Game {
  const issue = DEFINITION.safeParse(given).error?.issues[0];
  if (issue) throw new Error(`${fieldName(issue.path.map(String), 'a game')} ${issue.message}`);
  const game = given as Game; // Checked just above. Zod's copy would lack the methods of a class.
  try {
    checkMembersAgree(game);
  } catch (error) {
    throw new Error(`in ${game.id}, ${error instanceof Error ? error.message : error}`, { cause: error });
  }
  return game;
}

function checkMembersAgree(game: Game): void {
  const { seats, schemas, defaultOptions, continueMove } = game;
  if (game.id in {}) throw new Error('id must not be a name that every JavaScript object has');
  if (seats.max < seats.min) throw new Error('seats.max must be no less than seats.min');
  if (seats.max > 2 && !game.withdraw)
    throw new Error('withdraw must be a function, as it has more than two seats');
  if (game.setups && !schemas.setup) throw new Error('schemas.setup must describe its setups');
  if (!game.setups && Object.keys(Reflect.get(schemas.setup ?? {}, 'properties') ?? {}).length > 0)
    throw new Error('setups must go with schemas.setup');
  for (const [part, one] of Object.entries(schemas)) if (one) checkSchema(one, `schemas.${part}`);
  if (!isDeepStrictEqual(JSON.parse(JSON.stringify(defaultOptions)), { ...defaultOptions }))
    throw new Error('defaultOptions must be plain JSON');

  const validator = exactValidatorOf(game);
  explained('schemas cannot be used', () => validator.compile());
  explained('defaultOptions do not fit schemas.options', () => validator.checkDefaultOptions());
  if (continueMove)
    explained('continueMove does not fit schemas.move', () => validator.checkMove(continueMove));
}

function checkSchema(given: JsonSchema, name: string): void {
  const { root, defs } = splitSchema(given);
  const whole = { ...root, $defs: defs };
  metaValidator ??= new Ajv({ strict: false, logger: false });
  if (!metaValidator.validateSchema(whole))
    throw new Error(metaValidator.errorsText(metaValidator.errors?.slice(0, 1), { dataVar: name }));
  for (const { $ref } of partsOf(whole)) {
    if ($ref === undefined || $ref === '#' || (LOCAL_REF.test($ref) && nameOfRef($ref) in defs)) continue;
    throw new Error(`${name} may refer only to # and to its own #/$defs/NAME, not to ${$ref}`);
  }
}

function explained(what: string, check: () => unknown): void {
  try {
    check();
  } catch (error) {
    throw new Error(`${what}: ${error instanceof Error ? error.message : error}`, { cause: error });
  }
}
