import type { Game } from '../../engine/game';
import { bots } from './bots';
import { schemas } from './generated/schemas';
import { help } from './help';
import { checkMove, format, notation, parse } from './notation';
import { legalMoves, play, progress, scores, start, withdraw } from './rules';
import { disguise, type State, view } from './state';
import { text } from './text';
import type { UnoExpressTypes } from './types';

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
