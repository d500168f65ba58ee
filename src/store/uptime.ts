import { randomUUID } from 'node:crypto';
import type { Client } from './database';
import type { WriteQueue } from './write-queue';

/** In bytes: more than any ordinary move writes. */
const BALLAST = 256 * 1024;

export interface Outage {
  startedAt: number;
  endedAt: number;
}

/** The heartbeat that all nodes share, and the gaps in it. */
export class Uptime {
  constructor(
    private readonly reader: Client,
    private readonly queue: WriteQueue,
  ) {}

  /** Records that we are up, and a gap of more than `tolerance` since anyone last did as an outage. */
  beat(now: () => number, tolerance: number): Promise<{ at: number; outage: Outage | null }> {
    return this.queue.run(async ({ client }) => {
      const beatAt = new Date(now());
      const at = beatAt.getTime();
      if (!this.queue.healthy) await proveRoom(client);
      // Changes nothing in a row that exists, but locks it, so that two nodes never record one gap twice.
      const last = await client.heartbeat.upsert({
        where: { id: 1 },
        create: { id: 1, beatAt },
        update: { id: 1 },
      });
      const gap = at - last.beatAt.getTime();
      // A little ahead is another node's clock. Far ahead, the time has been set back, and we start afresh.
      if (gap > 0 || gap < -10_000) await client.heartbeat.updateMany({ data: { beatAt } });
      if (gap <= tolerance) return { at, outage: null };
      await client.outage.create({ data: { startedAt: last.beatAt, endedAt: beatAt } });
      return { at, outage: { startedAt: last.beatAt.getTime(), endedAt: at } };
    });
  }

  async outagesAfter(time: number): Promise<Outage[]> {
    const rows = await this.reader.outage.findMany({ where: { endedAt: { gt: new Date(time) } } });
    return rows.map(({ startedAt, endedAt }) => ({
      startedAt: startedAt.getTime(),
      endedAt: endedAt.getTime(),
    }));
  }
}

/**
 * A disk that is nearly full takes heartbeats and refuses moves, and the clocks would run on. So after a
 * failed write, a beat counts only if something large fits too: an expired receipt, which upkeep then prunes.
 */
async function proveRoom(client: Client): Promise<void> {
  const blank = { playerId: '', fingerprint: '', expiresAt: new Date(0) };
  await client.receipt.create({ data: { ...blank, key: randomUUID(), answer: ' '.repeat(BALLAST) } });
}
