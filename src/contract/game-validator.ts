import type { AnyMove, Game } from '../engine/game';
import { RESIGN } from '../engine/referee';
import { isJsonObject, notationIn, parseJson } from './decoding';
import { addGameSchemas, type Part, PARTS, REQUEST_PARTS } from './game-schemas';
import { template } from './generated/template';
import { nullAsLeftOut, respelt } from './mending';
import { invalid, quoted } from './problems';
import { withVisibleNames } from './request-schemas';
import { reachableFrom, refTo } from './schema';
import { type Check, Validator } from './validator';

const NOT_A_MOVE = 'must be a move of the game; to resign, POST /v1/matches/{id}/resign';
const PREFIX = 'Own';

/** For what a caller sends: a choice may be in any letter case, and a name must not be blank. */
export const validatorOf = onePerGame((game) => new GameValidator(game, true));

/** For what the game itself has made, or a transcript holds. */
export const exactValidatorOf = onePerGame((game) => new GameValidator(game, false));

/** Each rules version is a `Game` of its own, and so has its own. */
function onePerGame(make: (game: Game) => GameValidator): (game: Game) => GameValidator {
  const validators = new WeakMap<Game, GameValidator>();
  return (game) => {
    const validator = validators.get(game) ?? make(game);
    validators.set(game, validator);
    return validator;
  };
}

/**
 * Checks values against one game's schemas. Each check throws `invalid-request`, and names the fields at fault. From
 * a move, options or a setup, it deletes each `null` that stands for a field left out.
 */
class GameValidator {
  private readonly validator: Validator;
  private readonly checks = new Map<Part, Check>();

  constructor(
    private readonly game: Game,
    private readonly forCallers: boolean,
  ) {
    const all = { ...template.components.schemas };
    addGameSchemas(game, all, PREFIX);
    const used = reachableFrom(
      PARTS.map((part) => refTo(PREFIX + part)),
      all,
    );
    const schemas = Object.fromEntries([...used].map((name) => [name, all[name] ?? {}]));
    this.validator = new Validator(forCallers ? withVisibleNames(schemas) : schemas);
  }

  /** Refuses a value that is far larger than any that the game's schemas ask for. */
  bounded<T>(value: T): T {
    return this.validator.bounded(value);
  }

  /** Throws if any of the schemas cannot be used. */
  compile(): void {
    for (const part of PARTS) this.validator.compile(refTo(PREFIX + part));
  }

  /** Reads a move from JSON or from the game's notation. */
  readMove(text: string): AnyMove {
    if (isJsonObject(text)) return this.checkMove(this.bounded(parseJson(text, 'body')));
    const notation = notationIn(text);
    const move = this.game.parse(notation);
    // As it would have been posted: a careless `parse` may hold NaN or undefined.
    if (move) return this.checkMove(this.bounded(JSON.parse(JSON.stringify(move))));
    if (notation === RESIGN.type) throw invalid('body', NOT_A_MOVE);
    const accepted = this.game.notation.replace(/\s+/g, ' ').replace(/\.$/, '');
    throw invalid(
      'body',
      `must be a move of ${this.game.name}, as JSON or in notation, not ${quoted(text)}. ${accepted}`,
    );
  }

  checkMove(value: unknown): AnyMove {
    const type: unknown = Reflect.get(Object(value), 'type');
    if (type === RESIGN.type) throw invalid('type', NOT_A_MOVE);
    this.checkOf('Move')(value, 'body');
    if (typeof type !== 'string') throw invalid('type', 'is required, and must be a string');
    const move = value as AnyMove; // The schema has just vouched for it.
    const error = this.game.checkMove?.(move);
    if (error) throw invalid(error.field, error.message);
    return move;
  }

  /** Any may be left out. */
  checkOptions(options: object): void {
    this.checkOf('OptionsInput')(options, 'options', ['options']);
  }

  /** The game's own, in which a `null` is a value. */
  checkDefaultOptions(): void {
    this.validator.checkOf(refTo(`${PREFIX}OptionsInput`))(this.game.defaultOptions, 'options', ['options']);
  }

  /** `field` is where the setup sits in the request. */
  checkSetup(setup: object, field: string): void {
    this.checkOf('Setup')(setup, field, [field]);
    const error = this.game.setups?.check(setup);
    if (error) throw invalid(`${field}.${error.field}`, error.message);
  }

  checkView(view: unknown): void {
    this.checkOf('View')(view, 'view', ['view']);
  }

  /** An event as a viewer sees it, so without its `secret`. */
  checkEvent(event: unknown): void {
    this.checkOf('StoredEvent')(event, 'event', ['event']);
  }

  private checkOf(part: Part): Check {
    const known = this.checks.get(part);
    if (known) return known;
    const mends = this.forCallers ? [nullAsLeftOut, respelt] : [nullAsLeftOut];
    const check = this.validator.checkOf(refTo(PREFIX + part), REQUEST_PARTS.includes(part) ? mends : []);
    this.checks.set(part, check);
    return check;
  }
}
