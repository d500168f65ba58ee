import { allItems, byId, MAX_PAGE } from '../../sdk/api';
import type { Page, Result, Schemas } from '../../sdk/types';
import { api } from '../api/client';

const MOST_PAGES = 5;
/** About how many points stand for all the matches before those pages. */
const SAMPLES = 30;
const FIRST_RATING = 1500;

export interface Point {
  /** How many rated matches had been played by then. Before the latest 1,000 it is an estimate. */
  played: number;
  at: number;
  rating: number;
}

/** A rating from its first match on, oldest first: after each of the latest 1,000, and at intervals before those. */
export async function ratingHistory(
  playerId: string,
  { game, wins, losses, draws }: Schemas['Standing'],
): Promise<Point[]> {
  const results = (query: { limit: number; cursor?: string; until?: string }): Promise<Page<Result>> =>
    api.results({ player: byId(playerId), game, rated: true, ...query });
  const point = (
    { seats, startedAt, finishedAt }: Result,
    when: 'before' | 'after',
  ): Omit<Point, 'played'>[] => {
    const rating = seats.find((seat) => seat.playerId === playerId)?.rating?.[when];
    return rating === undefined
      ? []
      : [{ at: Date.parse(when === 'before' ? startedAt : finishedAt), rating }];
  };

  const latest = await allItems((cursor) => results({ limit: MAX_PAGE, cursor }), MOST_PAGES);
  const [newest, oldest] = [latest[0], latest.at(-1)];
  if (!newest || !oldest) return [];
  const recent = latest.flatMap((result) => point(result, 'after')).reverse();
  const earlier = wins + losses + draws - latest.length;
  if (earlier <= 0 || latest.length < MAX_PAGE * MOST_PAGES)
    return [...point(oldest, 'before'), ...recent].map((known, played) => ({ ...known, played }));

  const samples: Omit<Point, 'played'>[] = [];
  let time = Date.parse(oldest.finishedAt);
  const pace = (Date.parse(newest.finishedAt) - time) / latest.length;
  // The stride grows, in case the earlier matches were played at a slower pace.
  for (let stride = Math.max(1, (pace * earlier) / SAMPLES); ; stride *= 1.1) {
    time = Math.max(0, Math.floor(time - stride));
    const [result] = (await results({ limit: 1, until: new Date(time).toISOString() })).items;
    if (!result) break;
    samples.unshift(...point(result, 'after'));
    time = Date.parse(result.finishedAt);
  }
  samples.unshift({ at: time, rating: FIRST_RATING });
  return [
    ...samples.map((sample, place) => ({ ...sample, played: (earlier * place) / samples.length })),
    ...recent.map((known, place) => ({ ...known, played: earlier + place + 1 })),
  ];
}
