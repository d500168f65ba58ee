import { type Alignment, padded, widthOf } from '../../engine/prose';

export interface Column<Row> {
  heading: string;
  cell(row: Row): string | number;
  align?: Alignment;
}

/** Columns stay aligned for wide characters. */
export function table<Row>(rows: readonly Row[], columns: readonly Column<Row>[]): string {
  const lines = [
    columns.map(({ heading }) => heading),
    ...rows.map((row) => columns.map(({ cell }) => String(cell(row)))),
  ];
  const widths = columns.map((_, index) => Math.max(...lines.map((cells) => widthOf(cells[index] ?? ''))));
  lines.splice(
    1,
    0,
    widths.map((width) => '-'.repeat(width)),
  );
  const line = (cells: string[]): string =>
    cells
      .map((cell, index) => padded(cell, widths[index] ?? 0, columns[index]?.align))
      .join('  ')
      .trimEnd();
  return lines.map(line).join('\n');
}

export function figure<Row>(heading: string, cell: Column<Row>['cell']): Column<Row> {
  return { heading, cell, align: 'right' };
}

/** Those that are not empty, with a blank line between. */
export function paragraphs(...parts: (string | null | undefined | false)[]): string {
  return parts.filter(Boolean).join('\n\n');
}

export function morePages({ nextCursor }: { nextCursor: string | null }): string | null {
  return nextCursor && `For more, add cursor=${nextCursor}`;
}

export function percent(part: number, whole: number): string {
  return `${((100 * part) / whole).toFixed(1)}%`;
}

/** A label must not hide who plays: `Ada (Ben)` is Ben, labelled Ada. */
export function withPlayer({ label, player }: { label: string | null; player: string | null }): string {
  return label === null || player === null || label === player
    ? (player ?? label ?? '')
    : `${label} (${player})`;
}

/** To the minute, in UTC. */
export function shortTime(instant: string): string {
  return instant.slice(0, 16).replace('T', ' ');
}

/** As form pairs would set them: `rounds=5`. */
export function optionsText(options: object): string[] {
  return Object.entries(options).map(
    ([option, value]) => `${option}=${typeof value === 'object' ? JSON.stringify(value) : value}`,
  );
}

/** How many of the matches ended in each way, and what share of them that is. */
export function outcomesTable(outcomes: readonly { name: string; count: number }[], matches: number): string {
  return table(outcomes, [
    { heading: 'Outcome', cell: ({ name }) => name },
    figure('Matches', ({ count }) => count),
    figure('Share', ({ count }) => percent(count, matches)),
  ]);
}
