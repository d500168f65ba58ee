import { at } from '../../engine/at';
import type { Sight } from '../../engine/game';
import { colorOf, DECK, matches } from './cards';
import type {
  UnoExpressCard as Card,
  UnoExpressColor as Color,
  UnoExpressTypes,
  UnoExpressView,
} from './types';

/** A card that was drawn and kept probably did not match, but a seat is free to keep one that did. */
const KEPT_ALTHOUGH_PLAYABLE = 0.4;

/** What a card must match. */
export interface Lead {
  top: Card;
  color: Color;
}

/** A time when a hidden card was not played, and how likely that was if it matched. */
interface Miss extends Lead {
  likelihood: number;
}

/** The cards that are neither in the viewer's hand nor among the discards. */
export function unseenCards({ hand, discards }: UnoExpressView): Card[] {
  const unseen = [...DECK];
  for (const card of [...(hand ?? []), ...discards]) unseen.splice(unseen.indexOf(card), 1);
  return unseen;
}

/** For each card in another seat's hand, the chance of its being each of the unseen cards. */
export function guessHand(sight: Sight<UnoExpressTypes>, seat: number, unseen: readonly Card[]): number[][] {
  return missesOf(sight, seat).map((misses) => {
    const weights = unseen.map((card) => likelihoodOf(card, misses));
    const total = weights.reduce((sum, weight) => sum + weight, 0);
    // Which of its cards a seat played is a guess, and a wrong one can leave a card with nothing to be.
    return weights.map((weight) => (total > 0 ? weight / total : 1 / unseen.length));
  });
}

function likelihoodOf(card: Card, misses: readonly Miss[]): number {
  return misses.reduce(
    (all, { top, color, likelihood }) => (matches(card, top, color) ? all * likelihood : all),
    1,
  );
}

/** Follows each card of a hand through the remembered moves. A seat may draw only when none of them matches. */
function missesOf({ view, history }: Sight<UnoExpressTypes>, seat: number): Miss[][] {
  const events = history.flatMap((move) => move.events);
  let size = at(view.handSizes, seat);
  let plays = 0;
  for (const event of events) {
    if (event.type === 'card-played') plays++;
    if (event.type === 'card-played' && event.seat === seat) size++;
    if (event.type === 'cards-drawn' && event.seat === seat) size -= event.count;
  }

  let lead = leadOf(view.discards[view.discards.length - 1 - plays]);
  const hand = Array.from({ length: size }, (): Miss[] => []);
  for (const event of events) {
    if (event.type === 'card-played') {
      if (event.seat === seat) hand.splice(likeliestPlace(event.card, hand), 1);
      lead = { top: event.card, color: event.color };
    } else if (event.type === 'cards-drawn' && event.seat === seat) {
      if (lead && event.cause === 'no-playable-card') {
        for (const misses of hand) misses.push({ ...lead, likelihood: 0 });
      }
      for (let drawn = 0; drawn < event.count; drawn++) hand.push([]);
    } else if (event.type === 'turn-passed' && event.seat === seat && lead) {
      hand.at(-1)?.push({ ...lead, likelihood: KEPT_ALTHOUGH_PLAYABLE });
    }
  }
  return hand;
}

/** `null` if the card has been shuffled away, or is a wild, whose colour the discards do not show. */
function leadOf(top: Card | undefined): Lead | null {
  const color = top && colorOf(top);
  return color ? { top, color } : null;
}

function likeliestPlace(card: Card, hand: readonly Miss[][]): number {
  const likelihoods = hand.map((misses) => likelihoodOf(card, misses));
  return likelihoods.indexOf(Math.max(...likelihoods));
}
