import { exactValidatorOf } from '../contract/game-validator';
import { at } from '../engine/at';
import type { AnyMove, Game } from '../engine/game';
import type { Random } from '../engine/random';
import type { Advance } from '../engine/referee';
import { fits, mustFit, Violation } from './failure';
import { canonical, isNested, kindOf, leavesIn, partsIn, replaced, throughJson, valueAt } from './json';
import { attempt, type Playout, suppose } from './playout';
import { Sampler } from './samples';
import { checkEvents } from './shown';

/** How many moves of each origin are tried at one position. */
const TRIED = { listed: 12, known: 16, mutated: 8 };
const SCHEMA_SAMPLES = 600;
const MOST_KNOWN = 2000;
/** Text that no game should choke on. The names are those that every object inherits. */
const STRANGE_NOTATION = [
  '',
  'resign',
  'constructor',
  '__proto__',
  'a1 b2',
  'r3 r3 r3',
  'é',
  '-1',
  '0',
  '1e99',
];

/** Holds `play` to `legalMoves`, in both directions. It learns moves as it goes, to try them where they do not belong. */
export class MoveCheck {
  private readonly wellFormed = new Map<string, boolean>();
  private readonly listedBefore = new Set<string>();
  private readonly known: AnyMove[] = [];
  /** The values that listed moves have had, by field. */
  private readonly values = new Map<string, Set<unknown>>();
  private readonly sampled: AnyMove[];

  constructor(
    private readonly game: Game,
    random: Random,
  ) {
    for (const typed of STRANGE_NOTATION) this.checkReadable(typed);
    const sampler = new Sampler(game.schemas.move);
    const samples = Array.from({ length: SCHEMA_SAMPLES }, () => sampler.sample(random));
    const distinct = new Map(samples.map((sample) => [canonical(sample), sample]));
    this.sampled = [...distinct.values()].filter((sample) => this.isMove(sample));
  }

  check(playout: Playout, seat: number, random: Random): void {
    const listed = legalMovesOf(playout, seat);
    for (const move of some(listed, TRIED.listed, random)) {
      this.learn(move);
      checkEvents(playout, playListed(playout, seat, move).step);
    }
    const keys = new Set(listed.map(canonical));
    const candidates = [
      ...some(this.known, TRIED.known, random),
      ...some(this.sampled, TRIED.known, random),
      ...Array.from({ length: TRIED.mutated }, () => this.mutated(random.pick(listed), random)),
    ];
    for (const move of candidates) {
      const key = canonical(move);
      if (!keys.has(key) && this.isMove(move, key)) checkRefused(playout, seat, move, listed);
      keys.add(key);
    }
  }

  /** Checks the form and the notation of a listed move, the first time that it is seen. */
  learn(move: AnyMove): void {
    const key = canonical(move);
    if (this.listedBefore.has(key)) return;
    this.listedBefore.add(key);
    const posted = throughJson(move);
    const validator = exactValidatorOf(this.game);
    mustFit(`the legal move ${JSON.stringify(move)}`, () => validator.checkMove(validator.bounded(posted)));
    this.checkNotation(posted);
    if (this.known.length < MOST_KNOWN) this.known.push(posted);
    for (const { path, value } of leavesIn(posted))
      this.values.set(kindOf(path), (this.values.get(kindOf(path)) ?? new Set()).add(value));
  }

  private checkNotation(move: AnyMove): void {
    if (!this.game.format) return;
    const typed = this.game.format(move);
    const read = typeof typed === 'string' ? this.game.parse(typed.trim().toLowerCase()) : null;
    if (canonical(read) === canonical(move)) return;
    const [given, written, back] = [move, typed, read].map((value) => JSON.stringify(value));
    throw new Violation('notation', `${given} is written as ${written}, which is read as ${back}.`);
  }

  private checkReadable(typed: string): void {
    const read: unknown = this.game.parse(typed);
    if (typeof read === 'function')
      throw new Violation('interface', `parse("${typed}") returned a function, and not a move or null.`);
  }

  private isMove(value: unknown, key = canonical(value)): value is AnyMove {
    const answer = this.wellFormed.get(key) ?? fits(() => exactValidatorOf(this.game).checkMove(value));
    this.wellFormed.set(key, answer);
    return answer;
  }

  /** A near miss: one part is off by a little, is another move's, or is missing. */
  private mutated(move: AnyMove, random: Random): unknown {
    const parts = partsIn(throughJson(move)).slice(1);
    if (parts.length === 0) return move;
    const { path, value } = random.pick(parts);
    const others = [undefined, ...some([...(this.values.get(kindOf(path)) ?? [])], 3, random)];
    if (typeof value === 'number') others.push(value - 1, value + 1, value + 2, 0, -1, value + 100);
    if (typeof value === 'boolean') others.push(!value);
    if (Array.isArray(value))
      others.push([], value.slice(1), value.toReversed(), [...value, ...value.slice(-1)]);
    return throughJson(replaced(move, path, others[random.below(others.length)]));
  }
}

export function legalMovesOf(playout: Playout, seat: number): AnyMove[] {
  const listed = playout.legalMoves(seat);
  if (!Array.isArray(listed) || !listed.every(isNested))
    throw new Violation('interface', 'legalMoves must return a list of moves.');
  if (listed.length === 0) throw new Violation('ends', `Seat ${seat} is awaited, but has no legal move.`);
  return listed;
}

export function playListed({ context, position }: Playout, seat: number, move: AnyMove): Advance {
  const played = attempt(context, position, { seat, move });
  if (!('reason' in played)) return played;
  const listed = `legalMoves lists ${JSON.stringify(move)} for seat ${seat}`;
  throw new Violation('accepts-listed', `${listed}, but play refuses it as ${played.reason}.`);
}

function checkRefused(playout: Playout, seat: number, move: AnyMove, listed: readonly AnyMove[]): void {
  const tried = `${JSON.stringify(move)} from seat ${seat}`;
  let played;
  try {
    played = attempt(playout.context, playout.position, { seat, move });
  } catch (error) {
    if (error instanceof Violation && error.rule !== 'plain-state') throw error;
    const cause: unknown = Reflect.get(Object(error), 'cause') ?? Reflect.get(Object(error), 'message');
    throw new Violation(
      'refuses-unlisted',
      `${tried} fits the schema and is not listed, but is not refused: ${cause}`,
    );
  }
  if ('reason' in played) {
    if ([played.reason, played.detail].every((text) => typeof text === 'string' && text !== '')) return;
    throw new Violation('refuses-unlisted', `${tried} is refused without both a reason and a detail.`);
  }
  if (!listed.some((other) => isSpellingOf(playout, played, other)))
    throw new Violation('refuses-unlisted', `play accepts ${tried}, which legalMoves does not list.`);
}

/**
 * Whether an accepted move is a listed one in other words: it has fields more or fewer, or a list in another
 * order, and has the same effect. A value that is merely clamped to a legal one is no such thing.
 */
function isSpellingOf({ context, position }: Playout, played: Advance, listed: AnyMove): boolean {
  const { seat, move } = played.step;
  // A schema that takes any string for `type` has left it without a meaning.
  const shared = Object.keys(move).filter((key) => key in listed && key !== 'type');
  const agree = (form: (value: unknown) => string): boolean =>
    shared.every((key) => form(valueAt(move, [key])) === form(valueAt(listed, [key])));
  const reordered = !agree(canonical);
  if (reordered && !agree(unordered)) return false;
  if (move.type !== listed.type && JSON.stringify(context.game.schemas.move).includes(`"${listed.type}"`))
    return false;

  const expected = suppose(context, position, { seat, move: listed });
  const form = reordered ? unordered : canonical;
  // The state may hold the move itself.
  const effect = form(played.position.state).replaceAll(form(move), () => form(listed));
  return expected !== null && effect === form(expected.position.state);
}

function unordered(value: unknown): string {
  return JSON.stringify(JSON.parse(canonical(value)), (_, part: unknown) =>
    Array.isArray(part) ? part.toSorted((one, other) => (unordered(one) < unordered(other) ? -1 : 1)) : part,
  );
}

/** All of a short list; of a long one its two ends, where mistakes gather, and others at random. */
function some<T>(items: readonly T[], count: number, random: Random): readonly T[] {
  if (items.length <= count) return items;
  const middle = Array.from({ length: count - 2 }, () => random.pick(items));
  return [at(items, 0), at(items, items.length - 1), ...middle];
}
