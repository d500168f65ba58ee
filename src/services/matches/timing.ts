import type { Clock } from '../../contract/types';
import type { Timing } from '../../store/records';
import type { Outage } from '../../store/uptime';

const DAY_MS = 24 * 60 * 60 * 1000;
const LONGEST_WAIT_MS = DAY_MS;
const LONGEST_TURN_MS = 30 * DAY_MS;

export function stopped(now: number): Timing {
  return { waitingSince: now, timedFrom: now, deadline: null, warned: false, expiresAt: null };
}

export function waitingFrom(now: number): Timing {
  return { ...stopped(now), expiresAt: now + LONGEST_WAIT_MS };
}

export function turnFrom(now: number, clock: Clock | null): Timing {
  return { ...stopped(now), deadline: clock && now + clock.seconds * 1000, expiresAt: now + LONGEST_TURN_MS };
}

/** Gives back the time taken by the outages that ended after `timedFrom`. Returns the same object if none did. */
export function afterOutages(timing: Timing, outages: readonly Outage[]): Timing {
  const { timedFrom, deadline, warned, expiresAt } = timing;
  if (outages.length === 0 || expiresAt === null) return timing;
  const lost = outages.reduce(
    (sum, { startedAt, endedAt }) => sum + endedAt - Math.max(startedAt, timedFrom),
    0,
  );
  return {
    ...timing,
    timedFrom: outages.reduce((latest, { endedAt }) => Math.max(latest, endedAt), timedFrom),
    deadline: deadline === null || warned ? deadline : deadline + lost,
    expiresAt: expiresAt + lost,
  };
}
