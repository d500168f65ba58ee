import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { scratchFolder } from '../support/database';
import { PARLOR, SHORT_LIVED } from '../support/process';

/** `parlor play` as a real process, driven through pipes. */
class Session {
  stdout = '';
  stderr = '';
  /** How much of the output `see` has gone past. */
  seen = 0;

  constructor(args, env) {
    this.child = spawn(process.execPath, [...SHORT_LIVED, PARLOR, 'play', ...args], { env });
    for (const stream of ['stdout', 'stderr']) {
      this.child[stream].setEncoding('utf8').on('data', (text) => (this[stream] += text));
    }
    this.child.stdin.on('error', () => {});
    this.exited = once(this.child, 'close').then(([code]) => ({
      code,
      stdout: this.stdout,
      stderr: this.stderr,
    }));
  }

  type(...lines) {
    this.child.stdin.write(lines.map((line) => `${line}\n`).join(''));
    return this;
  }

  /** Waits for output that has not been seen yet, and returns the match of the pattern. */
  async see(pattern) {
    for (let gone = false; ;) {
      const found = pattern.exec(this.stdout.slice(this.seen));
      if (found) {
        this.seen += found.index + found[0].length;
        return found;
      }
      if (gone) throw new Error(`It ended without showing ${pattern}:\n${this.stdout}\n${this.stderr}`);
      gone = await Promise.race([once(this.child.stdout, 'data').then(() => false), this.exited]);
    }
  }

  /** Ends the input, and waits for the exit. */
  finish(...lines) {
    this.type(...lines).child.stdin.end();
    return this.exited;
  }
}

/** Each test gets a home folder of its own, and leaves no process behind. `server.url` is read at each start. */
export function useTerminal(server) {
  const sessions = [];
  const terminal = {
    start(args = [], env = {}) {
      const own = { HOME: terminal.home.path, XDG_CONFIG_HOME: terminal.home.path, ...env };
      sessions.push(new Session(['--url', server.url, ...args], own));
      return sessions.at(-1);
    },
    /** Types everything at once, as a pipe would. */
    run: (args, lines, env) => terminal.start(args, env).finish(...lines),
  };
  beforeEach(() => (terminal.home = scratchFolder()));
  afterEach(async () => {
    for (const { child, exited } of sessions.splice(0)) {
      child.kill('SIGKILL');
      await exited;
    }
    terminal.home.remove();
  });
  return terminal;
}

export const ENDED_NORMALLY = {
  code: 0,
  stderr: '',
  stdout: expect.stringMatching(/\nThis program has ended normally\.\n$/),
};

/** The answers that start tic-tac-toe against the random computer, on the small board, with the usual symbol. */
export const TIC_TAC_TOE = ['1', '1', ''];
