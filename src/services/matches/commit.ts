import { at } from '../../engine/at';
import type { Change, Draft } from '../../match/draft';
import type { Revision } from '../../match/record';
import { MOST_UNFINISHED_MATCHES, newcomersTo, peopleNamedBy } from '../../match/seating';
import { type MatchAnswer, matchIn, withResult } from '../../match/views';
import type { Store } from '../../store/store';
import type { Receipt } from '../../store/writing/receipts';
import {
  bytesOf,
  type Guard,
  isLargeWrite,
  type MoveRows,
  moveRowsOf,
  rowsOf,
  type Write,
} from '../../store/writing/write';
import type { Now } from '../caller';
import type { Budget } from '../concurrency/budget';
import { URGENT } from '../concurrency/scheduler';

/** Who is charged for a write, how it is answered, and what else is stored with it. */
export interface WriteRequest<T = void> {
  budget: Budget;
  /** Is given the first draft's match. A `large` write has too many moves to hold in the answer. */
  answer?(revision: Revision, large: boolean): T & MatchAnswer;
  /** Keeps the answer for repeats of the request. */
  receipt?: Receipt;
  tournament?: Write['tournament'];
}

/**
 * Stores the drafts that have changed, all or none. The answer is made first, so a game that cannot show its new
 * position stores nothing.
 */
export async function commit<T>(
  store: Store,
  drafts: readonly Draft[],
  { budget, answer: answerOf, receipt, tournament }: WriteRequest<T>,
  now: Now,
): Promise<{ revisions: Revision[]; answer: T | undefined }> {
  const changed = drafts.filter((draft) => draft.changed);
  const moves = await budget.through(encodeMoves(changed), URGENT);
  await budget.waitForStorage();

  // Nothing waits from here to the write, so the next player's clock starts now.
  const changes = changed.map((draft) => draft.toChange(now()));
  const rows = changes.map((change, index) => rowsOf(change, at(moves, index)));
  const large = isLargeWrite({ changes: rows });
  const first = at(drafts, 0);
  const answer = answerOf?.(first.changed ? at(changes, 0) : { match: first.match, steps: [] }, large);
  const write: Write = {
    changes: rows,
    guards: guardsOf(drafts, changes),
    tournament,
    receipt: receipt && answer ? { ...receipt, answer, matchId: matchIn(answer).id } : undefined,
  };
  if (changes.length === 0 && !write.receipt) {
    await store.matches.requireCurrent(drafts.map(({ match }) => match));
    return { revisions: [], answer };
  }

  budget.chargeStorage(bytesOf(write) + (write.receipt ? JSON.stringify(answer).length : 0));
  const results = await store.matches.save(
    write,
    changes.map(({ match }) => match),
  );
  const revisions = changes.map(({ match, steps }) => {
    const result = results.find(({ matchId }) => matchId === match.id);
    // Followers read a large change's moves back from the store, as fast as they can take them.
    return { match: result ? { ...match, result } : match, steps: large ? [] : steps };
  });
  for (const revision of revisions) store.moves.extend(revision);
  return { revisions, answer: answer && withResult(answer, results) };
}

function* encodeMoves(drafts: readonly Draft[]): Generator<void, MoveRows[]> {
  const rows: MoveRows[] = [];
  for (const { match, steps, renamedSteps } of drafts)
    rows.push(yield* moveRowsOf(match.id, renamedSteps ?? steps));
  return rows;
}

/** What the database must still find true, beside the version of each changed match. */
function guardsOf(drafts: readonly Draft[], changes: readonly Change[]): Guard[] {
  const guards: Guard[] = [];
  for (const { changed, match } of drafts)
    if (!changed) guards.push({ kind: 'unchanged', matchId: match.id, version: match.version });
  for (const change of changes) {
    for (const playerId of newcomersTo(change))
      guards.push({ kind: 'room', playerId, limit: MOST_UNFINISHED_MATCHES });
    for (const { id, name, arrives } of peopleNamedBy(change))
      guards.push({ kind: 'player', playerId: id, name, active: arrives });
  }
  return guards;
}
