import { at } from './at';
import type { EndReason, Finish, PlacedEnding, Progress } from './game';

export type Outcome = 'win' | 'loss' | 'draw';

/** Whether `progress` says that the match is over. */
export function isFinish(progress: Progress): progress is Finish {
  return 'winner' in progress || ('places' in progress && !('awaiting' in progress));
}

/**
 * The place of each seat, from 1. Equals share a place, and the places after it are skipped: 1, 1, 3. A `winner` is
 * first and all the others second. Seats that resigned share the last place, whatever the game says of them.
 */
export function placesOf(finish: Finish, seatCount: number, resigned: readonly number[] = []): number[] {
  const ranks = Array.from({ length: seatCount }, (_, seat) => {
    if (!('winner' in finish)) return resigned.includes(seat) ? Infinity : at(finish.places, seat);
    return seat === finish.winner || (finish.winner === null && !resigned.includes(seat)) ? 1 : 2;
  });
  return ranks.map((own) => 1 + ranks.filter((other) => other < own).length);
}

/** The seats in first place win, unless the game has put every seat there. */
export function endingOf(
  finish: Finish,
  reason: EndReason,
  seatCount: number,
  resigned: readonly number[],
): PlacedEnding {
  const places = placesOf(finish, seatCount, resigned);
  const drawn = 'winner' in finish ? finish.winner === null : finish.places.every((place) => place === 1);
  const winners = drawn ? [] : [...places.keys()].filter((seat) => places[seat] === 1);
  return { winner: winners.length === 1 ? at(winners, 0) : null, reason, winners, places };
}

/** In a draw, a seat that resigned earlier has still lost. */
export function outcomeOf(seat: number, { winners, places }: PlacedEnding): Outcome {
  if (places[seat] !== 1) return 'loss';
  return winners.length === 0 ? 'draw' : 'win';
}

/** By seat: the share of the others that it finished ahead of, with half for a tie. */
export function sharesOf(places: readonly number[]): number[] {
  return places.map((own) => {
    // The seat is its own equal, which does not count.
    let behind = -0.5;
    for (const other of places) behind += other > own ? 1 : other === own ? 0.5 : 0;
    return behind / (places.length - 1);
  });
}

/** The places of a match that is known only by its outcomes, as those of earlier releases are. All losers are equal. */
export function placesFrom(outcomes: readonly Outcome[]): number[] {
  const ahead = outcomes.filter((outcome) => outcome !== 'loss').length;
  return outcomes.map((outcome) => (outcome === 'loss' ? ahead + 1 : 1));
}

/** The ending that a result records. */
export function endingIn(result: {
  winner: number | null;
  reason: EndReason;
  seats: readonly { outcome: Outcome; place: number }[];
}): PlacedEnding {
  const { winner, reason, seats } = result;
  const winners = [...seats.keys()].filter((seat) => seats[seat]?.outcome === 'win');
  return { winner, reason, winners, places: seats.map(({ place }) => place) };
}
