import type { Match, Result } from '../contract/types';
import { at } from '../engine/at';
import { placesFrom } from '../engine/places';
import { hasEnded } from './record';
import type { Views } from './views';

// What an earlier release wrote as JSON lacks the fields that were added since. They are filled in as it is read.

/** Its game could name only a winner, so the places follow from the outcomes. */
export function withPlaces(result: Result): Result {
  if (result.seats.some((seat) => 'place' in seat)) return result;
  const places = placesFrom(result.seats.map(({ outcome }) => outcome));
  return { ...result, seats: result.seats.map((seat, index) => ({ ...seat, place: at(places, index) })) };
}

/**
 * An answer that was kept for repeats of its request. It may be a match, hold one, or be something else. Its picture
 * is missing too once a player has been renamed.
 */
export function upToDate<Answer>(answer: Answer, views: Views): Answer {
  if (isMatch(answer)) return { ...answer, ...views.redrawn(withNewFields(answer)) };
  const { match }: { match?: unknown } = Object(answer);
  return isMatch(match) ? { ...answer, match: upToDate(match, views) } : answer;
}

/** Only a chosen seed is shown before the end. After it, an old answer cannot tell. */
function withNewFields(kept: Match): Match {
  const { noShow = null, seedChosen = kept.fairness.seed !== null && !hasEnded(kept) }: Partial<Match> = kept;
  return { ...kept, noShow, seedChosen, result: kept.result && withPlaces(kept.result) };
}

function isMatch(value: unknown): value is Match {
  return typeof value === 'object' && value !== null && 'legalMoves' in value;
}
