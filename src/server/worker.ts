// The module that each worker thread runs: `Tasks`, wired to the games and to a connection of its own.
import { Piscina } from 'piscina';
import type { Game } from '../engine/game';
import { inOneRun, inSlices } from '../loading/guard';
import { loadGames } from '../loading/load';
import { GameRegistry } from '../services/games';
import { exportPiece as exportOnePiece } from '../services/history/export';
import { computeGroups, groupsCsvOf } from '../services/history/groups';
import { movesPiece as onePieceOfMoves } from '../services/history/move-export';
import { type Notate, type Notated, type NotatedTask, notating } from '../services/history/notations';
import { computeStats } from '../services/history/stats';
import type { Tasks } from '../services/jobs/pool';
import { countDraws, playOut } from '../services/jobs/sampling';
import { runSearchTask } from '../services/jobs/search-task';
import type { Location } from '../store/database/location';
import { readDatabase } from '../store/database/open';
import { isOutage, messageOf, OUTAGE_IN_WORKER } from '../store/failures';
import { Results } from '../store/results/results';
import { standingsWithElo } from '../tournament/standings';
import { swissDraw } from '../tournament/swiss';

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

async function withMoves<T>(
  task: NotatedTask,
  work: (results: Results, notate: Notate) => Promise<T>,
): Promise<Notated<T>> {
  return notating(await games(), task, (notate) => withResults((from) => work(from, notate)));
}

async function gameNamed(id: string): Promise<Game> {
  return (await games()).named(id);
}

export const draws: Tasks['draws'] = async (task) => {
  const { fairnessTest } = await gameNamed(task.game);
  return fairnessTest ? inOneRun(() => countDraws(fairnessTest, task)) : [];
};
export const swissRound: Tasks['swissRound'] = async (round) => swissDraw(round);
export const contestStandings: Tasks['contestStandings'] = async (contest) => standingsWithElo(contest);
export const playouts: Tasks['playouts'] = async (task) => {
  const game = await gameNamed(task.game);
  return inOneRun(() => playOut(game, task));
};
export const botSearch: Tasks['botSearch'] = async (task) =>
  runSearchTask((await games()).rulesOf(task.rules), task, inSlices);
export const stats: Tasks['stats'] = (task) => withResults((from) => computeStats(from, task));
export const groups: Tasks['groups'] = (task) =>
  withMoves(task, (from, notate) => computeGroups(from, notate, task));
export const groupsCsv: Tasks['groupsCsv'] = (task) =>
  withMoves(task, async (from, notate) => groupsCsvOf(await computeGroups(from, notate, task)));
export const movesPiece: Tasks['movesPiece'] = (task) =>
  withMoves(task, (from, notate) => onePieceOfMoves(from, notate, task));
export const exportPiece: Tasks['exportPiece'] = (task) => withResults((from) => exportOnePiece(from, task));
