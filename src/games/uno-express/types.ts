import type { Nothing } from '../../engine/shapes';

/** In the order of the deck, and of a wild's legal moves. */
export const COLORS = ['red', 'yellow', 'green', 'blue'] as const;

/** Each kind of card once, in the order of the deck before shuffling. */
// prettier-ignore
export const CARDS = [
  'R0', 'R1', 'R2', 'R3', 'R4', 'R5', 'R6', 'R7', 'R8', 'R9', 'RS', 'RO',
  'Y0', 'Y1', 'Y2', 'Y3', 'Y4', 'Y5', 'Y6', 'Y7', 'Y8', 'Y9', 'YS', 'YO',
  'G0', 'G1', 'G2', 'G3', 'G4', 'G5', 'G6', 'G7', 'G8', 'G9', 'GS', 'GO',
  'B0', 'B1', 'B2', 'B3', 'B4', 'B5', 'B6', 'B7', 'B8', 'B9', 'BS', 'BO',
  'AW', 'AT',
] as const;

/** One of the four colours. */
export type UnoExpressColor = (typeof COLORS)[number];

/** A colour's initial, then a digit, S (Skip) or the letter O (Draw One); or AW (Wild) or AT (Wild Draw Two). */
export type UnoExpressCard = (typeof CARDS)[number];

/** Plays a card from the hand. */
export interface UnoExpressPlayMove {
  type: 'play';
  card: UnoExpressCard;
  /** The colour to go on with. A wild needs it, and no other card takes it. */
  color?: UnoExpressColor;
}

/** Draws a card: once a turn, and only when no card can be played. */
export interface UnoExpressDrawMove {
  type: 'draw';
}

/** Ends the turn after drawing. */
export interface UnoExpressPassMove {
  type: 'pass';
}

/** A move of UNO Express. */
export type UnoExpressMove = UnoExpressPlayMove | UnoExpressDrawMove | UnoExpressPassMove;

/** An UNO Express match as one viewer sees it. */
export interface UnoExpressView {
  /** The viewer's cards in the order in which they arrived. Null for a spectator. */
  hand: UnoExpressCard[] | null;
  /** How many cards each seat holds. */
  handSizes: number[];
  /** The card on top of the discards. */
  top: UnoExpressCard;
  /** The colour in play: the top card's, or the one named with a wild. */
  color: UnoExpressColor;
  /** How many cards are left to draw. */
  drawPile: number;
  /** The cards played since the deal or the last reshuffle, oldest first. The last is the top card. */
  discards: UnoExpressCard[];
  /** The seat whose turn it is, or was when the match ended. */
  current: number;
  /** Whether that seat has drawn in this turn. */
  drew: boolean;
  /** The seats that left while others played on. */
  withdrawn: number[];
  /** Every seat's cards. Null until the match has ended. */
  hands: UnoExpressCard[][] | null;
}

/** A seat played a card. */
export interface UnoExpressCardPlayedEvent {
  type: 'card-played';
  text: string;
  seat: number;
  card: UnoExpressCard;
  /** The colour now in play. */
  color: UnoExpressColor;
}

/** Why cards were drawn: the seat had nothing to play, or the seat before it played a penalty card. */
export type UnoExpressDrawCause = 'no-playable-card' | 'draw-one' | 'wild-draw-two';

/** A seat drew from the pile. */
export interface UnoExpressCardsDrawnEvent {
  type: 'cards-drawn';
  text: string;
  seat: number;
  cause: UnoExpressDrawCause;
  /** How many cards it got: fewer than were due, even none, if the cards ran out. */
  count: number;
  /** Null for everyone but that seat until the match has ended. */
  cards: UnoExpressCard[] | null;
}

/** A seat ended its turn after drawing. */
export interface UnoExpressTurnPassedEvent {
  type: 'turn-passed';
  text: string;
  seat: number;
}

/** A seat lost its turn to a Skip, a Draw One or a Wild Draw Two. */
export interface UnoExpressTurnSkippedEvent {
  type: 'turn-skipped';
  text: string;
  seat: number;
}

/** A play left a seat with one card. */
export interface UnoExpressUnoEvent {
  type: 'uno';
  text: string;
  seat: number;
}

/** The discards under the top card became the new draw pile. */
export interface UnoExpressPileReshuffledEvent {
  type: 'pile-reshuffled';
  text: string;
  /** How many cards were shuffled. */
  count: number;
}

/** Something that happened in UNO Express. */
export type UnoExpressEvent =
  | UnoExpressCardPlayedEvent
  | UnoExpressCardsDrawnEvent
  | UnoExpressTurnPassedEvent
  | UnoExpressTurnSkippedEvent
  | UnoExpressUnoEvent
  | UnoExpressPileReshuffledEvent;

/** The JSON shapes of UNO Express. */
export interface UnoExpressTypes {
  options: Nothing;
  setup: Nothing;
  view: UnoExpressView;
  move: UnoExpressMove;
  event: UnoExpressEvent;
}
