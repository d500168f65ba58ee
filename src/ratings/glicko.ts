import rate from 'glicko2-lite';
import { at } from '../engine/at';
import { type Outcome, placesFrom } from '../engine/places';

export interface Rating {
  rating: number;
  deviation: number;
  volatility: number;
}

/** One player's rated matches of one game. */
export interface PlayerRating extends Rating {
  played: number;
  wins: number;
  losses: number;
  draws: number;
}

export const NEWCOMER: PlayerRating = {
  rating: 1500,
  deviation: 350,
  volatility: 0.06,
  played: 0,
  wins: 0,
  losses: 0,
  draws: 0,
};

const TAU = 0.5;
// Glicko-2 bounds neither. With one match to a period, volatility creeps up over tens of thousands of even
// matches, and deviation over a streak, until one surprise throws a rating further than play can bring it back.
const MOST_DEVIATION = NEWCOMER.deviation;
const MOST_VOLATILITY = 0.1;
export const PROVISIONAL_DEVIATION = 110;
export const POINTS = { win: 1, draw: 0.5, loss: 0 };

export function isProvisional({ deviation }: Pick<Rating, 'deviation'>): boolean {
  return deviation > PROVISIONAL_DEVIATION;
}

/** Glicko-2 over one rating period. A score is 1, 0.5 or 0. */
export function afterPeriod(player: Rating, games: readonly { opponent: Rating; score: number }[]): Rating {
  const { rating, rd, vol } = rate(
    player.rating,
    player.deviation,
    player.volatility,
    games.map(({ opponent, score }) => [opponent.rating, opponent.deviation, score]),
    { tau: TAU },
  );
  return { rating, deviation: Math.min(rd, MOST_DEVIATION), volatility: Math.min(vol, MOST_VOLATILITY) };
}

/**
 * The ratings after one match, which is one rating period. The lists are by seat. Each seat beats those in a later
 * place. Seats that share a place may be partners, so they have not played each other, unless the match was drawn.
 */
export function afterMatch(
  ratings: readonly PlayerRating[],
  outcomes: readonly Outcome[],
  places: readonly number[] = placesFrom(outcomes),
): PlayerRating[] {
  return ratings.map((own, seat) => {
    const outcome = at(outcomes, seat);
    const games = ratings.flatMap((opponent, other) => {
      const lead = at(places, other) - at(places, seat);
      if (lead !== 0) return [{ opponent, score: lead > 0 ? POINTS.win : POINTS.loss }];
      return other !== seat && outcome === 'draw' ? [{ opponent, score: POINTS.draw }] : [];
    });
    const { rating, deviation, volatility } = afterPeriod(own, games);
    return {
      rating,
      deviation,
      volatility,
      played: own.played + 1,
      wins: own.wins + Number(outcome === 'win'),
      losses: own.losses + Number(outcome === 'loss'),
      draws: own.draws + Number(outcome === 'draw'),
    };
  });
}
