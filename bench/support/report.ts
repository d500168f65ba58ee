import { cpus, totalmem } from 'node:os';

export function percentile(values: readonly number[], share: number): number {
  return (
    values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))] ?? NaN
  );
}

export function median(values: readonly number[]): number {
  return percentile(values, 0.5);
}

/** How long some work took, in milliseconds. */
export async function timed(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

export function printMachine(): void {
  const memory = Math.round(totalmem() / 2 ** 30);
  console.log(`Node ${process.version}, ${cpus().length} cores (${cpus()[0]?.model}), ${memory} GiB`);
}

type Cell = string | number;

function shown(cell: Cell): string {
  if (typeof cell === 'string') return cell;
  return cell.toLocaleString('en', {
    maximumFractionDigits: Math.abs(cell) < 10 ? 2 : Math.abs(cell) < 100 ? 1 : 0,
  });
}

export function printRow(...cells: Cell[]): void {
  console.log(`| ${cells.map(shown).join(' | ')} |`);
}

/** Starts a Markdown table. */
export function printHeading(title: string, ...columns: string[]): void {
  console.log(`\n${title}\n`);
  printRow(...columns);
  printRow(...columns.map(() => '---'));
}

export function printTarget(
  what: string,
  value: number,
  bound: 'at least' | 'at most',
  target: number,
): void {
  const met = bound === 'at least' ? value >= target : value <= target;
  console.log(`- ${what}: ${shown(value)} (target: ${bound} ${target}; ${met ? 'met' : 'MISSED'})`);
}
