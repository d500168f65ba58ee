/* eslint-disable @typescript-eslint/no-empty-object-type -- an interface gives each page a name in the spec */
import type { GameInfo } from './games';
import type { Match, MatchSummary, MoveRecord, RoundRecord } from './matches';
import type { LeaderboardRow, Player } from './players';
import type { Result } from './results';
import type { Page } from './values';

export interface GamePage extends Page<GameInfo> {}
export interface MatchPage extends Page<Match> {
  /** Only if the request has `afterDigest`. It changes when a match enters or leaves the list, or changes in it. */
  digest?: string;
}
export interface MatchSummaryPage extends Page<MatchSummary> {}
export interface MovePage extends Page<MoveRecord> {}
export interface RoundPage extends Page<RoundRecord> {}
export interface ResultPage extends Page<Result> {}
export interface PlayerPage extends Page<Player> {}
export interface LeaderboardPage extends Page<LeaderboardRow> {}
