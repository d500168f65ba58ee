import type { VNode } from 'preact';
import type { Match, MoveRecord, Schemas } from '../../sdk/types';
import type { Controls } from '../match/controls';
import { BattleArenaBoard } from './battle-arena/board';
import { PlainBoard, PlainView } from './plain-board';
import { PseudoWarBoard } from './pseudo-war/board';
import { RockPaperScissorsBoard } from './rock-paper-scissors/board';
import { hasScreen } from './screen';
import { TicTacToeBoard } from './tic-tac-toe/board';
import { UnoExpressBoard } from './uno-express/board';

interface Props {
  match: Match;
  /** Whose view to draw: the match's own, or a replay's. */
  shown: Match | Schemas['Replay'];
  moves: MoveRecord[];
  controls?: Controls;
}

export function Board({ match, shown, ...rest }: Props): VNode | null {
  if (!shown.view) return null;
  const plain = rest.controls ? (
    <PlainBoard match={match} controls={rest.controls} />
  ) : (
    <PlainView view={shown.view} />
  );
  if (!hasScreen(match.game, match.rulesVersion)) return plain;
  if (match.game === 'pseudo-war' && shown.game === match.game)
    return <PseudoWarBoard match={match} view={shown.view} {...rest} />;
  if (match.game === 'rock-paper-scissors' && shown.game === match.game)
    return <RockPaperScissorsBoard match={match} view={shown.view} {...rest} />;
  if (match.game === 'uno-express' && shown.game === match.game)
    return <UnoExpressBoard match={match} view={shown.view} {...rest} />;
  if (match.game === 'battle-arena' && shown.game === match.game)
    return <BattleArenaBoard match={match} view={shown.view} {...rest} />;
  if (match.game === 'tic-tac-toe' && shown.game === match.game)
    return <TicTacToeBoard match={match} view={shown.view} {...rest} />;
  return plain;
}
