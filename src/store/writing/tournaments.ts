import { sqltag as sql } from '@prisma/client/runtime/client';
import type { Transaction } from '../database/database';
import type { TournamentRows } from '../tournaments/rows';

/** Raises the tournament's version. False if another write has raised it first. */
export async function claimVersion(
  { run }: Transaction,
  { row: { id, version } }: TournamentRows,
): Promise<boolean> {
  if (version === 1) return true;
  const claimed = await run(sql`
    UPDATE "Tournament" SET "version" = ${version} WHERE "id" = ${id} AND "version" = ${version - 1} RETURNING "id"`);
  return claimed.length > 0;
}

/** After `claimVersion`, and after the matches of its new legs. */
export async function storeTournament(
  { run, insert, list, announce }: Transaction,
  { row, entrants, removed, pairings, legs, scored, cutOff }: TournamentRows,
): Promise<void> {
  await insert('Tournament', [row], ['id']);
  if (removed.length > 0)
    await run(sql`DELETE FROM "Entrant" WHERE "tournamentId" = ${row.id} AND "playerId" IN ${list(removed)}`);
  await insert('Entrant', entrants, ['tournamentId', 'playerId']);
  await insert('Pairing', pairings, ['tournamentId', 'round', 'number']);
  if (cutOff.length > 0) await run(sql`DELETE FROM "Board" WHERE "matchId" IN ${list(cutOff)}`);
  await insert('Board', legs);
  if (scored.length > 0) await run(sql`UPDATE "Board" SET "due" = false WHERE "matchId" IN ${list(scored)}`);
  await announce([{ changedTournament: row.id }]);
}

/** Marks ended matches for their tournaments to score. It shares their commit, so a kill cannot lose the mark. */
export async function markLegsDue({ run, list }: Transaction, matchIds: readonly string[]): Promise<void> {
  if (matchIds.length > 0)
    await run(sql`UPDATE "Board" SET "due" = true WHERE "matchId" IN ${list(matchIds)}`);
}

/** Tournaments hold only ids, but a reader who waits for a new version must hear of a new name. Returns their ids. */
export async function renameInTournaments(
  { run, announce }: Transaction,
  { playerId, erased }: { playerId: string; erased: boolean },
): Promise<string[]> {
  if (erased) await run(sql`UPDATE "Tournament" SET "name" = 'Tournament' WHERE "organiserId" = ${playerId}`);
  const mention = `%"${playerId}"%`;
  const rows = await run<{ id: string }>(sql`
    UPDATE "Tournament" SET "version" = "version" + 1 WHERE "id" IN (
      SELECT "tournamentId" FROM "Entrant" WHERE "playerId" = ${playerId}
      UNION SELECT "id" FROM "Tournament" WHERE "organiserId" = ${playerId}
      UNION SELECT "id" FROM "Tournament"
        WHERE "status" IN ('open', 'running') AND ("invited" LIKE ${mention} OR "terms" LIKE ${mention}))
    RETURNING "id"`);
  await announce(rows.map(({ id }) => ({ changedTournament: id })));
  return rows.map(({ id }) => id);
}
