import type { GameInfo, Match, Schemas } from '../../sdk/types';
import { isLabelled } from '../../sdk/wording';
import type { Line } from '../ansi';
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
  notationOf?(move: M['legalMoves'][number]): string;
  /** What may be typed now, in a few words. */
  prompt(match: Started<M>): string;
}

/** In a match between different players, a label is followed by its player. Only a bot's name has `bot:` in it. */
export function labelOf({ seats }: Pick<Schemas['MatchSummary'], 'seats'>, seat: number): string {
  const { label, player } = seats[seat] ?? {};
  const shown = player && isLabelled(player, label) && seats.some((other) => other.player !== player);
  return shown ? `${label} (${player})` : (label ?? `Seat ${seat + 1}`);
}

export function scoreLine(match: Started<Schemas['PseudoWarMatch' | 'RockPaperScissorsMatch']>): string {
  const { scores, ties } = match.view;
  return `Score: ${scores.map((score, seat) => `${labelOf(match, seat)} ${score}`).join(', ')}, tied ${ties}`;
}
