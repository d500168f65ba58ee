import { Refusal } from '../contract/problems';
import type { AnyMove } from '../engine/game';
import { GameFault, MOST_MOVES } from '../engine/referee';

/** What every game must do. docs/reference/game-interface.md says how each is tested. */
export const RULES = {
  'keeps-arguments': 'no function may change its arguments',
  repeatable: 'all chance must come from `random`',
  'plain-state': 'the state must be plain JSON',
  'accepts-listed': 'every listed legal move must be accepted',
  'refuses-unlisted': 'a move that is not listed must be refused, with a reason',
  ends: `every match must end, within ${MOST_MOVES} moves`,
  'fits-schemas': 'every view, move, event and setup must fit its schema',
  'keeps-secrets': 'nobody may see what is hidden from them',
  'legal-bots': 'a bot must choose a legal move',
  notation: '`parse` must read what `format` writes',
  renders: 'every text and picture must be valid',
  interface: 'every function must return what `Game` says, and not throw',
} as const;

export type Rule = keyof typeof RULES;

/** Thrown at the first broken rule. */
export class Violation extends Error {
  constructor(
    readonly rule: Rule,
    detail: string,
  ) {
    super(detail);
  }
}

/** What a match is started from. */
export interface CheckedMatch {
  seed: string;
  options: object;
  /** By seat, as a request would give them. */
  setups: (object | null)[];
}

export interface SeatMove {
  seat: number;
  move: AnyMove;
}

/** All that it takes to reach a position again. */
export interface Trail extends CheckedMatch {
  moves: SeatMove[];
}

export interface Failure {
  rule: Rule;
  detail: string;
  /** `null` if it took no match to show. */
  trail: Trail | null;
}

/** Runs one of the validator's checks on a value that the game made. */
export function mustFit(what: string, check: () => unknown): void {
  try {
    check();
  } catch (error) {
    throw error instanceof Refusal ? new Violation('fits-schemas', `In ${what}, ${error.message}`) : error;
  }
}

/** Whether one of the validator's checks passes. */
export function fits(check: () => unknown): boolean {
  try {
    check();
    return true;
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}

/** Any other error comes of reading what the game returned, such as a list that is none. */
export function failureOf(error: unknown, trail: Trail | null): Failure {
  if (error instanceof Violation) return { rule: error.rule, detail: error.message, trail };
  const cause = error instanceof GameFault ? error.cause : error;
  const stack = String(Reflect.get(Object(cause), 'stack') ?? cause ?? '').split('\n');
  const lines = [error instanceof GameFault ? error.message : '', ...stack.slice(0, 3)];
  return { rule: 'interface', detail: lines.filter(Boolean).join('\n'), trail };
}

/** The moves of a match that never ends would fill many screens. */
const MOST_SHOWN = 300;

export function failureText({ rule, detail, trail }: Failure): string {
  const lines = [`Broken rule (${rule}): ${RULES[rule]}.`, detail];
  if (!trail) return lines.join('\n');
  const { seed, options, setups, moves } = trail;
  const shown = moves.slice(0, rule === 'ends' && moves.length > MOST_SHOWN ? 20 : undefined);
  return [
    ...lines,
    `Seed: ${seed}`,
    `Options: ${JSON.stringify(options)}`,
    `Seats: ${setups.length}`,
    ...(setups.some(Boolean) ? [`Setups: ${JSON.stringify(setups)}`] : []),
    moves.length > 0 ? 'Moves:' : 'Moves: none yet',
    ...shown.map(({ seat, move }, index) => `  ${index + 1}. seat ${seat} ${JSON.stringify(move)}`),
    ...(shown.length < moves.length ? [`  and ${moves.length - shown.length} more`] : []),
  ].join('\n');
}
