import type { Game } from '../../engine/game';
import { CONTINUE, CONTINUE_NOTATION, formatContinue, parseContinue } from '../continue';
import { schemas } from './generated/schemas';
import { help } from './help';
import { play, progress, scores, start, type State, view } from './rules';
import { setups } from './setups';
import { text } from './text';
import type { BattleArenaTypes } from './types';

export const battleArena: Game<BattleArenaTypes, State> = {
  id: 'battle-arena',
  name: 'Battle Arena',
  rulesVersion: 1,
  summary: 'Two teams of heroes trade random blows, all together or in duels, until one team has fallen.',
  help,
  notation: CONTINUE_NOTATION,
  seats: { min: 2, max: 2 },
  defaultOptions: { mode: 'teams' },
  schemas,
  ranking: 'wins',
  continueMove: CONTINUE,
  setups,
  text,
  start,
  play,
  progress,
  scores,
  legalMoves: () => [CONTINUE],
  view,
  parse: parseContinue,
  format: formatContinue,
};
