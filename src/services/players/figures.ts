import type { Figures } from '../../contract/types';
import { toHundredths } from '../../engine/prose';
import { isProvisional, type Standing } from '../../ratings/standings';

export function figuresOf(standing: Standing): Figures {
  const { rating, deviation, played, wins, losses, draws } = standing;
  const shown = { rating: toHundredths(rating), deviation: toHundredths(deviation) };
  return { ...shown, provisional: isProvisional(standing), played, wins, losses, draws };
}
