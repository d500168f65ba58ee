import { spawnSync } from 'node:child_process';
import { dirname } from 'node:path';
import { onPath, realPath } from '../processes/paths';

/** The interpreters that the teacher's own shell would run. */
export interface Interpreters {
  python: string;
  node: string;
  /** The file of each that is installed, Java's too. */
  files: string[];
  /** The folders that they are installed in, each with a `bin` and a `lib`. */
  prefixes: string[];
}

const ASK_PYTHON = 'import json, sys; print(json.dumps([sys.executable, sys.prefix, sys.base_prefix]))';

export function findInterpreters(): Interpreters {
  // `python3` may be a script of pyenv's, which is slow and needs the home folder. So we ask it for the real one.
  const name = process.platform === 'win32' ? 'python' : 'python3';
  const { status, stdout } = spawnSync(name, ['-I', '-c', ASK_PYTHON], { encoding: 'utf8' });
  const [python, ...pythonPrefixes]: (string | undefined)[] = status === 0 ? JSON.parse(stdout) : [];
  const java = onPath('java');
  const files = [python, process.execPath, java && realPath(java)].filter((file) => file !== undefined);
  const prefixes = files.map((file) => dirname(dirname(realPath(file) ?? file)));
  return {
    python: python ?? name,
    node: process.execPath,
    files,
    prefixes: [...new Set([...pythonPrefixes.filter((prefix) => prefix !== undefined), ...prefixes])],
  };
}
