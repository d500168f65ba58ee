import type { VNode } from 'preact';
import type { Match, MoveRecord, Schemas } from '../../sdk/types';
import type { Controls } from '../match/controls';
import { BattleArenaBoard } from './battle-arena/board';
import { PictureBoard } from './picture-board';
import { PictureView } from './picture-view';
import { PlainBoard } from './plain-board';
import { PseudoWarBoard } from './pseudo-war/board';
import { RockPaperScissorsBoard } from './rock-paper-scissors/board';
import { hasScreen } from './screen';
import { TicTacToeBoard } from './tic-tac-toe/board';
import { UnoExpressBoard } from './uno-express/board';

interface Props {
  match: Match;
  /** Whose view to draw: the match's own, or a replay's. */
  shown: Match | Schemas['Replay'];
  /** In a replay of a game that has neither a screen here nor a picture, the position as text. */
  text?: string;
  moves: MoveRecord[];
  controls?: Controls;
}

export function Board({ match, shown, text, ...rest }: Props): VNode | null {
  if (!shown.view) return null;
  const plain = <AnyBoard match={match} picture={shown.picture} text={text} {...rest} />;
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

/** The board of a game that has no screen here. A replay has no controls. */
function AnyBoard(
  props: Pick<Props, 'match' | 'moves' | 'text' | 'controls'> & Pick<Match, 'picture'>,
): VNode {
  const { match, moves, picture, text, controls } = props;
  if (!controls)
    return picture ? <PictureView picture={picture} seats={match.seats} /> : <pre tabIndex={0}>{text}</pre>;
  if (!picture) return <PlainBoard match={match} moves={moves} controls={controls} />;
  return <PictureBoard match={match} moves={moves} picture={picture} controls={controls} />;
}
