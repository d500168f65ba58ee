import { Match } from './match';

export const cards = (written) => written.split(' ').filter(Boolean);

/** Seat 0 is to move, on a red 5 unless said otherwise. */
export function table(hands, { drawPile = 'B7 B8 B9', discards = 'R5', ...fields } = {}) {
  return new Match('uno-express', { seats: hands.length }).arrange({
    hands: hands.map(cards),
    drawPile: cards(drawPile),
    discards: cards(discards),
    color: 'red',
    ...fields,
  });
}
