import type { Match, Update } from '../../src/contract/types';
import { Connection } from './connection';
import { percentile } from './report';

export const MATCHES_AT_ONCE = 64;
/** The squares of a drawn match, so that every match has nine moves. */
export const SQUARES = [0, 1, 2, 4, 3, 5, 7, 6, 8];

/** Two players who play one match after another. */
export interface Pair {
  /** Creates, joins and plays a whole match, and tells how long each move took. */
  play(moved: (ms: number) => void): Promise<void>;
  close(): void;
}

export async function parlorPair(url: string): Promise<Pair> {
  const [first, second] = [await Connection.signedUp(url), await Connection.signedUp(url)];
  return {
    async play(moved) {
      const { id } = await first.post<Match>('/v1/matches', {
        game: 'tic-tac-toe',
        seats: [{ player: 'me' }, {}],
      });
      let match = await second.post<Match>(`/v1/matches/${id}/join`, {});
      for (const [index, square] of SQUARES.entries()) {
        const began = performance.now();
        const move = { type: 'place', row: Math.floor(square / 3), column: square % 3 };
        ({ match } = await (index % 2 === 0 ? first : second).post<Update>(`/v1/matches/${id}/moves`, move));
        moved(performance.now() - began);
      }
      if (match.status !== 'finished') throw new Error('The match did not finish.');
    },
    close: () => [first, second].forEach((connection) => connection.close()),
  };
}

export async function withPairs<T>(
  makePair: () => Promise<Pair>,
  work: (pairs: Pair[]) => Promise<T>,
): Promise<T> {
  const pairs: Pair[] = [];
  try {
    while (pairs.length < MATCHES_AT_ONCE) pairs.push(await makePair());
    return await work(pairs);
  } finally {
    for (const pair of pairs) pair.close();
  }
}

export interface Rate {
  movesPerSecond: number;
  p50: number;
  p99: number;
}

const WARM_UP_MS = 5000;
const MEASURED_MS = 8000;

/** Keeps every pair playing, and counts the moves that are answered after the warm-up. */
export async function measureRate(pairs: readonly Pair[]): Promise<Rate> {
  const from = performance.now() + WARM_UP_MS;
  const until = from + MEASURED_MS;
  const latencies: number[] = [];
  const moved = (ms: number): void => {
    const now = performance.now();
    if (now >= from && now < until) latencies.push(ms);
  };
  await Promise.all(
    pairs.map(async (pair) => {
      while (performance.now() < until) await pair.play(moved);
    }),
  );
  const movesPerSecond = latencies.length / (MEASURED_MS / 1000);
  return { movesPerSecond, p50: percentile(latencies, 0.5), p99: percentile(latencies, 0.99) };
}

/** The latencies of one pair's moves, for as long as `going` says. */
export async function latenciesWhile(pair: Pair, going: () => boolean): Promise<number[]> {
  const latencies: number[] = [];
  do await pair.play((ms) => latencies.push(ms));
  while (going());
  return latencies;
}

export function latenciesFor(pair: Pair, ms: number): Promise<number[]> {
  const until = performance.now() + ms;
  return latenciesWhile(pair, () => performance.now() < until);
}

export async function latenciesDuring(pair: Pair, work: Promise<unknown>): Promise<number[]> {
  let going = true;
  const [latencies] = await Promise.all([
    latenciesWhile(pair, () => going),
    work.finally(() => (going = false)),
  ]);
  return latencies;
}
