// Gathers days into the bars of a chart. A day is a date and no instant, so UTC serves as the calendar here.

const DAY_MS = 86_400_000;
const LEAST_DAYS = 14;
const MOST_DAYS = 92;
const MOST_WEEKS = 105;

export type Unit = 'day' | 'week' | 'month';

interface Period {
  /** Its first day, as `2026-03-01`. */
  start: string;
  matches: number;
}

/** Oldest first, with the periods in which nothing was played, but none before the day `from`. Weeks begin on Mondays. */
export function periodsOf(
  days: { key: string | null; matches: number }[],
  from?: string,
): {
  unit: Unit;
  periods: Period[];
} {
  const counts = new Map(days.map(({ key, matches }) => [Date.parse(key ?? ''), matches]));
  const last = Math.max(...counts.keys());
  const earliest = from ? Date.parse(from) : -Infinity;
  const first = Math.min(...counts.keys(), Math.max(earliest, last - (LEAST_DAYS - 1) * DAY_MS));
  const span = (last - first) / DAY_MS + 1;
  const unit = span <= MOST_DAYS ? 'day' : span <= MOST_WEEKS * 7 ? 'week' : 'month';
  const sums = new Map<string, number>();
  for (let time = first; days.length > 0 && time <= last; time += DAY_MS) {
    const date = new Date(time);
    const into = { day: 0, week: (date.getUTCDay() + 6) % 7, month: date.getUTCDate() - 1 }[unit];
    const start = new Date(Math.max(time - into * DAY_MS, Math.min(earliest, first)))
      .toISOString()
      .slice(0, 10);
    sums.set(start, (sums.get(start) ?? 0) + (counts.get(time) ?? 0));
  }
  return { unit, periods: [...sums].map(([start, matches]) => ({ start, matches })) };
}

/**
 * The name of a time zone that is so many minutes behind UTC, for a browser whose own has no name that the server
 * knows. Only whole hours have such a name, in which the sign is that of `Date.getTimezoneOffset`.
 */
export function zoneWithOffset(minutesBehind: number): string {
  const hours = minutesBehind / 60;
  if (hours === 0 || !Number.isInteger(hours) || hours < -14 || hours > 12) return 'UTC';
  return `Etc/GMT${hours > 0 ? '+' : ''}${hours}`;
}
