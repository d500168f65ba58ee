import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

// Small players for the shell, which starts far sooner than Node does. Each notes its process, and one that it starts.

const NOTE = 'echo $$ >> pids; sleep 600 & echo $! >> pids;';

export const PROGRAMS = {
  ...Object.fromEntries(
    ['rock', 'paper', 'scissors'].map((shape) => [
      shape,
      `${NOTE} while read line; do printf '\\n${shape}\\r\\n'; done`,
    ]),
  ),
  crash: `${NOTE} read line; echo 'division by zero' >&2; exit 3`,
  hang: `${NOTE} trap '' TERM; echo thinking >&2; wait`,
  rubbish: `${NOTE} yes 'hello there'`,
  noting: `${NOTE} while read -r line; do printf '%s\\n' "$line" >> lines; echo rock; done; echo closed >> lines`,
};

export function writePrograms(folder) {
  for (const [name, script] of Object.entries(PROGRAMS)) writeFileSync(join(folder, name), script);
}

export function linesIn(folder, name) {
  return existsSync(join(folder, name)) ? readFileSync(join(folder, name), 'utf8').trim().split('\n') : [];
}

/** Those that were noted, and still run. One that has ended and not been waited for does not. */
export function stillRunning(folder) {
  const { stdout } = spawnSync('ps', ['-o', 'stat=', '-p', linesIn(folder, 'pids').join()], {
    encoding: 'utf8',
  });
  return stdout.split('\n').filter((state) => /^\s*[^\sZ]/.test(state)).length;
}

/** Writes files by their paths in the folder, and returns the folder. */
export function writeTree(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}
