import type { Game } from '../../engine/game';
import { CONTINUE, CONTINUE_NOTATION, formatContinue, parseContinue } from '../continue';
import { schemas } from './generated/schemas';
import { play, progress, scores, start, type State, view } from './rules';
import { setups } from './setups';
import { text } from './text';
import type { BattleArenaTypes } from './types';

const help = `In Battle Arena two teams of heroes fight until one has nobody left alive. Luck decides it all: either player
starts the next round, and the battle pauses after each.

A hero strikes with one of its attacks, picked at random, for a random amount of damage within that attack's
range. A hero whose health reaches 0 is dead.

In Teams mode, the usual one, every living hero strikes a random living enemy once a round.
The teams take turns, hero by hero, and Team 1 begins. After the round each team lines up again with its
healthiest hero first.

In Duels mode, a round is a fight to the death between the first hero of each team. The loser joins
the fallen, and the winner meets the next enemy without healing. Team 1 strikes the first blow of the battle,
and from there the teams alternate.

Your score is the health that your team has left.

You get a team of four unless you bring your own, in which case the match is not rated. A team has 1 to 20
heroes and at most 2500 health in all. A hero has a name, 1 to 1000 health (usually 100) and 1 to 4 attacks. An
attack has a name, a least damage of 0 or more, and a greatest damage from 1 to 1000.`;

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
