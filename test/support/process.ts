import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client } from './client';

export const PARLOR = join(__dirname, '../../dist/cli/main.js');

/** Flags for Node. A process that lives for a second or two spends more on V8's optimising compilers than they save. */
export const SHORT_LIVED = ['--no-opt', '--liftoff-only', '--require', join(__dirname, 'code-cache.js')];

/** `wrap` is a command that runs the rest, such as a shell that sets a limit first. */
export function launch(
  args,
  { env = {}, cwd = tmpdir(), wrap = [], program = PARLOR, flags = SHORT_LIVED } = {},
) {
  const [command, ...rest] = [...wrap, process.execPath, ...flags, program, ...args];
  const child = spawn(command, rest, { cwd, env: { PATH: process.env.PATH, ...env } });
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
  child.stdin.on('error', () => {});
  const exited = once(child, 'close').then(([code, signal]) => ({ code, signal, ...output }));
  return { child, output, exited };
}

/** Runs the built command to its end: `{ code, stdout, stderr }`. */
export function runParlor(args, { input = '', ...options } = {}) {
  const { child, exited } = launch(args, options);
  child.stdin.end(input);
  return exited;
}

/** `parlor serve` as a real process, in real time. */
export class ServerProcess {
  guest = new Client(this);

  /** `env` needs at least DATABASE_URL. */
  constructor(env, options = {}) {
    this.env = { PORT: '0', RATE_LIMIT: '100000000', SIGNUP_LIMIT: '1000000', ...env };
    this.options = options;
  }

  /** May be called again after `stop`. With `samePort`, it comes back where it was. */
  async start({ samePort = false } = {}) {
    const env = samePort ? { ...this.env, PORT: new URL(this.url).port } : this.env;
    Object.assign(this, launch(['serve'], { ...this.options, env }));
    this.url = await new Promise((resolve, reject) => {
      const look = () => {
        const url = /serving at (\S+)/.exec(this.output.stdout)?.[1];
        if (!url) return;
        this.child.stdout.off('data', look);
        resolve(url);
      };
      this.child.stdout.on('data', look);
      this.exited.then(({ stderr }) => reject(new Error(`The server did not start: ${stderr}`)));
    });
    return this;
  }

  signUp(name) {
    return this.guest.signUp(name);
  }

  stop(signal = 'SIGTERM') {
    this.child.kill(signal);
    return this.exited;
  }
}
