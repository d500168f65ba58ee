import { colorOf, faceOf, isWild, matches, skips } from './cards';
import type { Plan } from './plans';
import type { UnoExpressCard as Card } from './types';

/** What is known of the seat that moves after a plan. */
export interface Rival {
  unseen: readonly Card[];
  /** From `guessHand`. */
  hand: readonly (readonly number[])[];
}

/** The measures by which the expert compares plans. Those about the hand are of what the plan leaves in it. */
export const MEASURES = [
  'cards',
  'wilds',
  'wildDrawTwos',
  'skips',
  'drawOnes',
  'backedActions', // Skips and Draw Ones with another card of their colour to follow them
  'colors',
  'faces',
  'inColor', // cards of the colour left in play
  'coverage', // the share of unseen cards that the hand can follow without a wild
  'holdsWild',
  'onlyWilds',
  'penalty',
  'endsSkipping',
  'stranded',
  'rivalStuck', // the chance that the rival must draw
  'rivalAttacks', // the chance that the rival can play a card that skips
  'playsNextTurn', // the chance of having a card to play next turn without a wild
  'mustDrawNextTurn',
] as const;

export type Prospects = Record<(typeof MEASURES)[number], number>;

export function prospectsOf(
  { hand, top, color, penalty, skipping, stranded }: Plan,
  rival: Rival,
): Prospects {
  const colored = hand.filter((card) => !isWild(card));
  const colors = new Set(colored.map(colorOf));
  const faces = new Set(colored.map(faceOf));
  const actions = colored.filter(skips);
  const canFollow = (card: Card): boolean => colors.has(colorOf(card)) || faces.has(faceOf(card));

  const replies = [...rival.unseen.entries()].filter(([, card]) => matches(card, top, color));
  const chanceOfHolding = (wanted: (card: Card) => boolean): number => {
    const places = replies.filter(([, card]) => wanted(card)).map(([place]) => place);
    const lacks = rival.hand.map((chances) =>
      places.reduce((rest, place) => rest - (chances[place] ?? 0), 1),
    );
    return 1 - lacks.reduce((all, chance) => all * chance, 1);
  };
  const rivalStuck = 1 - chanceOfHolding(() => true);
  const mayFollowReply = chanceOfHolding(canFollow);
  const mayNotFollowReply = chanceOfHolding((card) => !canFollow(card));
  const followsReply = mayFollowReply / (mayFollowReply + mayNotFollowReply || 1);
  const followsOwnLead = colored.some((card) => matches(card, top, color)) ? 1 : 0;
  const playsNextTurn = rivalStuck * followsOwnLead + (1 - rivalStuck) * followsReply;
  const holdsWild = colored.length < hand.length;

  return {
    cards: hand.length,
    wilds: hand.filter((card) => card === 'AW').length,
    wildDrawTwos: hand.filter((card) => card === 'AT').length,
    skips: actions.filter((card) => faceOf(card) === 'S').length,
    drawOnes: actions.filter((card) => faceOf(card) === 'O').length,
    backedActions: actions.filter((action) =>
      colored.some((card) => card !== action && colorOf(card) === colorOf(action)),
    ).length,
    colors: colors.size,
    faces: faces.size,
    inColor: colored.filter((card) => colorOf(card) === color).length,
    coverage: rival.unseen.filter(canFollow).length / rival.unseen.length,
    holdsWild: holdsWild ? 1 : 0,
    onlyWilds: colored.length === 0 ? 1 : 0,
    penalty,
    endsSkipping: skipping && !stranded ? 1 : 0,
    stranded: stranded ? 1 : 0,
    rivalStuck: stranded ? 0 : rivalStuck,
    rivalAttacks: stranded ? 0 : chanceOfHolding(skips),
    playsNextTurn: stranded ? 0 : playsNextTurn,
    mustDrawNextTurn: stranded || holdsWild ? 0 : 1 - playsNextTurn,
  };
}
