import { RulesId, rulesKeyOf } from '../match/record';
import type { PendingRequest } from '../match/time-outs';
import type { Outage } from '../match/timing';
import type { Client } from './database/database';
import type { WriteQueue } from './writing/queue';
import type { TaskOutput } from './writing/tasks';

/** How long the other nodes' clocks wait for one that has gone silent. */
const NODE_SILENCE_MS = 5000;

/** The times at which matches could not be played: gaps in the heartbeat that all nodes share, and games not loaded. */
export class Uptime {
  constructor(
    private readonly reader: Client,
    private readonly queue: WriteQueue,
    /** `null` where no other node can exist. */
    private readonly node: string | null,
    private readonly loaded: readonly RulesId[],
  ) {}

  /**
   * Records that we are up, and a gap of more than `tolerance` since anyone last did as an outage. With `pending`, it
   * tells the other nodes what we have in hand, and hears the same from them.
   */
  beat(at: number, tolerance: number, pending?: PendingRequest[]): Promise<TaskOutput<'beat'>> {
    const node =
      this.node && pending
        ? { id: this.node, pending, rules: this.loaded, liveSince: at - NODE_SILENCE_MS }
        : undefined;
    // A disk that is nearly full takes heartbeats and refuses moves, and the clocks would run on. So after a
    // failed write, a beat counts only if something large fits too.
    return this.queue.run('beat', { at, tolerance, proveRoom: !this.queue.healthy, node });
  }

  /** Tells the other nodes not to wait for us. */
  async leave(): Promise<void> {
    if (this.node && this.queue.healthy) await this.queue.run('removeNode', this.node);
  }

  /** Begins the absences of rules that are missing, and ends those of rules that are present. True if any ended. */
  async recordAbsences(
    missing: readonly (RulesId & { since: number })[],
    present: readonly RulesId[],
    at: number,
  ): Promise<boolean> {
    const open = await this.reader.gameAbsence.findMany({ where: { endedAt: null } });
    const gone = missing.filter((rules) => !open.map(rulesKeyOf).includes(rulesKeyOf(rules)));
    const back = open.filter((rules) => present.map(rulesKeyOf).includes(rulesKeyOf(rules)));
    if (gone.length + back.length > 0) await this.queue.run('recordAbsences', { gone, back, at });
    return back.length > 0;
  }

  /** Those that bear on a match with these rules, and have ended after `time`. */
  async outagesAfter(time: number, { game, rulesVersion }: RulesId): Promise<Outage[]> {
    const where = { endedAt: { gt: new Date(time) } };
    const rows = [
      ...(await this.reader.outage.findMany({ where })),
      ...(await this.reader.gameAbsence.findMany({ where: { ...where, game, rulesVersion } })),
    ];
    return rows.map(({ startedAt, endedAt }) => ({ startedAt: Number(startedAt), endedAt: Number(endedAt) }));
  }
}
