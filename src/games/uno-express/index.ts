import type { Game } from '../../engine/game';
import { bots } from './bots';
import { schemas } from './generated/schemas';
import { legalMoves, play, progress, scores, start, withdraw } from './rules';
import { disguise, type State, view } from './state';
import { checkMove, format, notation, parse, text } from './text';
import type { UnoExpressTypes } from './types';

const help = `UNO Express is a short UNO for two to four players. Everyone starts with five cards, and the first to get rid
of them all wins.

The 52 cards are red, yellow, green and blue, with a digit from 0 to 9 or an action, and four are wild.
  Skip: the next player loses a turn
  Draw One: the next player draws a card and loses a turn
  Wild: you name the next colour
  Wild Draw Two: you name the colour, and the next player draws two cards and loses a turn
There is no Reverse, and a penalty cannot be passed on.

On your turn, play a card of the colour in play, or one with the same number or action as the top card. A wild
goes on anything. If you can play, you must.

If you cannot, draw one card. Then play that card if it fits and you want to, or pass. When the
draw pile runs out, the discards under the top card are shuffled to make a new one.

UNO! is called for you when you are down to one card. Your last card wins at once and has no other effect. You
score a point for every card that the others still hold. After 2000 moves without a winner, the match is a draw.

If one of three or four players resigns, that hand goes under the draw pile and the rest carry on.

Where cards are written, the first letter is the colour: R, Y, G or B. Then comes the digit, S for Skip, or the
letter O for Draw One. AW is a Wild, and AT a Wild Draw Two.`;

export const unoExpress: Game<UnoExpressTypes, State> = {
  id: 'uno-express',
  name: 'UNO Express',
  rulesVersion: 1,
  summary: 'Match the top card by colour, number or symbol, and be the first with an empty hand.',
  help,
  notation,
  seats: { min: 2, max: 4 },
  defaultOptions: {},
  schemas,
  ranking: 'rating',
  bots,
  text,
  start,
  play,
  withdraw,
  progress,
  scores,
  legalMoves,
  view,
  parse,
  format,
  checkMove,
  disguise,
};
