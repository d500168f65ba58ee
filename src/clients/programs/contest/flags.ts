// Reads the command line of `parlor contest`.
import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import { Failure } from '../../sdk/transport';
import type { GameInfo, Schemas } from '../../sdk/types';
import { serverUrl } from '../../terminal/address';
import { LONGEST_TURN_SECONDS, wholeNumber } from '../../terminal/match-settings';
import { optionsIn, seatsIn } from '../command';
import { isWithin } from '../processes/paths';

const MOST_MATCHES = 10_000;
const MOST_MEGABYTES = 1_000_000;
const LONGEST_SEED = 200;
const LARGEST_ELO_DIFFERENCE = 1000;

/** The flags as they were typed. Their defaults are filled in here, so that `--resume` can tell which were given. */
export interface ContestFlags {
  format?: Schemas['TournamentFormat'];
  options?: string;
  seats?: string;
  matches?: string;
  rounds?: string;
  atOnce?: string;
  seed?: string;
  sprt?: string;
  rated?: boolean;
  from?: string;
  sandbox?: boolean;
  memory?: string;
  seconds?: string;
  startSeconds?: string;
  keep?: boolean;
  out?: string;
  json?: boolean;
  resume?: string;
  url?: string;
  signupKey?: string;
}

/** How the programs are run, and where. No server knows this. */
export interface Setup {
  seconds: number;
  startSeconds: number;
  megabytes?: number;
  keep: boolean;
  sandbox: boolean;
  from?: string;
  out?: string;
  url?: string;
}

export function setupOf(flags: ContestFlags): Setup {
  const pathOf = (flag: 'from' | 'out'): string | undefined => {
    if (flags[flag] === '') throw new Failure(`--${flag} must name a folder.`);
    return flags[flag] && resolve(flags[flag]);
  };
  const [from, out] = [pathOf('from'), pathOf('out')];
  if (flags.sandbox && !from)
    throw new Failure('--sandbox needs --from DIR, with a folder for each entrant.');
  if (from && out && isWithin(from, out))
    throw new Failure('--out must lie outside the folder of --from, where it would be taken for an entrant.');
  const megabytes = wholeNumber('--memory', flags.memory?.replace(/\s*mb?$/i, ''), MOST_MEGABYTES);
  if (megabytes && process.platform !== 'linux') throw new Failure('--memory needs Linux.');
  return {
    seconds: secondsIn('--seconds', flags.seconds ?? '5', 0.1),
    startSeconds: secondsIn('--start-seconds', flags.startSeconds ?? '10', 0),
    megabytes,
    keep: flags.keep ?? false,
    sandbox: flags.sandbox ?? false,
    from,
    out,
    url: flags.url === undefined ? undefined : serverUrl(flags.url),
  };
}

function secondsIn(flag: string, text: string, least: number): number {
  const seconds = /^\d*[.,]?\d+$/.test(text) ? Number(text.replace(',', '.')) : NaN;
  if (seconds >= least && seconds <= LONGEST_TURN_SECONDS) return seconds;
  throw new Failure(`${flag} must be a number from ${least} to ${LONGEST_TURN_SECONDS}, such as 0.5.`);
}

/** The tournament to create, but for its `players`. */
export function termsOf(
  game: GameInfo,
  entrantCount: number,
  flags: ContestFlags,
  { seconds, url }: Setup,
): Schemas['TournamentRequest'] {
  const { format = 'round-robin', seed, rated = false } = flags;
  const seats = seatsIn(flags.seats, game);
  const sprt = sprtIn(flags.sprt);
  const refusals: [boolean, string][] = [
    [entrantCount < seats, `A contest with ${seats} seats needs at least ${seats} entrants.`],
    [seats > 2 && format !== 'round-robin', `With ${seats} seats, --format must be round-robin.`],
    [flags.rounds !== undefined && format !== 'swiss', '--rounds needs --format swiss.'],
    [seed === '' || (seed ?? '').length > LONGEST_SEED, `--seed must have 1 to ${LONGEST_SEED} characters.`],
    [seed !== undefined && rated, '--seed cannot go with --rated, because you could know the deals.'],
    [!!sprt && entrantCount !== 2, `--sprt compares two entrants, and there are ${entrantCount}.`],
    [!!sprt && format !== 'round-robin', `--sprt cannot go with --format ${format}.`],
  ];
  for (const [applies, message] of refusals) if (applies) throw new Failure(message);
  const terms = {
    name: `Contest of ${game.id}`.slice(0, 100),
    game: game.id,
    format,
    seats,
    options: optionsIn(flags.options),
    contest: { seconds, seed, sprt, hosted: url === undefined },
    matchesPerPairing: wholeNumber('--matches', flags.matches, MOST_MATCHES) ?? (sprt ? MOST_MATCHES : seats),
    rounds: wholeNumber('--rounds', flags.rounds, 64),
    // All programs of a match may think at once, and each is to have a core.
    matchesAtOnce:
      wholeNumber('--at-once', flags.atOnce, 256) ?? Math.max(1, Math.floor(availableParallelism() / seats)),
    rated,
    hints: false,
  };
  // The server checks these against schemas that the types may never have heard of.
  return terms as Schemas['TournamentRequest'];
}

function sprtIn(text: string | undefined): { low: number; high: number } | undefined {
  if (text === undefined) return undefined;
  const [low = NaN, high = NaN, ...more] = text.split(',').map((part) => (part.trim() ? Number(part) : NaN));
  const most = LARGEST_ELO_DIFFERENCE;
  if (-most <= low && low < high && high <= most && more.length === 0) return { low, high };
  throw new Failure(
    `--sprt must be two Elo differences from -${most} to ${most}, the lower first: --sprt 0,20`,
  );
}

/** A contest goes on under the terms that it began with. A flag that only repeats its setup does no harm. */
export function requireSameTerms(words: readonly string[], flags: ContestFlags, setup: Setup): void {
  const { resume, json: _json, signupKey: _signupKey, ...terms } = flags;
  const asked: Record<string, unknown> = { ...setupOf({ from: setup.from, ...terms }) };
  const begun: Record<string, unknown> = { ...setup };
  const repeats = (field: string): boolean => field in asked && asked[field] === begun[field];
  const changes = Object.entries(terms).some(
    ([flag, value]) => value !== undefined && !repeats(flag === 'memory' ? 'megabytes' : flag),
  );
  if (words.length > 0 || changes)
    throw new Failure(
      `--resume keeps the contest's own game, entrants and flags. Type only: parlor contest --resume ${resume}`,
    );
}
