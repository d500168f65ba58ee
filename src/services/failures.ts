import { Refusal } from '../contract/problems';
import { Conflict, isOutage, TooManyMatches } from '../store/failures';
import { MOST_UNFINISHED_MATCHES } from '../store/match-writes';

export function unavailable(detail: string, retryAfter = 1): Refusal {
  return new Refusal('unavailable', detail, { retryAfter });
}

/** What to tell the caller about a failure, or `null` if it is a bug. */
export function refusalOf(error: unknown): Refusal | null {
  if (error instanceof Refusal) return error;
  if (error instanceof TooManyMatches) {
    const detail = `You have ${MOST_UNFINISHED_MATCHES} unfinished matches. Finish or resign one first.`;
    return new Refusal('too-many-matches', detail);
  }
  if (error instanceof Conflict) return unavailable('Other requests kept getting there first. Try again.');
  if (isOutage(error)) {
    return unavailable(
      'The database cannot take this just now. Try again; an Idempotency-Key makes that safe.',
    );
  }
  return null;
}
