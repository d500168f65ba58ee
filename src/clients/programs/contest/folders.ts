// Reads a folder of submissions, as students send them.
import { createHash } from 'node:crypto';
import {
  chmodSync,
  cpSync,
  type Dirent,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, join, relative, resolve } from 'node:path';
import { Failure } from '../../sdk/transport';
import { isWithin, realPath, whyNotRunnable } from '../processes/paths';
import type { Interpreters } from './interpreters';

const START_FILES = ['run', 'main.py', 'main.mjs', 'main.js'];
/** What archivers, editors and interpreters leave behind. */
const CLUTTER = /^(\..*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini)$/;
const LIBRARIES = /^(node_modules|venv)$/;
/** In a script, a command that is a file of the submission, as in `exec ./bot`. */
const STARTED_FILE = /(?:^|[;&|]|\bexec)[ \t]*["']?(?:\.|\$\(dirname "?\$0"?\)"?)\/([^\s"';&|]+)/gm;
const MOST_WRAPPERS = 3;
/** Linux takes no longer argument than 128 KB, and a mended script is passed as one. */
const LONGEST_SCRIPT = 100_000;
/** A larger file is told from its earlier self by its size alone. */
const LARGEST_HASHED = 16 * 2 ** 20;

/** How to start a submission. */
export interface Start {
  /** The folder of the start file, from the submission's own. */
  within: string;
  run: string[];
  /** Files that the system would refuse to run, from the submission's folder. It must then be run from `mendedCopy`. */
  toMend?: string[];
}

function entriesOf(folder: string): Dirent[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !CLUTTER.test(name))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** The folders in `--from`, and the names of the other things there. */
export function submissionsIn(from: string): { folders: string[]; others: string[] } {
  let paths: string[];
  try {
    paths = entriesOf(from).map(({ name }) => resolve(from, name));
  } catch (error) {
    const { code } = Object(error);
    const why = { ENOENT: 'there is no such folder', ENOTDIR: 'it is not a folder' }[String(code)] ?? code;
    throw new Failure(`Cannot read --from ${from}: ${why}.`);
  }
  const folders = paths.filter((path) => realPath(path) && statSync(path).isDirectory());
  return { folders, others: paths.filter((path) => !folders.includes(path)).map((path) => basename(path)) };
}

/** How to start the submission, or why it cannot be started. The reason names no path outside the submission. */
export function startOf(folder: string, interpreters: Interpreters): Start | { problem: string } {
  try {
    let level = [folder];
    for (let depth = 0; depth <= MOST_WRAPPERS; depth++) {
      const [file, ...others] = level.flatMap((place) => startFileIn(place) ?? []);
      if (file && others.length === 0) return startBy(folder, file, interpreters);
      if (file) {
        const names = [file, ...others].map((path) => relative(folder, path));
        return { problem: `its folder has several programs: ${names.slice(0, 3).join(', ')}` };
      }
      level = level.flatMap((place) =>
        entriesOf(place)
          .filter((entry) => entry.isDirectory() && !LIBRARIES.test(entry.name))
          .map(({ name }) => join(place, name)),
      );
    }
    return { problem: 'its folder has no run, main.py, main.mjs or main.js' };
  } catch (error) {
    return { problem: `its folder cannot be read: ${Object(error).code}` };
  }
}

/** Windows and macOS ignore letter case, so `Main.py` worked for its author. */
function startFileIn(folder: string): string | undefined {
  const names = entriesOf(folder).flatMap((entry) => (entry.isDirectory() ? [] : entry.name));
  const [name] = START_FILES.flatMap((wanted) =>
    names.includes(wanted) ? wanted : names.filter((given) => given.toLowerCase() === wanted),
  );
  return name && join(folder, name);
}

function startBy(folder: string, file: string, { python, node }: Interpreters): Start | { problem: string } {
  const name = basename(file);
  // We read the file with the teacher's rights, so a link could make us run a rival's program.
  if (!isWithin(realpathSync(folder), realpathSync(file)) || !statSync(file).isFile())
    return { problem: `its ${name} is not a file of its own folder` };
  const within = relative(folder, join(file, '..'));
  if (/\.py$/i.test(name)) return { within, run: [python, name] };
  if (/\.m?js$/i.test(name)) return { within, run: [node, name] };

  const path = `./${name}`;
  const bytes = readFileSync(file);
  const isUtf16 = bytes[0] === 0xff && bytes[1] === 0xfe;
  const saved = bytes.toString(isUtf16 ? 'utf16le' : 'utf8');
  if (saved.includes('\0')) return { within, run: [path], toMend: unrunnableAmong(folder, [file]) };
  const script = withUnixLines(saved);
  const interpreter = /^#!\s*(\S.*)/.exec(script)?.[1]?.trim().split(/\s+/) ?? ['/bin/sh'];
  // Other interpreters read Windows line ends, but a shell takes the carriage return for a part of each command.
  const isShell = interpreter.some((word) => /(^|\/)(ba|da|z|k)?sh$/.test(word));
  const isMended = isShell && script !== saved && bytes.length < LONGEST_SCRIPT;
  const started = [...script.matchAll(STARTED_FILE)].map(([, name = '']) => join(file, '..', name));
  const run = [...interpreter, ...(isMended ? ['-c', script] : []), path];
  return { within, run, toMend: unrunnableAmong(folder, started) };
}

function withUnixLines(text: string): string {
  return text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
}

function isWindowsScript(path: string): boolean {
  return statSync(path).size < LONGEST_SCRIPT && /^\uFEFF?#!.*\r/.test(readFileSync(path, 'utf8'));
}

/** Those that lack their run bit, or have Windows line ends. `undefined` if there is none. */
function unrunnableAmong(folder: string, paths: readonly string[]): string[] | undefined {
  const root = realpathSync(folder);
  const files = paths
    .flatMap((path) => realPath(path) ?? [])
    .filter((path) => isWithin(root, path) && statSync(path).isFile())
    .filter((path) => whyNotRunnable(path) || isWindowsScript(path));
  return files.length > 0 ? files.map((path) => relative(root, path)) : undefined;
}

/** We change nothing in a student's folder, not even a run bit. */
export function mendedCopy(folder: string, toMend: readonly string[], copy: string): void {
  cpSync(realpathSync(folder), copy, { recursive: true, verbatimSymlinks: true });
  for (const file of toMend.map((path) => join(copy, path))) {
    chmodSync(file, 0o755);
    if (isWindowsScript(file)) writeFileSync(file, withUnixLines(readFileSync(file, 'utf8')));
  }
}

/** Changes when a file of the submission does. */
export function fingerprintOf(folder: string): string {
  const hash = createHash('sha256');
  const add = (place: string): void => {
    for (const entry of entriesOf(place)) {
      const path = join(place, entry.name);
      hash.update(`\0${relative(folder, path)}\0`);
      try {
        if (entry.isDirectory()) add(path);
        else if (entry.isSymbolicLink()) hash.update(readlinkSync(path));
        else if (entry.isFile()) {
          const { size } = statSync(path);
          hash.update(size > LARGEST_HASHED ? String(size) : readFileSync(path));
        }
      } catch {
        // What we cannot read, the program cannot read either.
      }
    }
  };
  try {
    add(folder);
  } catch {
    // `startOf` reports this.
  }
  return hash.digest('hex');
}
