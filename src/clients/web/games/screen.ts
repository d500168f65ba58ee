// A game's screen is its board and its part of the form for a new match.
import type { GameId, GameInfo, Match, MatchRequest, MoveRecord, Of, Schemas } from '../../sdk/types';
import type { Controls } from '../match/controls';

/** What a game's board is given. In a replay `view` and `moves` are those of an earlier position. */
export interface BoardProps<Game extends GameId> {
  match: Of<Match, Game>;
  view: Of<Schemas['Replay'], Game>['view'];
  moves: MoveRecord[];
  controls?: Controls;
}

/** What a game's part of the new-match form is given. The first seat of the draft is the user's. */
export interface FieldsProps<Draft extends MatchRequest> {
  game: GameInfo;
  draft: Draft;
  onChange(draft: Draft): void;
  /** A name for each seat whose setup the user may choose. */
  owners: string[];
}

const SCREENS = ['pseudo-war@1', 'rock-paper-scissors@1', 'uno-express@1', 'battle-arena@1', 'tic-tac-toe@1'];

/** Whether a game has a board and fields of its own here. Another version of its rules may have other shapes. */
export function hasScreen(game: string, rulesVersion: number): boolean {
  return SCREENS.includes(`${game}@${rulesVersion}`);
}
