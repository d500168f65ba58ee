import { colorOf, faceOf } from './cards';
import { CARDS, COLORS, type UnoExpressCard as Card, type UnoExpressColor as Color } from './types';

/**
 * A card as bits: one for its face, and one for its colour or, on a wild, all four. A card matches a lead if they
 * share a bit. The expert asks that thousands of times for one move.
 */
export type Marks = number;

/** What a card must match. */
export interface Lead {
  top: Card;
  color: Color;
}

const FACES = [...new Set(CARDS.map(faceOf))];
const markOfColor = (color: Color): Marks => 1 << COLORS.indexOf(color);
const markOfFace = (face: string): Marks => 1 << (COLORS.length + FACES.indexOf(face));

export const COLOR_MARKS = COLORS.map(markOfColor);
export const ANY_COLOR = COLOR_MARKS.reduce((all, mark) => all | mark);
export const SKIP = markOfFace('S');
export const DRAW_ONE = markOfFace('O');
const WILD = markOfFace('W') | markOfFace('T');
const SKIPPING = SKIP | DRAW_ONE | markOfFace('T');

const MARKS = new Map(
  CARDS.map((card) => {
    const color = colorOf(card);
    return [card, markOfFace(faceOf(card)) | (color ? markOfColor(color) : ANY_COLOR)];
  }),
);

export function marksOf(card: Card): Marks {
  return MARKS.get(card) ?? 0;
}

export function marksOfLead({ top, color }: Lead): Marks {
  return (marksOf(top) & ~ANY_COLOR) | markOfColor(color);
}

export function isWild(marks: Marks): boolean {
  return (marks & WILD) !== 0;
}

export function skips(marks: Marks): boolean {
  return (marks & SKIPPING) !== 0;
}
