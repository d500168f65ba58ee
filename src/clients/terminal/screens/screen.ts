import type { Line } from '../ink';
import type { GameInfo, Match, Schemas } from '../shapes';
import type { Terminal } from '../terminal';

/** A match that has started, and so has a view. */
export type Started<M extends Match> = M & { view: NonNullable<M['view']> };

/** What the terminal knows about one game. The rules, and the reading of what is typed, stay with the server. */
export interface Screen<M extends Match = Match> {
  askOptions(terminal: Terminal, game: GameInfo): Promise<M['options']>;
  askSetup?(terminal: Terminal): Promise<Schemas['GameSetup'] | undefined>;
  /** The position, or `null` to have the server's text shown. */
  draw(match: Started<M>): Line[] | null;
  /** A move as it would be typed. */
  spell?(move: M['legalMoves'][number]): string;
  /** What may be typed now, in a few words. */
  prompt(match: Started<M>): string;
}
