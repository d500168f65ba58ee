import type { Outcome, PlayerStats, Stats, Totals } from '../../contract/types';
import { toHundredths } from '../../engine/prose';
import type { Results } from '../../store/results/results';
import type { ResultFilter, ResultPlace } from '../../store/results/search';
import type { Detail, Summary } from '../../store/results/summaries';

const MOST_MATCHES = 100_000;
const MOST_PLAYERS = 200;
const READ_AT_ONCE = 2000;

type Tally = Omit<PlayerStats, 'player'> & { streak: number };

export interface StatsTask {
  filter: ResultFilter;
  /** Leaves out the results from this place on. */
  before?: ResultPlace;
  /** Shared with the main thread, which sets it when nobody wants the answer any more. */
  cancelled: Int32Array;
}

/** Visits the results that statistics cover, newest first. `truncated` if more passed the filter. */
export async function visitNewest<Wanted extends Detail>(
  results: Results,
  { filter, before, cancelled }: StatsTask,
  wanted: readonly Wanted[],
  visit: (summary: Summary<Wanted>) => void,
): Promise<{ truncated: boolean }> {
  let visited = 0;
  do {
    const { found, next } = await results.summaries.read(filter, before, READ_AT_ONCE, wanted);
    for (const summary of found) {
      if (visited++ === MOST_MATCHES) return { truncated: true };
      visit(summary);
    }
    before = next;
  } while (before && Atomics.load(cancelled, 0) === 0);
  return { truncated: false };
}

/** Adds results up. */
export class Sums {
  private matches = 0;
  private draws = 0;
  private moves = 0;
  private seconds = 0;
  private readonly winsBySeat = [0, 0];

  add({ moveCount, seconds, seats }: Summary): void {
    this.matches++;
    this.moves += moveCount;
    this.seconds += seconds;
    while (this.winsBySeat.length < seats.length) this.winsBySeat.push(0);
    if (seats.some(({ outcome }) => outcome === 'draw')) this.draws++;
    for (const { seat, outcome } of seats)
      if (outcome === 'win') this.winsBySeat[seat] = (this.winsBySeat[seat] ?? 0) + 1;
  }

  get totals(): Totals {
    const { matches, draws, winsBySeat } = this;
    const mean = (sum: number): number => (matches === 0 ? 0 : toHundredths(sum / matches));
    return { matches, draws, winsBySeat, meanMoves: mean(this.moves), meanSeconds: mean(this.seconds) };
  }
}

/** Runs on a worker thread. */
export async function computeStats(results: Results, task: StatsTask): Promise<Stats> {
  const sums = new Sums();
  const tallies = new Map<string, Tally>();
  const { truncated } = await visitNewest(results, task, [], (summary) => {
    sums.add(summary);
    for (const seat of summary.seats) {
      // Whoever held several seats has no one outcome.
      if (summary.seats.every((other) => other === seat || other.playerId !== seat.playerId))
        count(tallies, seat.playerId, seat.outcome);
    }
  });

  const busiest = [...tallies]
    .sort(([aId, a], [bId, b]) => b.played - a.played || b.wins - a.wins || (aId < bId ? -1 : 1))
    .slice(0, MOST_PLAYERS);
  const names = await results.playerNames(busiest.map(([id]) => id));
  const players = busiest.map(([id, { streak: _streak, ...tally }]) => ({
    player: names.get(id) ?? id,
    ...tally,
  }));
  return { ...sums.totals, players, truncated };
}

function count(tallies: Map<string, Tally>, playerId: string, outcome: Outcome): void {
  const tally = tallies.get(playerId) ?? {
    played: 0,
    wins: 0,
    losses: 0,
    draws: 0,
    longestWinStreak: 0,
    streak: 0,
  };
  tallies.set(playerId, tally);
  tally.played++;
  tally[({ win: 'wins', loss: 'losses', draw: 'draws' } as const)[outcome]]++;
  tally.streak = outcome === 'win' ? tally.streak + 1 : 0;
  tally.longestWinStreak = Math.max(tally.longestWinStreak, tally.streak);
}
