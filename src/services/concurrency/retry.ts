import { Conflict } from '../../store/failures';

/** Each lost race means that another write succeeded, so only a very large crowd can reach this. */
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
