import { validatorOf } from '../contract/game-validator';
import { template } from '../contract/generated/template';
import { invalid, Refusal } from '../contract/problems';
import { withVisibleNames } from '../contract/request-schemas';
import { refTo } from '../contract/schema';
import { Validator } from '../contract/validator';
import { BOT_NAMES, botChoice, type BotName, isBot, memoryOf } from '../engine/bots';
import type { AnyMove, Ending, Game, GameTypes, SeenMove } from '../engine/game';
import { distinctLabels } from '../engine/labels';
import { pictureOf } from '../engine/picture';
import { listed } from '../engine/prose';
import { keyOf } from '../engine/random';
import {
  type Advance,
  begin,
  type MatchContext,
  play,
  type Position,
  resign,
  scoresOf,
  type Step,
} from '../engine/referee';
import { seenBy } from '../engine/secrecy';
import type { Picture } from '../engine/shapes';
import { type Match, MatchError, type MatchTerms } from './types';

const { Word = {}, Label = {} } = template.components.schemas;
const values = new Validator(withVisibleNames({ Word, Label }));
const checkWord = values.checkOf(refTo('Word'));
const checkLabel = values.checkOf(refTo('Label'));

/** The match that a server starts from the same game, seed, options and seats. Throws a `MatchError` where it would refuse. */
export function startMatch<T extends GameTypes>(game: Game<T>, terms: MatchTerms<T>): Match<T> {
  const context = validated(() => contextOf(game, validatorOf(game).bounded(copyOf(terms))));
  return new RefereedMatch(game, context, begin(context), null);
}

function contextOf(game: Game, { seed, options = {}, seats = game.seats.min }: MatchTerms): MatchContext {
  const { min, max } = game.seats;
  const count = typeof seats === 'number' ? seats : seats.length;
  if (!Number.isInteger(count) || count < min || count > max)
    throw invalid('seats', `must be ${min === max ? min : `from ${min} to ${max}`} in ${game.name}`);
  checkWord(seed, 'seed');
  validatorOf(game).checkOptions(options);

  const wishes = Array.from({ length: count }, (_, seat) =>
    typeof seats === 'number' ? {} : (seats[seat] ?? {}),
  );
  for (const [seat, { label, setup, entropy }] of wishes.entries()) {
    if (label !== undefined) checkLabel(label, `seats[${seat}].label`);
    if (entropy !== undefined) checkWord(entropy, `seats[${seat}].entropy`);
    if (setup) validatorOf(game).checkSetup(setup, `seats[${seat}].setup`);
  }
  const setups = wishes.map(({ setup }) => setup ?? null);
  const clash = game.setups?.clash?.(setups);
  if (clash) throw new MatchError('setup-conflict', clash);
  const terms = {
    options: { ...game.defaultOptions, ...options },
    labels: distinctLabels(wishes.map(({ label }, seat) => label ?? `Player ${seat + 1}`)),
    setups: game.setups?.complete(setups) ?? wishes.map(() => null),
  };
  return {
    game,
    terms,
    key: keyOf(
      seed,
      wishes.map(({ entropy }) => entropy ?? null),
    ),
  };
}

/** The moves so far, latest first. Matches that branch from one position share what came before it. */
interface Past {
  step: Step;
  earlier: Past | null;
}

/** Whatever it hands out is a copy, so nothing that a caller does can change it, or a match that shares its past. */
class RefereedMatch<T extends GameTypes> implements Match<T> {
  readonly turn: number;
  readonly round: number;
  readonly moveCount: number;
  readonly awaiting: readonly number[];
  readonly resigned: readonly number[];
  readonly ending: Ending | null;
  readonly winners: readonly number[];
  readonly places: readonly number[] | null;
  readonly #game: Game<T>;
  readonly #context: MatchContext;
  readonly #position: Position;
  readonly #past: Past | null;

  constructor(game: Game<T>, context: MatchContext, position: Position, past: Past | null) {
    this.#game = game;
    this.#context = context;
    this.#position = position;
    this.#past = past;
    this.turn = position.turn;
    this.round = position.round;
    this.moveCount = position.moveCount;
    this.awaiting = [...position.awaiting];
    this.resigned = [...position.resigned];
    const { ending } = position;
    this.ending = ending && { winner: ending.winner, reason: ending.reason };
    this.winners = [...(ending?.winners ?? [])];
    this.places = ending && [...ending.places];
  }

  get options(): T['options'] {
    return copyOf(this.#context.terms.options);
  }

  get labels(): string[] {
    return [...this.#context.terms.labels];
  }

  get scores(): number[] {
    return [...scoresOf(this.#context, this.#position)];
  }

  legalMoves(seat?: number): T['move'][] {
    const { awaiting, state } = this.#position;
    const mover = seat === undefined ? Math.min(...awaiting) : this.#seat(seat);
    return awaiting.includes(mover) ? copyOf(this.#game.legalMoves(state, mover)) : [];
  }

  play(given: T['move'] | string, seat?: number): Match<T> {
    const validator = validatorOf(this.#context.game);
    const mover = this.#mover(seat);
    const move: AnyMove = validated(() =>
      typeof given === 'string'
        ? validator.readMove(given)
        : validator.checkMove(validator.bounded(copyOf(given))),
    );
    const played = play(this.#context, this.#position, mover, move, 'player');
    if ('reason' in played) throw new MatchError('illegal-move', played.detail, played.reason);
    return this.#after(played);
  }

  resign(seat: number): Match<T> {
    this.#requireActive();
    if (this.#position.resigned.includes(this.#seat(seat)))
      throw new MatchError('match-not-active', 'This seat has resigned already. The others play on.');
    return this.#after(resign(this.#context, this.#position, seat, 'player'));
  }

  view(viewer: number | null): T['view'] {
    const { state, ending } = this.#position;
    return copyOf(this.#game.view(state, this.#viewer(viewer), ending !== null));
  }

  picture(viewer: number | null): Picture | null {
    const { options, labels } = this;
    const { ending } = this.#position;
    const scene = { options, labels, viewer, view: this.view(viewer), ending, over: ending !== null };
    return pictureOf(this.#context.game, scene, viewer === null ? [] : this.legalMoves(viewer));
  }

  history(viewer: number | null): SeenMove<T>[] {
    const { turn, ending } = this.#position;
    const vantage = { viewer: this.#viewer(viewer), turn, ended: ending !== null };
    const moves = this.#latest(Infinity).map((step) => seenBy(step, vantage));
    return copyOf(moves) as SeenMove<T>[]; // The referee forgets the game's types, but passes on only its values.
  }

  botMove(bot: BotName, seat?: number): T['move'] {
    if (!isBot(bot)) throw new MatchError('invalid-request', `bot must be ${listed(BOT_NAMES, 'or')}.`);
    const steps = this.#latest(memoryOf(this.#context.game, bot));
    return copyOf(botChoice(this.#context, this.#position, this.#mover(seat), bot, steps));
  }

  #after({ position, step }: Advance): Match<T> {
    return new RefereedMatch(this.#game, this.#context, position, { step, earlier: this.#past });
  }

  #latest(count: number): Step[] {
    const steps: Step[] = [];
    for (let past = this.#past; past && steps.length < count; past = past.earlier) steps.push(past.step);
    return steps.reverse();
  }

  #seat(seat: number): number {
    const { length } = this.#context.terms.labels;
    if (Number.isInteger(seat) && seat >= 0 && seat < length) return seat;
    throw new MatchError('invalid-request', `seat must be an integer from 0 to ${length - 1}.`);
  }

  #viewer(viewer: number | null): number | null {
    return viewer === null ? null : this.#seat(viewer);
  }

  #mover(seat: number | undefined): number {
    this.#requireActive();
    const { awaiting } = this.#position;
    if (seat === undefined) return Math.min(...awaiting);
    if (awaiting.includes(this.#seat(seat))) return seat;
    throw new MatchError('not-your-turn', `The match is waiting for seat ${listed(awaiting.map(String))}.`);
  }

  #requireActive(): void {
    if (this.#position.ending) throw new MatchError('match-not-active', 'The match is over.');
  }
}

/** As it would be sent over HTTP. */
function copyOf<Value>(value: Value): Value {
  return JSON.parse(JSON.stringify(value ?? null));
}

/** The server's own error class stays out of the library's surface. */
function validated<Value>(check: () => Value): Value {
  try {
    return check();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw new MatchError(
      'invalid-request',
      error.message.replace(/^body /, 'move ').replace(/POST \S+resign/, 'call resign'),
    );
  }
}
