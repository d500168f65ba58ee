import type { RulesId } from '../match/record';
import type { Outage } from '../match/timing';
import type { Client } from './database/database';
import type { WriteQueue } from './writing/queue';

const sameRules =
  (one: RulesId) =>
  (other: RulesId): boolean =>
    one.game === other.game && one.rulesVersion === other.rulesVersion;

/** The times at which matches could not be played: gaps in the heartbeat that all nodes share, and games not loaded. */
export class Uptime {
  constructor(
    private readonly reader: Client,
    private readonly queue: WriteQueue,
  ) {}

  /** Records that we are up, and a gap of more than `tolerance` since anyone last did as an outage. */
  beat(at: number, tolerance: number): Promise<Outage | null> {
    // A disk that is nearly full takes heartbeats and refuses moves, and the clocks would run on. So after a
    // failed write, a beat counts only if something large fits too.
    return this.queue.run('beat', { at, tolerance, proveRoom: !this.queue.healthy });
  }

  /** Begins the absences of rules that are missing, and ends those of rules that are loaded. True if any ended. */
  async recordAbsences(
    missing: readonly RulesId[],
    loaded: readonly RulesId[],
    at: number,
  ): Promise<boolean> {
    const open = await this.reader.gameAbsence.findMany({ where: { endedAt: null } });
    const gone = missing.filter((rules) => !open.some(sameRules(rules)));
    const back = open.filter((rules) => loaded.some(sameRules(rules)));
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
