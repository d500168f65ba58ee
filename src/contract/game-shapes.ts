import type { AnyMove, Game } from '../engine/game';
import { bounded, isJsonObject, parseJson } from './decoding';
import { invalid, quoted } from './problems';
import { refTo, schemaPrefix } from './spec';
import type { Check, Validator } from './validator';

/** Checks the parts of a request whose shape depends on a game that the request itself does not name. */
export class GameShapes {
  private readonly checks = new Map<string, Check>();

  constructor(private readonly validator: Validator) {}

  /** Reads a move from JSON or from the game's notation. */
  readMove(game: Game, text: string): AnyMove {
    if (isJsonObject(text)) return this.checkMove(game, bounded(parseJson(text, 'body')));
    const move = game.parse(text.trim().toLowerCase());
    if (move) return move;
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
