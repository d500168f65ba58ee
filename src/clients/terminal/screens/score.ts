import { labelOf, type Schemas } from '../shapes';
import type { Started } from './screen';

export function scoreLine(match: Started<Schemas['PseudoWarMatch' | 'RockPaperScissorsMatch']>): string {
  const { scores, ties } = match.view;
  return `Score: ${scores.map((score, seat) => `${labelOf(match, seat)} ${score}`).join(', ')}, tied ${ties}`;
}
