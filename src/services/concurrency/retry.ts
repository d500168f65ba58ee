import { Conflict } from '../../store/failures';

/** A lost race means that somebody else got through, so this many in a row take a crowd. */
const MOST_TRIES = 100;

/** Does the work again if its write lost a race, and so stored nothing. The work must begin with a fresh read. */
export async function retryLostRaces<T>(
  work: (isRetry: boolean) => Promise<T>,
  LostRace: new () => Error = Conflict,
): Promise<T> {
  for (let tries = 1; ; tries++) {
    try {
      return await work(tries > 1);
    } catch (error) {
      if (!(error instanceof LostRace) || tries === MOST_TRIES) throw error;
    }
  }
}
