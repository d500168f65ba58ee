import { invalid } from '../../contract/problems';
import type { Grouping, GroupsQuery, StatsGroup } from '../../contract/types';
import type { Results } from '../../store/results/results';
import { justAfter, type ResultPlace } from '../../store/results/search';
import type { Detail, Summary } from '../../store/results/summaries';
import { csvOf } from '../csv';
import type { Notate } from './notations';
import { type StatsTask, Sums, visitNewest } from './stats';

/** Every time zone's days begin on a quarter of an hour. */
const QUARTER_MS = 900_000;

export interface GroupsTask extends StatsTask {
  by: Grouping;
  timeZone: string;
  /** Which of the groups are wanted. */
  skip: number;
  limit: number;
}

export interface Groups {
  items: StatsGroup[];
  truncated: boolean;
  /** Set if more groups follow: the `before` that covers the same results again. */
  before?: ResultPlace;
}

interface Grouper {
  /** `keyOf` looks at no others. */
  details: readonly Detail[];
  keyOf(summary: Summary<Detail>): string | null;
  /** Groups that it does not tell apart go by key. */
  order(a: StatsGroup, b: StatsGroup): number;
}

const byKey = (a: StatsGroup, b: StatsGroup): number => ((a.key ?? '') < (b.key ?? '') ? -1 : 1);
const largestFirst = (a: StatsGroup, b: StatsGroup): number => b.matches - a.matches;

function grouperOf({ by, timeZone }: GroupsTask, notate: Notate): Grouper {
  switch (by) {
    case 'day': {
      const dayOf = daysIn(timeZone);
      return { details: [], keyOf: ({ place }) => dayOf(place.finishedAt), order: (a, b) => byKey(b, a) };
    }
    case 'seats':
      return {
        details: [],
        keyOf: ({ seats }) => String(seats.length),
        order: (a, b) => Number(a.key) - Number(b.key),
      };
    case 'options':
      return { details: [by], keyOf: ({ details }) => withSortedNames(details.options), order: largestFirst };
    case 'opening':
      return {
        details: ['game', 'rulesVersion', by],
        keyOf: ({ details: { game, rulesVersion, opening } }) =>
          opening && notate({ game, rulesVersion: Number(rulesVersion) }, JSON.parse(opening)),
        order: largestFirst,
      };
    default:
      return { details: [by], keyOf: ({ details }) => details[by], order: largestFirst };
  }
}

/** Runs on a worker thread. */
export async function computeGroups(results: Results, notate: Notate, task: GroupsTask): Promise<Groups> {
  const { details, keyOf, order } = grouperOf(task, notate);
  const sums = new Map<string | null, Sums>();
  let newest: ResultPlace | undefined;
  const { truncated } = await visitNewest(results, task, details, (summary) => {
    newest ??= summary.place;
    const key = keyOf(summary);
    const group = sums.get(key) ?? new Sums();
    sums.set(key, group);
    group.add(summary);
  });
  const groups = [...sums].map(([key, { totals }]) => ({ key, ...totals }));
  groups.sort((a, b) => order(a, b) || byKey(a, b));
  const end = task.skip + task.limit;
  const before = newest && groups.length > end ? justAfter(newest) : undefined;
  return { items: groups.slice(task.skip, end), truncated, before };
}

/** There may be a group for each result, so this runs on the worker thread too. */
export function groupsCsvOf({ items, truncated }: Groups): Uint8Array {
  const seats = items.reduce((most, { winsBySeat }) => Math.max(most, winsBySeat.length), 2);
  const wins = Array.from({ length: seats }, (_, seat) => `winsBySeat${seat}`);
  const rows = items.map((group) => ({
    ...group,
    ...Object.fromEntries(wins.map((column, seat) => [column, group.winsBySeat[seat]])),
    truncated,
  }));
  // The columns whose number varies come last.
  const columns = ['key', 'matches', 'draws', 'meanMoves', 'meanSeconds', 'truncated', ...wins];
  return new TextEncoder().encode(csvOf(rows, columns));
}

export function timeZoneOf({ by, timeZone }: GroupsQuery): string {
  if (timeZone === undefined) return 'UTC';
  if (by !== 'day') throw invalid('timeZone', 'must be used together with by=day');
  try {
    // A plus sign, as in Etc/GMT+5, arrives as a space unless it was escaped.
    return new Intl.DateTimeFormat('en-US', { timeZone: timeZone.replace(' ', '+') }).resolvedOptions()
      .timeZone;
  } catch {
    throw invalid(
      'timeZone',
      'must be the name of a time zone, such as Europe/Paris, America/New_York or UTC',
    );
  }
}

/** Formatting is slow, and times come in order, so the last answer is kept. */
function daysIn(timeZone: string): (time: number) => string {
  const format = new Intl.DateTimeFormat('en-US', {
    timeZone,
    year: 'numeric',
    month: '2-digit',
    day: '2-digit',
  });
  let last = { quarter: NaN, day: '' };
  return (time) => {
    const quarter = Math.floor(time / QUARTER_MS);
    if (quarter !== last.quarter) {
      const parts = Object.fromEntries(format.formatToParts(time).map(({ type, value }) => [type, value]));
      last = { quarter, day: `${parts.year}-${parts.month}-${parts.day}` };
    }
    return last.day;
  };
}

/** An option that has no default is stored wherever its request had it. */
function withSortedNames(options: string): string {
  const entries = Object.entries(JSON.parse(options)).sort(([a], [b]) => (a < b ? -1 : 1));
  return JSON.stringify(Object.fromEntries(entries));
}
