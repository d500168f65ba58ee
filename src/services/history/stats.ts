import type { Outcome, PlayerStats, Stats } from '../../contract/types';
import { toHundredths } from '../../engine/prose';
import type { Results, Summary } from '../../store/results/results';
import type { ResultFilter, ResultPlace } from '../../store/results/search';

const MOST_MATCHES = 100_000;
const MOST_PLAYERS = 200;
const READ_AT_ONCE = 2000;

type Tally = Omit<PlayerStats, 'player'> & { streak: number };

export interface StatsTask {
  filter: ResultFilter;
  /** Shared with the main thread, which sets it when nobody wants the answer any more. */
  cancelled: Int32Array;
}

/** Runs on a worker thread. */
export async function computeStats(results: Results, { filter, cancelled }: StatsTask): Promise<Stats> {
  const totals = new Totals();
  let before: ResultPlace | undefined;
  let more = true;
  while (more && totals.matches < MOST_MATCHES && Atomics.load(cancelled, 0) === 0) {
    const page = await results.summaries(filter, before, READ_AT_ONCE + 1);
    more = page.length > READ_AT_ONCE;
    for (const summary of page.slice(0, READ_AT_ONCE)) totals.add(summary);
    before = page[READ_AT_ONCE - 1]?.place;
  }

  const busiest = [...totals.players]
    .sort(([aId, a], [bId, b]) => b.played - a.played || b.wins - a.wins || (aId < bId ? -1 : 1))
    .slice(0, MOST_PLAYERS);
  const names = await results.playerNames(busiest.map(([id]) => id));
  const mean = (sum: number): number => (totals.matches === 0 ? 0 : toHundredths(sum / totals.matches));
  return {
    matches: totals.matches,
    draws: totals.draws,
    winsBySeat: totals.winsBySeat,
    meanMoves: mean(totals.moves),
    meanSeconds: mean(totals.seconds),
    players: busiest.map(([id, { streak: _streak, ...tally }]) => ({
      player: names.get(id) ?? id,
      ...tally,
    })),
    truncated: more,
  };
}

class Totals {
  matches = 0;
  draws = 0;
  moves = 0;
  seconds = 0;
  readonly winsBySeat = [0, 0];
  readonly players = new Map<string, Tally>();

  add({ winner, moveCount, seconds, seats }: Summary): void {
    this.matches++;
    this.moves += moveCount;
    this.seconds += seconds;
    while (this.winsBySeat.length < seats.length) this.winsBySeat.push(0);
    if (winner === null) this.draws++;
    else this.winsBySeat[winner] = (this.winsBySeat[winner] ?? 0) + 1;
    if (new Set(seats.map(({ playerId }) => playerId)).size < seats.length) return;
    for (const { playerId, outcome } of seats) this.count(playerId, outcome);
  }

  private count(playerId: string, outcome: Outcome): void {
    const tally = this.players.get(playerId) ?? {
      played: 0,
      wins: 0,
      losses: 0,
      draws: 0,
      longestWinStreak: 0,
      streak: 0,
    };
    this.players.set(playerId, tally);
    tally.played++;
    tally[({ win: 'wins', loss: 'losses', draw: 'draws' } as const)[outcome]]++;
    tally.streak = outcome === 'win' ? tally.streak + 1 : 0;
    tally.longestWinStreak = Math.max(tally.longestWinStreak, tally.streak);
  }
}
