import type { AnyMove, Game } from '../engine/game';
import { RESIGN } from '../engine/referee';
import { bounded, isJsonObject, parseJson } from './decoding';
import { invalid, quoted } from './problems';
import { refTo, schemaPrefix } from './spec';
import type { Check, Validator } from './validator';

const NOT_A_MOVE = 'must be a move of the game; to resign, POST /v1/matches/{id}/resign';

/** Checks the parts of a request whose shape depends on a game that the request itself does not name. */
export class GameShapes {
  private readonly checks = new Map<string, Check>();

  constructor(private readonly validator: Validator) {}

  /** Reads a move from JSON or from the game's notation. */
  readMove(game: Game, text: string): AnyMove {
    if (isJsonObject(text)) {
      const value = bounded(parseJson(text, 'body'));
      if (Reflect.get(Object(value), 'type') === RESIGN.type) throw invalid('type', NOT_A_MOVE);
      return this.checkMove(game, value);
    }
    const notation = text.trim().toLowerCase();
    const move = game.parse(notation);
    if (move) return move;
    if (notation === RESIGN.type) throw invalid('body', NOT_A_MOVE);
    const accepted = game.notation.replace(/\s+/g, ' ').replace(/\.$/, '');
    throw invalid(
      'body',
      `must be a move of ${game.name}, as JSON or in notation, not ${quoted(text)}. ${accepted}`,
    );
  }

  checkMove(game: Game, value: unknown): AnyMove {
    this.checkOf(game, 'Move')(value, 'body');
    const move = value as AnyMove; // The schema has just vouched for it.
    const error = game.checkMove?.(move);
    if (error) throw invalid(error.field, error.message);
    return move;
  }

  checkOptions(game: Game, options: object): void {
    this.checkOf(game, 'OptionsInput')(options, 'options', ['options']);
  }

  /** `field` is where the setup sits in the request. */
  checkSetup(game: Game, setup: object, field: string): void {
    this.checkOf(game, 'Setup')(setup, field, [field]);
    const error = game.setups?.check(setup);
    if (error) throw invalid(`${field}.${error.field}`, error.message);
  }

  private checkOf(game: Game, part: string): Check {
    const key = `${game.id} ${part}`;
    const check = this.checks.get(key) ?? this.validator.checkOf(refTo(schemaPrefix(game.id) + part));
    this.checks.set(key, check);
    return check;
  }
}
