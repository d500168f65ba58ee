// Turns each entrant's command line or folder into a command that can be started, in the sandbox if that was asked for.
import { mkdtempSync, rmSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Command } from '../processes/child';
import { withInterpreterSettings, withoutSecrets } from '../processes/environment';
import type { Source } from './entrants';
import type { Setup } from './flags';
import { mendedCopy, startOf } from './folders';
import { findInterpreters, type Interpreters } from './interpreters';
import { parlorFolder } from './journal';
import { Sandbox } from './sandbox';

/** What the programs must not get to know. */
export interface Secrets {
  values: readonly (string | undefined)[];
  /** The folder of a SQLite database. */
  folder?: string;
}

export class Commands {
  readonly env: NodeJS.ProcessEnv;
  private readonly sandbox?: Sandbox;
  private found?: Interpreters;
  private readonly checked = new Set<string>();
  /** Holds the submissions that had to be mended. */
  private copies?: string;

  /** Throws a `Failure` if there is to be a sandbox, and none can be made. */
  constructor({ sandbox, megabytes, from, out }: Setup, sources: readonly Source[], secrets: Secrets) {
    if (sandbox) {
      const folders = sources.flatMap((source) => ('folder' in source ? source.folder : []));
      const hidden = [
        from,
        ...folders,
        out,
        secrets.folder,
        process.cwd(),
        homedir(),
        parlorFolder(),
        tmpdir(),
      ];
      this.sandbox = new Sandbox(
        this.interpreters,
        hidden.filter((path) => path !== undefined),
        megabytes,
      );
    }
    this.env = withInterpreterSettings(
      this.sandbox?.env ?? withoutSecrets(process.env, secrets.values),
      megabytes,
    );
  }

  of(source: Source): Command | { problem: string } {
    if ('command' in source) return { run: source.command };
    const { sandbox, interpreters } = this;
    const start = startOf(source.folder, interpreters);
    if ('problem' in start) return start;
    const { within, run, toMend } = start;
    const [file = ''] = run;
    let { folder } = source;
    if (toMend) {
      this.copies ??= mkdtempSync(join(tmpdir(), 'parlor-programs-'));
      folder = mkdtempSync(join(this.copies, 'program-'));
      try {
        mendedCopy(source.folder, toMend, folder);
      } catch (error) {
        return { problem: `its folder cannot be copied: ${Object(error).code}` };
      }
    }
    if (!sandbox) return { run, folder: join(folder, within) };

    // If an interpreter does not work in the sandbox, that is not the student's fault.
    if (interpreters.files.includes(file) && !this.checked.has(file))
      sandbox.check([file, file === interpreters.python ? '-c' : '-e', '0']);
    this.checked.add(file);
    return { run: sandbox.around(run, folder, within) };
  }

  close(): void {
    if (this.copies) rmSync(this.copies, { recursive: true, force: true });
  }

  private get interpreters(): Interpreters {
    return (this.found ??= findInterpreters());
  }
}
