import type { Clock } from '../contract/types';
import type { Timing } from './record';

const DAY_MS = 24 * 60 * 60 * 1000;
const LONGEST_WAIT_MS = DAY_MS;
const LONGEST_TURN_MS = 30 * DAY_MS;

/** A time in which a match could not be played, and which counts against nobody's clock. */
export interface Outage {
  startedAt: number;
  endedAt: number;
}

/** Of a match that has ended, or whose tournament holds its clock. Nothing falls due. */
export function stopped(now: number): Timing {
  return { waitingSince: now, timedFrom: now, deadline: null, warned: false, expiresAt: null };
}

export function waitingFrom(now: number, ms = LONGEST_WAIT_MS): Timing {
  return { ...stopped(now), expiresAt: now + ms };
}

export function turnFrom(now: number, clock: Clock | null): Timing {
  const deadline = clock && now + clock.seconds * 1000;
  return { waitingSince: now, timedFrom: now, deadline, warned: false, expiresAt: now + LONGEST_TURN_MS };
}

/** Gives back the time taken by the outages that ended after `timedFrom`. Returns the same object if none did. */
export function afterOutages(timing: Timing, outages: readonly Outage[]): Timing {
  const { timedFrom, deadline, warned, expiresAt } = timing;
  if (outages.length === 0 || expiresAt === null) return timing;
  let lost = 0;
  let countedTo = timedFrom;
  // They may overlap: a game stays away while the server restarts.
  for (const { startedAt, endedAt } of outages.toSorted((a, b) => a.startedAt - b.startedAt)) {
    lost += Math.max(0, endedAt - Math.max(startedAt, countedTo));
    countedTo = Math.max(countedTo, endedAt);
  }
  return {
    ...timing,
    timedFrom: countedTo,
    deadline: deadline === null || warned ? deadline : deadline + lost,
    expiresAt: expiresAt + lost,
  };
}

/** Shows `noShow` only if it was given, so that a clock comes back as it was sent. */
export function clockOf(
  seconds: number,
  onTimeout: Clock['onTimeout'],
  noShow?: Clock['noShow'] | null,
): Clock {
  return noShow ? { seconds, onTimeout, noShow } : { seconds, onTimeout };
}
