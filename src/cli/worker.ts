// The module that each worker thread runs: `Tasks`, wired to the games and to a connection of its own.
import { Piscina } from 'piscina';
import { games } from '../games';
import { exportPiece as exportOnePiece } from '../services/history/export';
import { computeStats } from '../services/history/stats';
import { countDraws } from '../services/jobs/draws';
import { playOut } from '../services/jobs/playouts';
import type { Tasks } from '../services/jobs/tasks';
import { Shelf } from '../services/shelf';
import { isOutage, messageOf, OUTAGE_IN_WORKER } from '../store/failures';
import { readDatabase } from '../store/open';
import { Results } from '../store/results';

const shelf = new Shelf(games);
let results: Results | undefined;

async function withResults<T>(work: (results: Results) => Promise<T>): Promise<T> {
  try {
    results ??= new Results((await readDatabase(Piscina.workerData)).reader);
    return await work(results);
  } catch (error) {
    // Only an error's message crosses to the main thread, not its codes.
    throw isOutage(error) ? new Error(`${OUTAGE_IN_WORKER}: ${messageOf(error)}`) : error;
  }
}

export const draws: Tasks['draws'] = (task) => {
  const { fairnessTest } = shelf.named(task.game);
  return fairnessTest ? countDraws(fairnessTest, task) : [];
};
export const playouts: Tasks['playouts'] = (task) => playOut(shelf.named(task.game), task);
export const stats: Tasks['stats'] = (task) => withResults((from) => computeStats(from, task));
export const exportPiece: Tasks['exportPiece'] = (task) => withResults((from) => exportOnePiece(from, task));
