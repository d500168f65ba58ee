import type { Recorder } from './recorder';

/** Needs the finished match that is tagged `club`. */
export async function recordGroupsAndMoves(recorder: Recorder): Promise<void> {
  await recorder.show('listStatsGroups', 'games', 'Matches by game', { parameters: { by: 'game' } });
  await recorder.show('listStatsGroups', 'days', 'Activity by day, for a spreadsheet', {
    parameters: { by: 'day', format: 'csv' },
    repeatable: false,
  });
  for (const format of ['csv', 'ndjson']) {
    await recorder.show('exportMoves', format, 'One match', { parameters: { tag: 'club', format } });
  }
}
