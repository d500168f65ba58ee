import { at } from '../../engine/at';
import type { SeenMove, Sight } from '../../engine/game';
import { DECK } from './cards';
import { isWild, type Marks, marksOf, marksOfLead } from './marks';
import type { UnoExpressCard as Card, UnoExpressTypes, UnoExpressView } from './types';

/** For one hidden card, the chance of its being each card of some list. */
export type Chances = number[];

/** How likely a seat is to act as it did while holding a card that matches, against holding one that does not. */
interface Likelihood {
  colored: number;
  wild: number;
}

/** A seat may draw only when none of its cards matches. */
const DREW: Likelihood = { colored: 0, wild: 0 };
/** A card that was drawn and kept probably did not match, but a seat is free to keep one that did. */
const KEPT: Likelihood = { colored: 0.45, wild: 0.25 };
/** The more cards that a seat could have played, the less likely it was to choose the one that it did. */
const PLAYED_ANOTHER: Likelihood = { colored: 0.65, wild: 0.4 };

/** The cards that are neither in the viewer's hand nor among the discards. */
export function unseenCards({ hand, discards }: UnoExpressView): Card[] {
  const unseen = [...DECK];
  for (const card of [...(hand ?? []), ...discards]) unseen.splice(unseen.indexOf(card), 1);
  return unseen;
}

/**
 * For each card in another seat's hand, oldest first, the chance of its being each of the unseen cards. It
 * follows the hand through the remembered moves.
 */
export function guessHand(
  { view, history }: Sight<UnoExpressTypes>,
  seat: number,
  unseen: readonly Card[],
): Chances[] {
  const events: SeenMove<UnoExpressTypes>['events'][number][] = [];
  for (const move of history) events.push(...move.events);
  const plays = events.filter((event) => event.type === 'card-played');
  // The seat once held the cards that it has played since. They come last, and are dropped as they are played.
  const played = plays.filter((play) => play.seat === seat).map((play) => play.card);
  const possible = [...unseen, ...played.reverse()].map(marksOf);
  let size = at(view.handSizes, seat) + played.length;
  for (const event of events) if (event.type === 'cards-drawn' && event.seat === seat) size -= event.count;

  let lead = leadOf(view.discards[view.discards.length - 1 - plays.length]);
  const hand = unknownCards(size, possible.length);
  for (const event of events) {
    if (event.type === 'card-played') {
      if (event.seat === seat) {
        removeLastPossible(hand);
        possible.pop();
        weigh(hand, possible, lead, PLAYED_ANOTHER);
      }
      lead = marksOfLead({ top: event.card, color: event.color });
    } else if (event.type === 'cards-drawn' && event.seat === seat) {
      if (event.cause === 'no-playable-card') weigh(hand, possible, lead, DREW);
      hand.push(...unknownCards(event.count, possible.length));
    } else if (event.type === 'turn-passed' && event.seat === seat) {
      weigh(hand.slice(-1), possible, lead, KEPT);
    }
  }
  return hand;
}

/** Cards of which nothing is known, such as those just drawn. */
export function unknownCards(count: number, possibilities: number): Chances[] {
  const cards: Chances[] = [];
  while (cards.length < count) cards.push(new Array<number>(possibilities).fill(1 / possibilities));
  return cards;
}

/** Bayes' rule, in place, for cards that were not played on this lead. */
function weigh(
  hand: Chances[],
  possible: readonly Marks[],
  lead: Marks,
  { colored, wild }: Likelihood,
): void {
  for (const chances of hand) {
    let total = 0;
    for (let place = 0; place < possible.length; place++) {
      const marks = possible[place] ?? 0;
      if (marks & lead) chances[place] = (chances[place] ?? 0) * (isWild(marks) ? wild : colored);
      total += chances[place] ?? 0;
    }
    // The cards are guessed one by one, and across reshuffles, which can leave one with nothing to be.
    if (total === 0) chances.fill(1 / possible.length);
    else for (let place = 0; place < possible.length; place++) chances[place] = (chances[place] ?? 0) / total;
  }
}

/**
 * Takes the last of the possible cards out of a hand, in place. Which of its cards that was is not known, so each
 * one left becomes a blend: of itself, and of the next by the chance that it or an older one went.
 */
function removeLastPossible(hand: Chances[]): void {
  const odds = hand.map((chances) => chances.pop() ?? 0);
  const total = odds.reduce((sum, each) => sum + each, 0);
  let gone = 0;
  for (let index = 0; index < hand.length - 1; index++) {
    gone = Math.min(1, gone + (total > 0 ? at(odds, index) / total : 1 / hand.length));
    const chances = at(hand, index);
    const next = at(hand, index + 1);
    for (let place = 0; place < chances.length; place++)
      chances[place] = (1 - gone) * (chances[place] ?? 0) + gone * (next[place] ?? 0);
  }
  hand.pop();
}

/** No marks if the card has been shuffled away, or is a wild, whose colour the discards do not show. */
function leadOf(top: Card | undefined): Marks {
  const marks = top ? marksOf(top) : 0;
  return isWild(marks) ? 0 : marks;
}
