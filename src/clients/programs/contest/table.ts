// Plays one match of a contest: asks each awaited program, on the runner's clock, and passes on what it answered.
import { hash } from 'node:crypto';
import { forfeitClock } from '../command';
import { illegalMove, ProgramError } from '../faults';
import type { Program, Session } from '../program';

/** The parts of an Update that the runner fills in. */
interface Update {
  match: { id: string; fairness: object };
}

/** A match in play, in this process or on a server. Bots move by themselves. */
export interface Table {
  id: string;
  /** By seat. */
  players: readonly { id: string }[];
  /** The programs' seats that must move now. There is none once it has ended. */
  awaiting(): readonly number[] | Promise<readonly number[]>;
  /** What the seat sees, with the moves since the last call. */
  update(seat: number): Update | Promise<Update>;
  /** Returns why the line is no legal move, or `null`. */
  move(seat: number, line: string): Promise<string | null>;
  /** Does nothing if the seat is no longer in play. */
  resign(seat: number, fault: ProgramError['stored']): Promise<void>;
}

export interface TableTerms {
  seconds: number;
  startSeconds: number;
  seeded: boolean;
}

/** `programs` are by their player's id. At `stop` it throws, and leaves the match as it stands. */
export async function playTable(
  table: Table,
  programs: ReadonlyMap<string, Program>,
  terms: TableTerms,
  stop: AbortSignal,
): Promise<void> {
  const seated = new Map<number, { program: Program; session: Session }>();
  const answerOf = async (seat: number, update: Update): Promise<string | ProgramError> => {
    const { session } = seated.get(seat) ?? {};
    if (!session) throw new Error(`No program has seat ${seat} of the match ${table.id}.`);
    const limit = { seconds: terms.seconds, extraSeconds: session.isStarting ? terms.startSeconds : 0 };
    return session
      .ask(asSent(update, terms, limit.extraSeconds), limit, stop)
      .catch((error: unknown) => (error instanceof ProgramError ? error : Promise.reject(error)));
  };
  try {
    // All start at once, so that one need not wait for another's first move before it can load.
    for (const [seat, { id }] of table.players.entries()) {
      const program = programs.get(id);
      if (program) seated.set(seat, { program, session: await program.join(table.id) });
    }
    for (let awaited; (awaited = await table.awaiting()).length > 0;) {
      const turns = await Promise.all(
        awaited.map(async (seat) => ({ seat, update: await table.update(seat) })),
      );
      const answers = await Promise.all(
        turns.map(async ({ seat, update }) => ({ seat, answer: await answerOf(seat, update) })),
      );
      // The order of seats decides, and not who was quicker, so a run can be repeated. Moves come before
      // resignations, which could end the match before a legal move had been counted.
      const failed: { seat: number; error: ProgramError }[] = [];
      for (const { seat, answer } of answers) {
        if (answer instanceof ProgramError) failed.push({ seat, error: answer });
        else {
          const why = await table.move(seat, answer);
          if (why !== null) failed.push({ seat, error: illegalMove(answer, why) });
        }
      }
      for (const { seat, error } of failed) {
        const failing = seated.get(seat);
        seated.delete(seat);
        await failing?.program.fail(failing.session, error);
        await table.resign(seat, error.stored);
      }
    }
  } catch (error) {
    await Promise.all([...seated.values()].map(({ program, session }) => program.abandon(session)));
    throw error;
  }
  for (const { program, session } of seated.values()) program.finish(session);
}

/** Adds the clock, which the server does not run in a contest. */
function asSent(update: Update, { seconds, seeded }: TableTerms, extraSeconds: number): object {
  const { match } = update;
  const deadline = new Date(Date.now() + 1000 * (seconds + extraSeconds)).toISOString();
  // The real commitment would let a program recognise a deal, and test its guesses of the seed.
  const fairness = seeded ? { ...match.fairness, commitment: hash('sha256', match.id) } : match.fairness;
  // Programs have always been sent whole seconds. The deadline is exact.
  return { ...update, match: { ...match, clock: forfeitClock(Math.ceil(seconds)), deadline, fairness } };
}
