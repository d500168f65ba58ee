import { sqltag as sql } from '@prisma/client/runtime/client';
import { type Rename, renamedAnswer } from '../../match/renamed-answers';
import type { NewRow, Row, Transaction } from '../database/database';
import { stepOf } from '../matches/rows';
import { facetOf, labelTerm } from '../results/search';
import type { ChangeRows } from './write';

/** Carries new labels into all else that holds the old ones: a match's moves, its result, and the answers kept for repeats. */
export async function storeRenames(transaction: Transaction, all: readonly ChangeRows[]): Promise<void> {
  const changes = all.flatMap(({ match, moves, rename }) =>
    rename ? [{ id: match.id, moves, rename }] : [],
  );
  if (changes.length === 0) return;
  await transaction.insert(
    'Move',
    changes.flatMap(({ moves }) => moves),
    ['matchId', 'number'],
  );
  const receipts = await transaction.run<Row<'Receipt'>>(
    sql`SELECT * FROM "Receipt" WHERE "matchId" IN ${transaction.list(changes.map(({ id }) => id))}`,
  );
  for (const { id, moves, rename } of changes) {
    await renameInResult(transaction, id, rename);
    const own = receipts.filter(({ matchId }) => matchId === id);
    if (own.length === 0) continue;
    const steps = new Map(moves.map((row) => [row.number, stepOf(decoded(row))]));
    const answerOf = (json: string): string => JSON.stringify(renamedAnswer(JSON.parse(json), rename, steps));
    await transaction.insert(
      'Receipt',
      own.map((row) => ({ ...row, answer: answerOf(row.answer) })),
      ['playerId', 'key'],
    );
  }
}

/** Only `events` is ever sent as bytes. */
function decoded(row: NewRow<'Move'>): Row<'Move'> {
  return { ...row, events: Buffer.from(row.events).toString() } as Row<'Move'>;
}

async function renameInResult(
  { run, insert }: Transaction,
  matchId: string,
  { labelsBefore, seats, resultText }: Rename,
): Promise<void> {
  const labels = seats.map(({ label }) => label ?? '');
  if (resultText === null || labels.every((label, seat) => label === labelsBefore[seat])) return;
  const [result] = await run<Pick<Row<'Result'>, 'number' | 'game' | 'rated' | 'finishedAt'>>(sql`
    UPDATE "Result" SET "text" = ${resultText} WHERE "matchId" = ${matchId}
    RETURNING "number", "game", "rated", "finishedAt"`);
  if (!result) return;
  const { number: resultNumber, finishedAt } = result;
  for (const [seat, label] of labels.entries()) {
    if (label === labelsBefore[seat]) continue;
    await run(
      sql`UPDATE "ResultSeat" SET "label" = ${label} WHERE "resultNumber" = ${resultNumber} AND "seat" = ${seat}`,
    );
  }
  const facet = facetOf(result.game, result.rated, '');
  const [before, after] = [new Set(labelsBefore.map(labelTerm)), new Set(labels.map(labelTerm))];
  for (const term of before) {
    if (after.has(term)) continue;
    await run(sql`DELETE FROM "ResultTerm"
      WHERE "term" = ${term} AND "facet" = ${facet} AND "finishedAt" = ${finishedAt} AND "resultNumber" = ${resultNumber}`);
  }
  await insert(
    'ResultTerm',
    [...after].filter((term) => !before.has(term)).map((term) => ({ term, facet, finishedAt, resultNumber })),
  );
}
