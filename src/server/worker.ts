// The module that each worker thread runs: `Tasks`, wired to the games and to a connection of its own.
import { Piscina } from 'piscina';
import type { Game } from '../engine/game';
import { loadGames } from '../loading/load';
import { GameRegistry } from '../services/games';
import { exportPiece as exportOnePiece } from '../services/history/export';
import { computeGroups, groupsCsvOf } from '../services/history/groups';
import { movesPiece as onePieceOfMoves } from '../services/history/move-export';
import { computeStats } from '../services/history/stats';
import type { Tasks } from '../services/jobs/pool';
import { countDraws, playOut } from '../services/jobs/sampling';
import type { Location } from '../store/database/location';
import { readDatabase } from '../store/database/open';
import { isOutage, messageOf, OUTAGE_IN_WORKER } from '../store/failures';
import { Results } from '../store/results/results';

export interface WorkerData {
  database: Location;
  /** The modules of the games that are not built in. */
  gameUrls: string[];
}

const { database, gameUrls }: WorkerData = Piscina.workerData;
let registry: GameRegistry | undefined;
let results: Results | undefined;

async function withResults<T>(work: (results: Results) => Promise<T>): Promise<T> {
  try {
    results ??= new Results((await readDatabase(database)).reader);
    return await work(results);
  } catch (error) {
    // Only an error's message crosses to the main thread, not its codes.
    throw isOutage(error) ? new Error(`${OUTAGE_IN_WORKER}: ${messageOf(error)}`) : error;
  }
}

async function games(): Promise<GameRegistry> {
  return (registry ??= new GameRegistry((await loadGames(gameUrls)).games));
}

async function gameNamed(id: string): Promise<Game> {
  return (await games()).named(id);
}

export const draws: Tasks['draws'] = async (task) => {
  const { fairnessTest } = await gameNamed(task.game);
  return fairnessTest ? countDraws(fairnessTest, task) : [];
};
export const playouts: Tasks['playouts'] = async (task) => playOut(await gameNamed(task.game), task);
export const stats: Tasks['stats'] = (task) => withResults((from) => computeStats(from, task));
export const groups: Tasks['groups'] = (task) =>
  withResults(async (from) => computeGroups(from, await games(), task));
export const groupsCsv: Tasks['groupsCsv'] = async (task) => groupsCsvOf(await groups(task));
export const movesPiece: Tasks['movesPiece'] = (task) =>
  withResults(async (from) => onePieceOfMoves(from, await games(), task));
export const exportPiece: Tasks['exportPiece'] = (task) => withResults((from) => exportOnePiece(from, task));
