import { setImmediate as nextTurn } from 'node:timers/promises';
import { Refusal } from '../../contract/problems';
import type { Draft } from '../../match/draft';
import { seatsInPlayOf } from '../../match/leaving';
import { hasCustomSetup } from '../../match/terms';
import { applyTimeout, hasMovePending } from '../../match/time-outs';
import { afterOutages } from '../../match/timing';
import type { Store } from '../../store/store';
import type { NodeReport } from '../../store/writing/tasks';
import type { Caller, Now } from '../caller';
import type { Budgets } from '../concurrency/budget';
import { atMost, URGENT } from '../concurrency/scheduler';
import type { GameRegistry } from '../games';
import { ID_PATTERN } from '../ids';
import type { GameAbsences } from './absences';
import type { GameFaults } from './faults';
import type { MatchWriter } from './writer';

const SWEPT_AT_ONCE = 100;
/** A sweep goes on without the matches that take longer, as one may be waiting behind its creator's long jobs. */
const PATIENCE_MS = 100;

/** Fires the clocks and expiries of all matches, and keeps downtime off them. */
export class ClockService {
  /** Every request that arrived before this time has been noted. So a new request arrived no earlier than this. */
  notedUpTo = 0;
  private missedBeat = false;
  private stopping = false;
  /** An outage has ended, and the stored deadlines do not include it yet. */
  private owesTime = false;
  /**
   * Not a `Set`: one that is added to and deleted from this often keeps its old entries, and so whole requests, alive
   * until the next full garbage collection.
   */
  private readonly arrivals: { matchId: string; caller: Caller; whole(): boolean }[] = [];
  /** The matches whose clocks the latest sweep has held off, with their deadlines. */
  private readonly held = new Map<string, { deadline: number; report: NodeReport }>();
  /** The suspended and erased players whom the latest sweep found still to be taken out of their matches. */
  private leavers: readonly string[] = [];
  private readonly visits = new Map<string, Promise<void>>();
  private readonly failures: unknown[] = [];

  /** A gap in the heartbeat longer than `tolerance` is an outage. */
  constructor(
    private readonly store: Store,
    private readonly registry: GameRegistry,
    private readonly writer: MatchWriter,
    private readonly faults: GameFaults,
    private readonly absences: GameAbsences,
    private readonly budgets: Budgets,
    private readonly now: Now,
    private readonly tolerance: number,
  ) {}

  /** The next beat follows known downtime, so however short the gap is, it counts. */
  expectOutage(): void {
    this.missedBeat = true;
  }

  /** Leaves the time-outs that have not begun for the next start. Each could take seconds, if its game loops. */
  stop(): void {
    this.stopping = true;
  }

  /** Notes a request to change a match, so that its clock does not fire meanwhile. Returns what ends that. */
  noteArrival(matchId: string, caller: Caller, whole: () => boolean): () => void {
    const arrival = { matchId, caller, whole };
    this.arrivals.push(arrival);
    return () => this.arrivals.splice(this.arrivals.indexOf(arrival), 1);
  }

  /** While a clock waits for a move that arrived in time, a late move from the same player fires it. */
  async fireIfLate(matchId: string, { arrivedSince, player }: Caller): Promise<void> {
    const held = this.held.get(matchId);
    if (!held || arrivedSince <= held.deadline) return;
    const pending = held.report.pending.filter(({ playerId }) => playerId !== player?.id);
    await this.visit(matchId, { ...held.report, pending });
  }

  /** Writes the heartbeat. Returns the time up to which clocks may fire, and the requests that any node has yet to answer. */
  async beat(): Promise<NodeReport> {
    const tolerance = this.missedBeat ? 0 : this.tolerance;
    this.missedBeat = true;
    const at = this.now();
    // One pass of the event loop accepts a connection, and the next reads its request.
    for (let pass = 0; pass < 3; pass++) await nextTurn();
    this.notedUpTo = at;
    for (const { caller, whole } of this.arrivals) if (!whole()) caller.arrivedSince = at;
    const pending = this.arrivals
      .filter(({ matchId, whole }) => whole() && ID_PATTERN.test(matchId))
      .map(({ matchId, caller }) => ({
        matchId,
        playerId: caller.player?.id ?? null,
        since: caller.arrivedSince,
      }));
    const { outage, others } = await this.store.uptime.beat(at, tolerance, pending);
    this.missedBeat = false;
    this.owesTime ||= outage;
    if (await this.absences.update(at, others)) this.owesTime = true;
    return {
      at: Math.min(at, ...others.map((other) => other.at)),
      pending: [...pending, ...others.flatMap((other) => other.pending)],
    };
  }

  /** `report` comes from `beat`. One match's failure holds up no other's clock, and is thrown at the end. */
  async sweep(report: NodeReport): Promise<void> {
    const { matchReader } = this.store;
    const ids = new Set(await matchReader.due(report.at));
    for (const id of this.held.keys()) if (!ids.has(id)) this.held.delete(id);
    if (this.owesTime) {
      // This only corrects the deadlines that clients see. A match that it misses gets its time back when it falls due.
      this.owesTime = false;
      for (const id of await matchReader.onTheClock()) ids.add(id);
    }
    if (ids.size > 0) this.leavers = await this.store.accountChanges.leavers();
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

  private visit(id: string, report: NodeReport): Promise<void> {
    const visit = this.fire(id, report)
      .catch((error: unknown) => {
        // A creator who is past a limit has the clock's moves put off, which is no failure of ours.
        if (!(error instanceof Refusal && error.particulars.retryAfter)) this.failures.push(error);
      })
      .then(() => void this.visits.delete(id));
    this.visits.set(id, visit);
    return visit;
  }

  /** Gives a match back the time of any outage, and then does what is due. */
  private async fire(id: string, report: NodeReport): Promise<void> {
    const match = await this.writer.latestKnown(id);
    // A clock's move with custom heroes may be large, so the match's creator is charged for it.
    const isLarge = match.clock?.onTimeout === 'move' && hasCustomSetup(match, this.registry.find(match));
    const budget = isLarge ? this.budgets.of(match.creatorId) : this.budgets.ofServer('clocks');
    const decide = async (draft: Draft): Promise<void> => {
      const outages = await this.store.uptime.outagesAfter(draft.match.timing.timedFrom, draft.match);
      const timing = afterOutages(draft.match.timing, outages);
      if (timing !== draft.match.timing) draft.edit({ timing });
      // Such a player can no longer move, so must not lose on time before they are taken out.
      if (this.leavers.some((playerId) => seatsInPlayOf(draft, playerId).length > 0)) return;
      if (timing.deadline !== null && hasMovePending(draft.match, report.pending, report.at))
        this.held.set(id, { deadline: timing.deadline, report });
      else await budget.step(() => this.stopping || applyTimeout(draft, report.at), URGENT);
    };
    const update = (): Promise<void> => this.faults.updateOrAbort(id, budget, decide);
    return isLarge ? budget.largeChange(update) : update();
  }
}
