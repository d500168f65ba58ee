import { choiceOf, optionsOf, worded } from '../../sdk/options';
import type { MatchSummary } from '../../sdk/types';
import { humanized, timeoutText } from '../../sdk/wording';
import { gameInfo } from '../api/catalog';
import { duration } from '../words';

/** `Rated · Level: Basic · 30 s a turn, then a forfeit`. */
export function termsOf({
  game,
  rated,
  options,
  clock,
  tag,
}: Pick<MatchSummary, 'game' | 'rated' | 'options' | 'clock' | 'tag'>): string {
  const limit = clock && `${duration(clock.seconds)} a turn, then ${timeoutText(clock)}`;
  const info = gameInfo(game);
  const described = info ? optionsOf(info) : [];
  const choices = Object.entries(options).map(([name, value]: [string, unknown]) => {
    const option = described.find((one) => one.name === name);
    const choice = option?.kind === 'choice' ? choiceOf(option.choices, value) : undefined;
    const words = choice?.label ?? (typeof value === 'string' && value ? value : worded(value));
    return `${option?.label ?? humanized(name)}: ${words}`;
  });
  return [rated ? 'Rated' : 'Practice', ...choices, limit, tag && `Tag: ${tag}`].filter(Boolean).join(' · ');
}
