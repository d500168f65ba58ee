// What Linux tells about processes, in /proc.
import { closeSync, openSync, readdirSync, readSync } from 'node:fs';

/** The system reuses the numbers of processes, so we look at other people's again after this long. */
const REMEMBERED_MS = 3000;
const buffer = Buffer.alloc(8192);

/** Empty if the process has gone. */
function read(pid: number, file: string): string {
  let fd: number | undefined;
  try {
    fd = openSync(`/proc/${pid}/${file}`, 'r');
    return buffer.toString('utf8', 0, readSync(fd, buffer));
  } catch {
    return '';
  } finally {
    if (fd !== undefined) closeSync(fd);
  }
}

function numbersIn(folder: string): number[] {
  try {
    return readdirSync(folder).map(Number).filter(Boolean);
  } catch {
    return [];
  }
}

/** `undefined` for a process that has ended, even if its parent has not yet waited for it. */
function statOf(pid: number): { parent: number; session: number } | undefined {
  const text = read(pid, 'stat');
  const fields = text.slice(text.lastIndexOf(')') + 2).split(' ');
  const [state, parent, , session] = fields;
  const threads = Number(fields[17]);
  if (!text || (/[ZX]/.test(state ?? '') && threads <= 1)) return undefined;
  return { parent: Number(parent), session: Number(session) };
}

export function describeProcess(pid: number): string {
  return `process ${pid} (${read(pid, 'comm').trim()})`;
}

/**
 * Finds the processes that each of our launcher shells has started. A process belongs to a shell if it is in that
 * shell's session, if its parent belongs to the shell, or if it has the shell's mark.
 *
 * The mark is the value of `ulimit -m`, a limit that Linux ignores. Every child inherits it, even one that starts a
 * new session, clears its environment and loses its parent.
 */
export class ProcessTable {
  /** Each shell's mark in bytes, by its pid. */
  readonly shells = new Map<number, string>();
  /** The shell that each process belongs to, or 0. */
  private owners = new Map<number, number>();
  private listedAt = -Infinity;
  private clearedAt = -Infinity;

  /** Without the shell itself. */
  startedBy(shell: number, maxAgeMs: number): number[] {
    if (performance.now() - this.listedAt >= maxAgeMs) this.list();
    const pids: number[] = [];
    for (const [pid, owner] of this.owners)
      if (owner === shell && pid !== shell && statOf(pid)) pids.push(pid);
    return pids;
  }

  private list(): void {
    this.listedAt = performance.now();
    if (this.listedAt - this.clearedAt > REMEMBERED_MS) {
      this.owners.clear();
      this.clearedAt = this.listedAt;
    }
    this.owners = new Map(numbersIn('/proc').map((pid) => [pid, this.ownerOf(pid)]));
  }

  private ownerOf(pid: number): number {
    if (this.shells.has(pid)) return pid;
    // One of ours is looked at afresh each time, so that we never kill a stranger who has got its number.
    if (this.owners.get(pid) === 0) return 0;
    const stat = statOf(pid);
    if (!stat) return 0;
    const owner = this.shells.has(stat.session)
      ? stat.session
      : (stat.parent && this.ownerOf(stat.parent)) || this.ownerByMark(pid);
    this.owners.set(pid, owner);
    return owner;
  }

  private ownerByMark(pid: number): number {
    const mark = /^Max resident set +(\d+)/m.exec(read(pid, 'limits'))?.[1];
    return [...this.shells].find(([, own]) => own === mark)?.[0] ?? 0;
  }
}

function kilobytes(text: string, ...fields: string[]): number {
  return fields.reduce(
    (sum, field) => sum + Number(new RegExp(`^${field}:\\s+(\\d+)`, 'm').exec(text)?.[1] ?? 0),
    0,
  );
}

/**
 * Whether these processes use more memory than this, or one of them once did. Only pages that were written to count.
 * Address space that is only reserved does not, and nor does the code of the interpreter.
 */
export function exceedsMemory(pids: readonly number[], megabytes: number): boolean {
  const limit = 1024 * megabytes;
  let total = 0;
  for (const pid of pids) {
    const status = read(pid, 'status');
    if (kilobytes(status, 'VmHWM') - kilobytes(status, 'RssFile') > limit) return true;
    total += kilobytes(status, 'RssAnon', 'RssShmem', 'VmSwap');
  }
  if (total <= limit) return false;
  // That total counts a page once for each process that shares it. This one is exact, but slow to read.
  const shares = pids.map((pid) => {
    const rollup = read(pid, 'smaps_rollup');
    return rollup.includes('Pss_Anon')
      ? kilobytes(rollup, 'Pss_Anon', 'Pss_Shmem', 'SwapPss')
      : kilobytes(read(pid, 'status'), 'RssAnon', 'RssShmem', 'VmSwap');
  });
  return shares.reduce((sum, share) => sum + share, 0) > limit;
}

/** For each thread, the milliseconds that it has run, and that it has waited for a free core. */
export type ThreadTimes = Map<number, { ran: number; waited: number }>;

export function threadTimes(pids: readonly number[]): ThreadTimes {
  const times: ThreadTimes = new Map();
  for (const pid of pids) {
    for (const thread of numbersIn(`/proc/${pid}/task`)) {
      const [ran = 0, waited = 0] = read(pid, `task/${thread}/schedstat`).split(' ').map(Number);
      times.set(thread, { ran: ran / 1e6, waited: waited / 1e6 });
    }
  }
  return times;
}
