import type { Draft } from '../../match/draft';
import { applyTimeout } from '../../match/time-outs';
import { afterOutages } from '../../match/timing';
import type { MatchDependencies } from './dependencies';
import { NO_REPLY } from './writer';

const SWEPT_AT_ONCE = 100;

/** Fires the clocks and expiries of all matches, and keeps downtime off them. */
export class ClockService {
  private missedBeat = false;
  private absencesRecorded = false;
  /** The clocks on show have still to be moved for an outage. */
  private owesTime = false;

  /** A gap in the heartbeat longer than `tolerance` is an outage. */
  constructor(
    private readonly deps: MatchDependencies,
    private readonly tolerance: number,
  ) {}

  /** The next beat follows known downtime, so however short the gap is, it counts. */
  expectOutage(): void {
    this.missedBeat = true;
  }

  /** Returns the time up to which all downtime is on record, and so up to which clocks may fire. */
  async beat(): Promise<number> {
    const { store, registry, now } = this.deps;
    const tolerance = this.missedBeat ? 0 : this.tolerance;
    this.missedBeat = true;
    const at = now();
    const outage = await store.uptime.beat(at, tolerance);
    this.missedBeat = false;
    this.owesTime ||= outage !== null;
    if (!this.absencesRecorded) {
      const loaded = registry.games.map(({ id, rulesVersion }) => ({ game: id, rulesVersion }));
      if (await store.uptime.recordAbsences(store.matchReader.missingRules, loaded, at)) this.owesTime = true;
      this.absencesRecorded = true;
    }
    return at;
  }

  /** `now` comes from `beat`. One match's failure holds up no other's clock, and is thrown at the end. */
  async sweep(now: number): Promise<void> {
    const { matchReader } = this.deps.store;
    const ids = new Set(await matchReader.due(now));
    if (this.owesTime) {
      // Only for show: a match that this misses gets its time back when it falls due.
      this.owesTime = false;
      for (const id of await matchReader.onTheClock()) ids.add(id);
    }
    const failures: unknown[] = [];
    for (const left = [...ids]; left.length > 0;) {
      failures.push(...(await this.visit(left.splice(0, SWEPT_AT_ONCE), now)));
    }
    if (failures.length > 0) throw failures[0];
  }

  /** Returns the failures. */
  private async visit(ids: readonly string[], now: number): Promise<unknown[]> {
    const { store, writer } = this.deps;
    const decide = async (draft: Draft): Promise<void> => {
      const outages = await store.uptime.outagesAfter(draft.match.timing.timedFrom, draft.match);
      const timing = afterOutages(draft.match.timing, outages);
      if (timing !== draft.match.timing) draft.edit({ timing });
      applyTimeout(draft, now);
    };
    const visits = await Promise.allSettled(ids.map((id) => writer.update(id, decide, NO_REPLY)));
    return visits.flatMap((visit) => (visit.status === 'rejected' ? [visit.reason] : []));
  }
}
