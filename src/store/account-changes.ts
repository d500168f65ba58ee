import type { Client } from './database/database';
import type { WriteQueue } from './writing/queue';

/** A change of a player that has yet to reach all of their matches. */
export interface AccountChange {
  playerId: string;
  /** New with each change. */
  stamp: string;
  /** The names that their matches may still hold, and `EVERY_LABEL` if their labels are to be cleared. */
  formerNames: string[];
  /** Their matches are done up to this id. */
  doneUpTo: string;
  erasedByOperator: boolean;
}

export class AccountChanges {
  constructor(
    private readonly reader: Client,
    private readonly queue: WriteQueue,
  ) {}

  async of(playerId: string): Promise<AccountChange | null> {
    const row = await this.reader.amendment.findUnique({ where: { playerId } });
    return (
      row && {
        playerId,
        stamp: row.stamp,
        formerNames: JSON.parse(row.formerNames),
        doneUpTo: row.doneUpTo,
        erasedByOperator: row.erasedByOperator,
      }
    );
  }

  /** The players whose pending changes nobody has worked on between these times. */
  async untouched(from: number, to: number): Promise<string[]> {
    const where = { NOT: { touchedAt: { gt: new Date(from), lt: new Date(to) } } };
    return (await this.reader.amendment.findMany({ where })).map(({ playerId }) => playerId);
  }

  /** The suspended and erased players who may not yet have been taken out of all their matches. */
  async leavers(): Promise<string[]> {
    const pending = (await this.reader.amendment.findMany({ select: { playerId: true } })).map(
      ({ playerId }) => playerId,
    );
    if (pending.length === 0) return [];
    const where = { id: { in: pending }, status: { not: 'active' } };
    return (await this.reader.player.findMany({ where, select: { id: true } })).map(({ id }) => id);
  }

  /** The next matches that a player has or ever had a part in, oldest first. */
  async matchesAfter(playerId: string, afterId: string, limit: number, unfinished?: true): Promise<string[]> {
    const rows = await this.reader.participant.findMany({
      where: { playerId, unfinished, matchId: { gt: afterId } },
      orderBy: { matchId: 'asc' },
      take: limit,
      select: { matchId: true },
    });
    return rows.map(({ matchId }) => matchId);
  }

  /** Which of these games a player has a match of. It may walk all of their matches, so is for the shell alone. */
  async gamesAmong(playerId: string, games: readonly string[]): Promise<string[]> {
    const played = async (game: string): Promise<string[]> =>
      (await this.reader.participant.findFirst({ where: { playerId, match: { game } } })) ? [game] : [];
    return (await Promise.all(games.map(played))).flat();
  }

  /** False if the player has been changed again, or the work has been finished elsewhere. */
  noteProgress({ playerId, stamp, doneUpTo }: AccountChange, now: number): Promise<boolean> {
    return this.queue.run('noteProgress', { playerId, stamp, doneUpTo, now });
  }

  /** Deletes what an erased player alone had a use for. */
  async dropBelongings(playerId: string): Promise<void> {
    while (!(await this.queue.run('dropBelongings', playerId)));
  }

  /** Does nothing if the player has been changed again. */
  close({ playerId, stamp }: AccountChange): Promise<void> {
    return this.queue.run('closeAccountChange', { playerId, stamp });
  }
}
