import { at } from '../../engine/at';
import type { Sight } from '../../engine/game';
import { type Chances, guessHand, unknownCards, unseenCards } from './inference';
import {
  ANY_COLOR,
  COLOR_MARKS,
  DRAW_ONE,
  isWild,
  type Marks,
  marksOf,
  marksOfLead,
  SKIP,
  skips,
} from './marks';
import { type Plan, SMALL_HAND } from './plans';
import { seatsAfter } from './state';
import type { UnoExpressTypes } from './types';

/** The measures by which the expert compares plans. The rival is the seat that moves after the plan. */
export const MEASURES = [
  // The hand that the plan leaves
  'cards',
  'wilds',
  'wildDrawTwos',
  'skips',
  'drawOnes',
  'backedActions', // Skips and Draw Ones with another card of their colour to follow them
  'loneActions', // those with no card at all to follow them
  'colors',
  'faces',
  'longestColor',
  'inColor', // cards of the colour left in play
  'coverage', // the share of unseen cards that the hand can follow without a wild
  'easeOfCards', // that share for each card alone, added up
  'hardestCard', // the least of those shares
  'blockingCards', // for each card, the chance that the next seat could not follow it, added up
  'holdsWild',
  'onlyWilds',
  // The plan itself
  'passes',
  'penalty',
  'endsSkipping',
  'stranded',
  'drawMatches', // the chance that a card drawn now could be played
  // What the others may do
  'rivalStuck', // the chance that the rival must draw
  'rivalAttacks', // the chance that it can play a card that skips
  'rivalGoesOut', // the chance that it can play its last card, or a skip and then its last
  'laterStuck', // the chance that each seat after the rival would have to draw on this lead, added up
  'laterGoOut', // the same for playing its last card
  // The bot's next turn
  'lockedIn', // cards of the colour in play, times the chance that the rival must draw
  'colorReturns', // the chance that no other seat can follow the lead while the bot can
  'playsNextTurn', // the chance of having a card to play without a wild
  'choicesNextTurn', // how many such cards to expect
  'mustDrawNextTurn',
  'goesOutNextTurn',
] as const;

export type Prospects = Record<(typeof MEASURES)[number], number>;

/** About how often a seat's last card goes on its own skip. */
const FOLLOWS_UP = 0.4;
/** Stands for the hardest card of a hand that has only wilds. */
const EASIEST = 0.5;
/** A rival who lacks a colour will have drawn it after about this many turns. */
const LOCK_TURNS = 3;

/** What is known of the hidden cards. It is the same for every plan. */
export interface Outlook {
  unseen: readonly Marks[];
  /** The other seats' hands, from `guessHand`, in the order of their turns. */
  hands: readonly Hidden[];
  /** For each card in the bot's hand, the share of unseen cards that it matches, and the chance that it blocks. */
  held: ReadonlyMap<Marks, { ease: number; blocks: number }>;
}

type Hidden = readonly Chances[];

export function outlookOf(sight: Sight<UnoExpressTypes>): Outlook {
  const cards = unseenCards(sight.view);
  const unseen = cards.map(marksOf);
  const hands = seatsAfter(sight.seat, sight.view).map((seat) => guessHand(sight, seat, cards));
  const held = new Map<Marks, { ease: number; blocks: number }>();
  for (const card of (sight.view.hand ?? []).map(marksOf)) {
    const replies = repliesTo(card, unseen);
    held.set(card, { ease: replies.length / unseen.length, blocks: chanceOfNone(at(hands, 0), replies) });
  }
  return { unseen, hands, held };
}

export function prospectsOf(plan: Plan, outlook: Outlook): Prospects {
  const { penalty, skipping, stranded } = plan;
  const { unseen, held } = outlook;
  const lead = marksOfLead(plan);
  const hand = plan.hand.map(marksOf);
  const colored = hand.filter((card) => !isWild(card));
  const actions = colored.filter(skips);
  const allMarks = colored.reduce((all, card) => all | card, 0);
  const lengths = COLOR_MARKS.map((color) => matching(colored, color));
  const inColor = matching(colored, lead & ANY_COLOR);
  const holdsWild = colored.length < hand.length;
  const eases = colored.map((card) => held.get(card)?.ease ?? 0);

  const [rival, ...later] = handsInTurn(plan, outlook);
  const replies = repliesTo(lead, unseen);
  const rivalStuck = chanceOfNone(rival, replies);
  const rivalAttacks =
    1 -
    chanceOfNone(
      rival,
      replies.filter((place) => skips(at(unseen, place))),
    );
  const laterStuck = later.map((other) => chanceOfNone(other, replies));
  const headToHead = outlook.hands.length === 1;
  const skipsThenGoesOut = headToHead && rival.length === 2 ? rivalAttacks * FOLLOWS_UP : 0;
  // Between two seats a plan that ends on a skip leaves the bot to move, so the rival's turn can't be foreseen.
  const foreseen = headToHead && skipping ? 0 : 1;

  const leads = leadsLeftBy(rival, replies, unseen, lead, rivalStuck);
  const playsNextTurn = chanceOfFollowing(colored, leads);

  return {
    cards: hand.length,
    wilds: count(plan.hand, (card) => card === 'AW'),
    wildDrawTwos: count(plan.hand, (card) => card === 'AT'),
    skips: matching(actions, SKIP),
    drawOnes: matching(actions, DRAW_ONE),
    backedActions: count(actions, (action) => matching(colored, action & ANY_COLOR) > 1),
    loneActions: count(actions, (action) => matching(hand, action) === 1),
    colors: count(lengths, (length) => length > 0),
    faces: new Set(colored.map((card) => card & ~ANY_COLOR)).size,
    longestColor: Math.max(...lengths),
    inColor,
    coverage: matching(unseen, allMarks) / unseen.length,
    easeOfCards: total(eases),
    hardestCard: Math.min(EASIEST, ...eases),
    blockingCards: total(colored.map((card) => held.get(card)?.blocks ?? 0)),
    holdsWild: holdsWild ? 1 : 0,
    onlyWilds: colored.length === 0 ? 1 : 0,
    passes: plan.first.type === 'pass' ? 1 : 0,
    penalty,
    endsSkipping: skipping && !stranded ? 1 : 0,
    stranded: stranded ? 1 : 0,
    drawMatches: replies.length / unseen.length,
    rivalStuck: stranded || foreseen ? rivalStuck : 0,
    rivalAttacks: foreseen * rivalAttacks,
    rivalGoesOut: rival.length === 1 ? 1 - rivalStuck : skipsThenGoesOut,
    laterStuck: total(laterStuck),
    laterGoOut: total(later.map((other, index) => (other.length === 1 ? 1 - at(laterStuck, index) : 0))),
    lockedIn: foreseen * rivalStuck * Math.min(inColor, LOCK_TURNS),
    colorReturns: inColor > 0 ? laterStuck.reduce((all, stuck) => all * stuck, foreseen * rivalStuck) : 0,
    playsNextTurn: foreseen * playsNextTurn,
    choicesNextTurn: foreseen * total(colored.map((card) => chanceOfFollowing([card], leads))),
    mustDrawNextTurn: holdsWild ? 0 : foreseen * (1 - playsNextTurn),
    goesOutNextTurn: foreseen * chanceOfFollowing(finishersOf(hand, headToHead), leads),
  };
}

/** The hands of the seats that move before the bot's next turn, the first with the penalty cards that it draws. */
function handsInTurn({ penalty, skipping }: Plan, { hands, unseen }: Outlook): [Hidden, ...Hidden[]] {
  if (skipping && hands.length > 1) return [at(hands, 1), ...hands.slice(2)];
  return [[...at(hands, 0), ...unknownCards(penalty, unseen.length)], ...hands.slice(1)];
}

interface LikelyLead {
  lead: Marks;
  chance: number;
}

/** The leads that a seat may leave behind: one of its replies, or if it is stuck the lead that it found. */
function leadsLeftBy(
  hand: Hidden,
  replies: readonly number[],
  unseen: readonly Marks[],
  found: Marks,
  stuck: number,
): LikelyLead[] {
  const odds = replies.map((place) => hand.reduce((sum, chances) => sum + (chances[place] ?? 0), 0));
  const scale = (1 - stuck) / (total(odds) || 1);
  const leads = replies.map((place, index) => ({ lead: at(unseen, place), chance: scale * at(odds, index) }));
  return [...leads, { lead: found, chance: stuck }];
}

/** After a wild, whose colour can't be foreseen, only another wild counts. */
function chanceOfFollowing(cards: readonly Marks[], leads: readonly LikelyLead[]): number {
  const marks = cards.reduce((all, card) => all | card, 0);
  let sum = 0;
  for (const { lead, chance } of leads) if (isWild(lead) ? isWild(marks) : marks & lead) sum += chance;
  return sum;
}

/** The cards from which a hand can be played out in one turn. Only between two seats does a skip bring it back. */
function finishersOf(hand: readonly Marks[], headToHead: boolean): readonly Marks[] {
  if (hand.length === 1) return hand;
  if (!headToHead || hand.length > SMALL_HAND || count(hand, skips) < hand.length - 1) return [];
  return hand.filter(
    (card, place) => skips(card) && matching(finishersOf(hand.toSpliced(place, 1), headToHead), card) > 0,
  );
}

/** The places of the unseen cards that match a lead. */
function repliesTo(lead: Marks, unseen: readonly Marks[]): number[] {
  const places: number[] = [];
  for (let place = 0; place < unseen.length; place++) if ((unseen[place] ?? 0) & lead) places.push(place);
  return places;
}

/** The chance that a hand holds none of the unseen cards at these places. */
function chanceOfNone(hand: Hidden, places: readonly number[]): number {
  let none = 1;
  for (const chances of hand) {
    let other = 1;
    for (const place of places) other -= chances[place] ?? 0;
    none *= other;
  }
  return none;
}

/** How many of the cards have any of these marks. */
function matching(cards: readonly Marks[], marks: Marks): number {
  let found = 0;
  for (const card of cards) if (card & marks) found++;
  return found;
}

function count<T>(items: readonly T[], wanted: (item: T) => boolean): number {
  return items.reduce((sum, item) => (wanted(item) ? sum + 1 : sum), 0);
}

function total(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0);
}
