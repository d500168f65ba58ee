import { spawn } from 'node:child_process';
import { type Child, type Command, type Exit, Guard, kill, type Starter } from './child';

const HAS_GROUPS = process.platform !== 'win32';

/** Starts programs on macOS and Windows. A process that leaves its group is not found there, and so not killed. */
export class Spawner implements Starter {
  private readonly guard = HAS_GROUPS ? new Guard() : undefined;

  constructor(private readonly env: NodeJS.ProcessEnv) {}

  async start({ run, folder }: Command): Promise<Child> {
    const [file = '', ...args] = [run].flat();
    const child = spawn(file, args, {
      shell: typeof run === 'string',
      detached: HAS_GROUPS,
      cwd: folder,
      env: this.env,
    });
    const { pid, stdin, stdout, stderr } = child;
    if (pid) this.guard?.watch(pid);
    const exited = new Promise<Exit>((resolve) => {
      child.on('error', () => resolve({ code: 127, signal: null }));
      child.on('exit', (code, signal) => resolve({ code, signal }));
    });
    const killAll = async (): Promise<string[]> => {
      if (!pid) return [];
      this.guard?.forget(pid);
      if (!HAS_GROUPS) spawn('taskkill', ['/pid', String(pid), '/t', '/f'], { stdio: 'ignore' });
      // macOS also refuses to kill a group that holds only processes which have ended.
      else if (!kill(-pid) && child.exitCode === null && child.signalCode === null)
        return [`process ${pid}, which belongs to another user`];
      return [];
    };
    return { stdin, stdout, stderr, exited, pids: () => [], kill: killAll, release: () => child.unref() };
  }

  async close(): Promise<void> {
    await this.guard?.close();
  }
}
