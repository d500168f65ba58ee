import type { FieldError } from '../engine/shapes';
import type { Problem } from './types';

/** The one table from codes to statuses. */
export const PROBLEMS = {
  'invalid-request': { status: 400, title: 'The request is not valid' },
  unauthenticated: { status: 401, title: 'A valid token is needed' },
  forbidden: { status: 403, title: 'You are not allowed to do this' },
  'not-found': { status: 404, title: 'It was not found' },
  'method-not-allowed': { status: 405, title: 'This route does not take that method' },
  'name-taken': { status: 409, title: 'The name is taken' },
  'no-open-seat': { status: 409, title: 'No seat is open' },
  'already-seated': { status: 409, title: 'You are seated already' },
  'options-mismatch': { status: 409, title: 'The match has other options' },
  'setup-conflict': { status: 409, title: 'The setup does not fit this match' },
  'match-not-active': { status: 409, title: 'The match is not in play' },
  'match-started': { status: 409, title: 'The match has started' },
  'too-few-players': { status: 409, title: 'Too few seats are taken' },
  'match-not-ended': { status: 409, title: 'The match has not been played to an end' },
  'not-your-turn': { status: 409, title: 'It is not your turn' },
  'stale-turn': { status: 409, title: 'The match is at another turn' },
  'too-many-matches': { status: 409, title: 'You have too many unfinished matches' },
  'tournament-not-open': { status: 409, title: 'The tournament has started' },
  'tournament-not-started': { status: 409, title: 'The tournament has not started' },
  'tournament-ended': { status: 409, title: 'The tournament has ended' },
  'tournament-full': { status: 409, title: 'The tournament is full' },
  'already-entered': { status: 409, title: 'You have entered already' },
  'not-entered': { status: 409, title: 'That player is not in the tournament' },
  'too-few-entrants': { status: 409, title: 'The tournament needs more entrants' },
  'too-many-tournaments': { status: 409, title: 'You have too many unfinished tournaments' },
  'too-large': { status: 413, title: 'The request is too large' },
  'illegal-move': { status: 422, title: 'The rules forbid this move' },
  'idempotency-key-reused': { status: 422, title: 'The key was used for another request' },
  'not-supported': { status: 422, title: 'The game does not support this' },
  'rate-limited': { status: 429, title: 'Too many requests' },
  'internal-error': { status: 500, title: 'The server has a bug' },
  unavailable: { status: 503, title: 'The server cannot do this now' },
} as const;

export type ProblemCode = keyof typeof PROBLEMS;

interface Particulars {
  errors?: FieldError[];
  reason?: string;
  /** Seconds. */
  retryAfter?: number;
}

/** An expected "no", with a stable code. The message says what to do instead. */
export class Refusal extends Error {
  constructor(
    readonly code: ProblemCode,
    detail: string,
    readonly particulars: Particulars = {},
  ) {
    super(detail);
  }

  toProblem(): Problem {
    const { code, message: detail } = this;
    const { errors, reason } = this.particulars;
    const { status, title } = PROBLEMS[code];
    return { type: `urn:parlor:problem:${code}`, title, status, detail, code, errors, reason };
  }
}

/** Stops a command. The message is one line for the operator. */
export class SetupError extends Error {}

export function invalidFields(errors: FieldError[]): Refusal {
  const detail = errors.map(({ field, message }) => `${field} ${message}.`).join(' ');
  return new Refusal('invalid-request', detail, { errors });
}

/** `message` continues a sentence that starts with the field: `must be …`. */
export function invalid(field: string, message: string): Refusal {
  return invalidFields([{ field, message }]);
}

/** `retryAfter` is in seconds. */
export function unavailable(detail: string, retryAfter = 1): Refusal {
  return new Refusal('unavailable', detail, { retryAfter });
}

/** A caller's text, made short and inert, for use inside a message that may reach a terminal. */
export function excerpt(text: string): string {
  const characters = [...text.slice(0, 200)];
  const short = characters.length > 60 ? `${characters.slice(0, 60).join('')}…` : text;
  return short.replace(/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu, '\uFFFD');
}

export function quoted(text: string): string {
  return `"${excerpt(text)}"`;
}
