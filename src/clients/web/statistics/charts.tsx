import type { VNode } from 'preact';
import type { Schemas } from '../../sdk/types';
import { counted } from '../../sdk/wording';
import { Figures } from '../ui/page';
import { duration } from '../words';
import { periodsOf, type Unit } from './periods';

export type Group = Schemas['StatsGroup'];

export const matchCount = (count: number): string => counted(count, 'match', 'matches');

export const percent = (part: number, whole: number): string => `${Math.round((100 * part) / whole)}%`;

function periodName(start: string, unit: Unit): string {
  const parts =
    unit === 'month' ? ({ year: 'numeric', month: 'short' } as const) : ({ dateStyle: 'medium' } as const);
  const date = new Date(start).toLocaleDateString(undefined, { ...parts, timeZone: 'UTC' });
  return unit === 'week' ? `Week of ${date}` : date;
}

export function Activity({
  days,
  timeZone,
  from,
}: {
  days: Group[];
  timeZone: string;
  from?: string;
}): VNode | null {
  const { unit, periods } = periodsOf(days, from);
  const [first, last] = [periods[0], periods.at(-1)];
  if (!first || !last) return null;
  const peak = periods.reduce((most, period) => (period.matches > most.matches ? period : most));
  const summary = `The busiest ${unit} had ${matchCount(peak.matches)}: ${periodName(peak.start, unit)}.`;
  return (
    <>
      <div class="activity" role="img" aria-label={`Matches a ${unit}. ${summary}`}>
        <div class="scale">
          <small>{peak.matches.toLocaleString('en')}</small>
          <small>0</small>
        </div>
        <div class="periods">
          {periods.map(({ start, matches }) => (
            <div title={`${periodName(start, unit)}: ${matchCount(matches)}`}>
              {matches > 0 && <span style={{ height: `${(100 * matches) / peak.matches}%` }} />}
            </div>
          ))}
        </div>
        <div class="span">
          <small>{periodName(first.start, unit)}</small>
          {last !== first && <small>{periodName(last.start, unit)}</small>}
        </div>
      </div>
      <small>
        Matches finished in each {unit}, in the time zone {timeZone}. {summary}
      </small>
      <details>
        <summary>Show the numbers</summary>
        <table>
          <thead>
            <tr>
              <th scope="col">When</th>
              <th scope="col">Matches</th>
            </tr>
          </thead>
          <tbody>
            {periods
              .filter(({ matches }) => matches > 0)
              .reverse()
              .map(({ start, matches }) => (
                <tr>
                  <th scope="row">{periodName(start, unit)}</th>
                  <td>{matches.toLocaleString('en')}</td>
                </tr>
              ))}
          </tbody>
        </table>
      </details>
    </>
  );
}

interface Share {
  name: string;
  count: number;
  /** Gives the bar that seat's colour. */
  seat?: number;
}

export function Shares({ label, shares, whole }: { label: string; shares: Share[]; whole: number }): VNode {
  return (
    <ul class="shares" aria-label={label}>
      {shares.map(({ name, count, seat }) => (
        <li class={seat === undefined ? undefined : `seat-${seat}`}>
          <span>{name}</span>
          <span class="meter">
            <span style={{ width: `${(100 * count) / whole}%` }} />
          </span>
          <b>{percent(count, whole)}</b>
          <small>{count.toLocaleString('en')}</small>
        </li>
      ))}
    </ul>
  );
}

/** One chart for each number of seats, as a third seat can win only where there is one. */
export function WinsBySeat({ bySeatCount }: { bySeatCount: Group[] }): VNode {
  return (
    <>
      {bySeatCount.map(({ key, matches, draws, winsBySeat }) => {
        const wins = Array.from({ length: Number(key) }, (_, seat) => ({
          name: `Player ${seat + 1}`,
          count: winsBySeat[seat] ?? 0,
          seat,
        }));
        return (
          <>
            <h3>
              Tables of {key} <small>{matchCount(matches)}</small>
            </h3>
            <Shares
              label={`Tables of ${key}`}
              shares={[...wins, { name: 'Drawn', count: draws }]}
              whole={matches}
            />
          </>
        );
      })}
    </>
  );
}

export function PlayerRecord({ played, wins, losses, draws }: Schemas['PlayerStats']): VNode {
  const shares = [
    { name: 'Won', count: wins },
    { name: 'Lost', count: losses },
    { name: 'Drawn', count: draws },
  ];
  return <Shares label="Record" shares={shares} whole={played} />;
}

export function Totals({ stats }: { stats: Schemas['Stats'] }): VNode {
  return (
    <Figures
      items={[
        ['Matches', stats.matches.toLocaleString('en') + (stats.truncated ? '+' : '')],
        ['Draws', stats.draws.toLocaleString('en')],
        ['Mean moves', stats.meanMoves.toFixed(1)],
        ['Mean time', duration(Math.round(stats.meanSeconds))],
      ]}
    />
  );
}
