import type { Stats } from '../../contract/types';
import type { ExportTask, Piece } from '../history/export';
import type { StatsTask } from '../history/stats';
import type { DrawsTask } from './draws';
import type { PlayoutsTask, Tally } from './playouts';

/** What worker threads do. Each task is short, so that jobs take turns and can be dropped between tasks. */
export interface Tasks {
  draws(task: DrawsTask): number[];
  playouts(task: PlayoutsTask): Tally;
  stats(task: StatsTask): Promise<Stats>;
  exportPiece(task: ExportTask): Promise<Piece>;
}
