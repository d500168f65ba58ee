import { setImmediate as nextTurn } from 'node:timers/promises';
import { Refusal } from '../../contract/problems';
import type { Draft } from '../../match/draft';
import { hasCustomSetup } from '../../match/terms';
import { applyTimeout, hasMovePending } from '../../match/time-outs';
import { afterOutages } from '../../match/timing';
import type { NodeReport } from '../../store/writing/tasks';
import { atMost } from '../concurrency/scheduler';
import type { MatchDependencies } from './dependencies';
import { NO_REPLY } from './writer';

const SWEPT_AT_ONCE = 100;
/** A sweep goes on without the matches that take longer, as one may be waiting behind its creator's long jobs. */
const PATIENCE_MS = 100;

/** Who sent a request: `undefined` until all of it has arrived, then `null` until its token has been looked up. */
type Sender = () => string | null | undefined;

/** Fires the clocks and expiries of all matches, and keeps downtime off them. */
export class ClockService {
  private missedBeat = false;
  private absencesRecorded = false;
  /** The clocks on show have still to be moved for an outage. */
  private owesTime = false;
  private readonly arrivals = new Set<{ matchId: string; since: number; sender: Sender }>();
  /** Every request that had reached us by this time has been noted. */
  private notedUpTo = 0;
  private readonly visits = new Map<string, Promise<void>>();
  private readonly failures: unknown[] = [];

  /** A gap in the heartbeat longer than `tolerance` is an outage. */
  constructor(
    private readonly deps: MatchDependencies,
    private readonly tolerance: number,
  ) {}

  /** The next beat follows known downtime, so however short the gap is, it counts. */
  expectOutage(): void {
    this.missedBeat = true;
  }

  /** Notes a request to change a match, so that its clock does not fire meanwhile. Returns what ends that. */
  noteArrival(matchId: string, sender: Sender): () => void {
    // Not the time now: if this thread has been busy, the request has lain unread in its socket.
    const arrival = { matchId, since: this.notedUpTo, sender };
    this.arrivals.add(arrival);
    return () => this.arrivals.delete(arrival);
  }

  /** Says how far clocks may fire: all downtime is on record up to then, and every node has dealt with all but `pending`. */
  async beat(): Promise<NodeReport> {
    const { store, registry, now } = this.deps;
    const tolerance = this.missedBeat ? 0 : this.tolerance;
    this.missedBeat = true;
    const at = now();
    // One pass of the event loop accepts a connection, and the next reads its request.
    for (let pass = 0; pass < 3; pass++) await nextTurn();
    this.notedUpTo = at;
    const pending = [...this.arrivals].flatMap(({ matchId, since, sender }) => {
      const playerId = sender();
      return playerId === undefined ? [] : [{ matchId, playerId, since }];
    });
    const { outage, others } = await store.uptime.beat(at, tolerance, pending);
    this.missedBeat = false;
    this.owesTime ||= outage;
    if (!this.absencesRecorded) {
      const loaded = registry.games.map(({ id, rulesVersion }) => ({ game: id, rulesVersion }));
      if (await store.uptime.recordAbsences(store.matchReader.missingRules, loaded, at)) this.owesTime = true;
      this.absencesRecorded = true;
    }
    return {
      at: Math.min(at, ...others.map((other) => other.at)),
      pending: [...pending, ...others.flatMap((other) => other.pending)],
    };
  }

  /** `report` comes from `beat`. One match's failure holds up no other's clock, and is thrown at the end. */
  async sweep(report: NodeReport): Promise<void> {
    const { matchReader } = this.deps.store;
    const ids = new Set(await matchReader.due(report.at));
    if (this.owesTime) {
      // Only for show: a match that this misses gets its time back when it falls due.
      this.owesTime = false;
      for (const id of await matchReader.onTheClock()) ids.add(id);
    }
    for (const left = [...ids].filter((id) => !this.visits.has(id)); left.length > 0;) {
      await atMost(
        PATIENCE_MS,
        Promise.all(left.splice(0, SWEPT_AT_ONCE).map((id) => this.visit(id, report))),
      );
    }
    if (this.failures.length > 0) throw this.failures.splice(0)[0];
  }

  /** Waits for the matches that sweeps have gone on without. */
  async settle(): Promise<void> {
    await Promise.all(this.visits.values());
    if (this.failures.length > 0) throw this.failures.splice(0)[0];
  }

  private visit(id: string, { at, pending }: NodeReport): Promise<void> {
    const { store, writer, scheduler } = this.deps;
    const decide = async (draft: Draft): Promise<void> => {
      const outages = await store.uptime.outagesAfter(draft.match.timing.timedFrom, draft.match);
      const timing = afterOutages(draft.match.timing, outages);
      if (timing !== draft.match.timing) draft.edit({ timing });
      if (!hasMovePending(draft.match, pending, at))
        await scheduler.step(draft.match.creatorId, () => applyTimeout(draft, at));
    };
    const isLong = (draft: Draft): boolean =>
      draft.match.clock?.onTimeout === 'move' && hasCustomSetup(draft);
    const visit = writer
      .update(id, decide, { ...NO_REPLY, isLong })
      .catch((error: unknown) => {
        // A creator who is past a limit has the clock's moves put off, which is no failure of ours.
        if (!(error instanceof Refusal && error.particulars.retryAfter)) this.failures.push(error);
      })
      .then(() => void this.visits.delete(id));
    this.visits.set(id, visit);
    return visit;
  }
}
