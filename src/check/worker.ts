// The thread on which a module's code runs, so that it can be stopped from outside.
import { parentPort, workerData } from 'node:worker_threads';
import { SetupError } from '../contract/problems';
import { readModule } from '../loading/load';
import type { CheckedMatch, SeatMove } from './failure';
import { FUNCTION_NAMES } from './purity';
import { checkGame, checkRecordings, type Observer, type Recording, type Report } from './suite';

export interface Task {
  entry: string;
  /** The place of the game in the module's list. */
  index: number;
  /** To be replayed, in place of the suite. */
  recordings?: Recording[];
  /** Shared with the watchdog: the number of calls into the game, and the latest one's place in `FUNCTION_NAMES`. */
  pulse: Int32Array;
}

export type Message =
  | { kind: 'loaded'; titles: string[] }
  | { kind: 'unloadable'; line: string }
  | { kind: 'match'; terms: CheckedMatch }
  | { kind: 'move'; made: SeatMove }
  | { kind: 'done'; report: Report };

/** As JSON, since what a game returns may hold things that cannot be posted. */
function post(message: Message): void {
  parentPort?.postMessage(JSON.stringify(message));
}

async function work({ entry, index, recordings, pulse }: Task): Promise<void> {
  const { games } = await readModule(entry);
  const titles = games.map(({ id, rulesVersion }) => `${id} (rules version ${rulesVersion})`);
  const repeated = titles.find((title, place) => titles.indexOf(title) < place);
  if (repeated) throw new SetupError(`Cannot load ${entry}: it has ${repeated} twice.`);
  post({ kind: 'loaded', titles });
  const game = games[index];
  if (!game) throw new SetupError(`Cannot load ${entry}: it exports other games each time.`);
  const observer: Observer = {
    onMatch: (terms) => post({ kind: 'match', terms }),
    onMove: (made) => post({ kind: 'move', made }),
    onCall(name) {
      Atomics.add(pulse, 0, 1);
      Atomics.store(pulse, 1, FUNCTION_NAMES.indexOf(name));
    },
  };
  const report = recordings
    ? { variants: 0, matches: 0, moves: 0, recordings, failure: checkRecordings(game, recordings, observer) }
    : checkGame(game, observer);
  post({ kind: 'done', report });
}

work(workerData).catch((error: unknown) => {
  if (!(error instanceof SetupError)) throw error;
  post({ kind: 'unloadable', line: error.message });
});
