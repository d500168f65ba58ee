// Builds the command line for bubblewrap, which gives a program a file system, a network and processes of its own.
import { spawnSync } from 'node:child_process';
import { lstatSync, readdirSync, readlinkSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { Failure } from '../../sdk/transport';
import { isWithin, onPath, realPath } from '../processes/paths';
import type { Interpreters } from './interpreters';

/** Where a program finds its own folder. */
const OWN_FOLDER = '/program';
const SYSTEM = ['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/libx32'];
/** The parts of /etc that interpreters need. The rest may hold passwords. */
const SYSTEM_SETTINGS = /^(alternatives|ld\.so\..*|ld-musl.*|localtime|java.*|python.*|perl|php|mono|R)$/;
/** An interpreter's prefix may be the home folder, or the course's. So only these parts of it are shown. */
const INTERPRETER_PARTS = ['bin', 'lib', 'lib64', 'conf', 'pyvenv.cfg'];
const SYSTEM_PATH = ['/usr/local/bin', '/usr/bin', '/bin'];
/** The temporary folder is kept in memory, so it needs a limit even without --memory. */
const TEMPORARY_MEGABYTES = 256;

export class Sandbox {
  /** For bubblewrap itself, because a program can read the environment of the sandbox's first process. */
  readonly env: NodeJS.ProcessEnv;
  private readonly bubblewrap: string[];

  /**
   * The folders in `hidden` look empty, even where they lie inside the system's folders. Throws a `Failure` if no
   * sandbox can be made here.
   */
  constructor(interpreters: Interpreters, hidden: readonly string[], megabytes = TEMPORARY_MEGABYTES) {
    if (process.platform !== 'linux') throw refusal('it needs Linux');
    const file = onPath('bwrap');
    if (!file) throw refusal('bubblewrap is not installed. On Debian or Ubuntu: sudo apt install bubblewrap');
    const ownPath = interpreters.files.map(dirname).filter((folder) => !SYSTEM_PATH.includes(folder));
    this.env = {
      PATH: [...ownPath, ...SYSTEM_PATH].join(':'),
      HOME: '/tmp',
      LANG: 'C.UTF-8',
      USER: 'nobody',
    };
    const temporary = (path: string): string[] => ['--size', String(megabytes * 2 ** 20), '--tmpfs', path];
    this.bubblewrap = [
      resolve(file),
      ...['--unshare-all', '--unshare-user', '--uid', '65534', '--gid', '65534', '--cap-drop', 'ALL'],
      ...['--hostname', 'sandbox', '--die-with-parent', '--new-session', '--proc', '/proc'],
      ...['--dev', '/dev', ...temporary('/dev/shm'), '--remount-ro', '/dev', ...temporary('/tmp')],
      ...mountsOf(interpreters, hidden),
    ];
    this.check(['/bin/sh', '-c', ':']);
  }

  /** The command that runs `run` in the sandbox. It sees the submission's `folder`, and starts `within` that. */
  around(run: readonly string[], folder?: string, within = ''): string[] {
    return [
      ...this.bubblewrap,
      ...(folder ? ['--ro-bind', folder, OWN_FOLDER] : ['--dir', OWN_FOLDER]),
      ...['--remount-ro', '/', '--chdir', join(OWN_FOLDER, within)],
      // The shell exits with 127 for a command that is not there, as it does without a sandbox.
      ...['/bin/sh', '-c', 'exec "$@"', 'sh', ...run],
    ];
  }

  /** Throws a `Failure` unless this command succeeds in the sandbox. */
  check(run: readonly string[]): void {
    const [file = '', ...args] = this.around(run);
    const { status, stderr, error } = spawnSync(file, args, { env: this.env, encoding: 'utf8' });
    if (status === 0) return;
    const said = error?.message ?? (stderr.trim().split('\n').at(-1) || `exit code ${status}`);
    throw refusal(
      `${run[0]} does not start in bubblewrap (${said}). ` +
        'It needs bubblewrap 0.8 or later, and a system that allows user namespaces',
    );
  }
}

function refusal(why: string): Failure {
  return new Failure(`No program was run, because --sandbox cannot be set up: ${why}.`);
}

function mountsOf({ files, prefixes }: Interpreters, hidden: readonly string[]): string[] {
  const exists = (path: string): boolean => realPath(path) !== undefined;
  const links = SYSTEM.filter((path) => exists(path) && lstatSync(path).isSymbolicLink());
  const settings = readdirSync('/etc').flatMap((name) => (SYSTEM_SETTINGS.test(name) ? `/etc/${name}` : []));
  const installed = [
    ...prefixes.flatMap((prefix) => INTERPRETER_PARTS.map((part) => join(prefix, part))),
    ...files,
  ];
  const wanted = [...new Set([...SYSTEM, ...settings, ...installed])].filter(
    (path) => exists(path) && !links.some((link) => isWithin(link, path)),
  );
  const secret = hidden.flatMap((path) => realPath(path) ?? []);

  // Outer folders come first, so that the inner mount has the last word.
  const mounts: { path: string; shows?: string }[] = [];
  const isShown = (path: string): boolean => !!mounts.findLast((mount) => isWithin(mount.path, path))?.shows;
  const masks = wanted.flatMap((path) => {
    const real = realPath(path) ?? path;
    return secret
      .filter((folder) => isWithin(real, folder))
      .map((folder) => path + folder.slice(real.length));
  });
  const all = [
    ...wanted.map((path) => ({ path, shows: path })),
    ...masks.map((path) => ({ path, shows: undefined })),
  ];
  for (const mount of all.sort((a, b) => a.path.length - b.path.length))
    if (isShown(mount.path) !== !!mount.shows) mounts.push(mount);
  return [
    ...links.flatMap((link) => ['--symlink', readlinkSync(link), link]),
    ...mounts.flatMap(({ path, shows }) => (shows ? ['--ro-bind', shows, path] : ['--tmpfs', path])),
    ...mounts.flatMap(({ path, shows }) => (shows ? [] : ['--remount-ro', path])),
  ];
}
