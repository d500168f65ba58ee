import type { MatchSummary, Schemas } from '../api/types';
import { capitalized, duration, fieldsOf } from '../words';

export const ON_TIMEOUT: Record<Schemas['Clock']['onTimeout'], string> = {
  warn: 'a warning',
  move: 'a random move',
  forfeit: 'a forfeit',
};

/** `Rated · Level basic · 30 s a turn, then a forfeit`. */
export function termsOf({ rated, options, clock, tag }: MatchSummary): string {
  const limit =
    clock && `${duration(clock.seconds)} a turn, then ${ON_TIMEOUT[clock.onTimeout] ?? clock.onTimeout}`;
  const choices = fieldsOf(options).map((option) => capitalized(option.replace(' ', ': ')));
  return [rated ? 'Rated' : 'Practice', ...choices, limit, tag && `Tag: ${tag}`].filter(Boolean).join(' · ');
}
