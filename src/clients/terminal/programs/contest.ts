import { setMaxListeners } from 'node:events';
import { availableParallelism } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { Api } from '../../sdk/api';
import { isOver } from '../../sdk/state';
import { Failure } from '../../sdk/transport';
import type { Schemas, Tournament } from '../../sdk/types';
import { serverUrl } from '../address';
import { listGames, type Output, RetryingConnection } from '../connection';
import { wholeNumber } from '../match-settings';
import { SignIn } from '../sign-in';
import { forfeitClock, noSuchGame, optionsIn, print, unattended } from './command';
import { playTournament } from './finding-matches';
import { type Fault, faultText, Runner } from './runner';

const BAR_WIDTH = 30;
const REDRAW_MS = 200;
const MOST_FAULTS_SHOWN = 3;

export interface ContestOptions {
  format: Schemas['TournamentFormat'];
  options?: string;
  seconds: string;
  matches?: string;
  rounds?: string;
  atOnce?: string;
  rated?: boolean;
  json?: boolean;
  url?: string;
  signupKey?: string;
}

/** A server that is started for one contest. */
export interface PrivateServer {
  url: string;
  /** Returns the token of the player with this name, who is signed up if need be. */
  tokenFor(name: string): Promise<string>;
  /** Starts running the clocks of this tournament. */
  runClocks(tournamentId: string): void;
  /** Says where the matches can be seen afterwards. */
  whereToLook: string;
  close(): Promise<void>;
}

interface Program {
  name: string;
  command: string;
}

/** Each program's faults by its name, with the match that each one cost. */
type Faults = Map<string, (Fault & { matchId: string })[]>;

/** `parlor contest`. `startPrivateServer` is called unless the options give a `url`. */
export function contest(
  game: string,
  entries: readonly string[],
  options: ContestOptions,
  startPrivateServer: () => Promise<PrivateServer>,
): Promise<void> {
  return unattended(async (output) => {
    const { programs, bots } = entrantsIn(entries);
    const terms = termsOf(game, options);
    const server = options.url === undefined ? await startPrivateServer() : undefined;
    try {
      const connection = new RetryingConnection(server?.url ?? serverUrl(options.url ?? ''), output);
      const games = await listGames(connection.url);
      if (!games.some(({ id }) => id === game)) throw noSuchGame(game, games);
      const signIn = async (name: string): Promise<Api> =>
        server
          ? new Api(connection, { token: await server.tokenFor(name) })
          : new SignIn(output, connection, { ...options, name }).asNamed();
      const players: (Program & { api: Api })[] = [];
      for (const program of programs) players.push({ ...program, api: await signIn(program.name) });

      const organiser = players[0]?.api ?? (await signIn('Contest organiser'));
      const named = programs.length > 0 ? programs.map(({ name }) => name) : ['me'];
      const { id } = await organiser.createTournament({ ...terms, players: [...named, ...bots] });
      server?.runClocks(id);
      const faults = await runTournament(organiser, id, players, output);

      if (options.json) console.log(JSON.stringify(await organiser.standings(id)));
      else print(await organiser.standingsText(id));
      const { note } = await organiser.tournament(id);
      const where = server?.whereToLook ?? `Every match is at ${connection.url}`;
      const rest = [note, faultsText(faults), `${where}, under the tournament ${id}.`]
        .filter(Boolean)
        .join('\n\n');
      if (options.json) output.say(rest);
      else print(`\n${rest}`);
    } finally {
      await server?.close();
    }
  });
}

function entrantsIn(entries: readonly string[]): { programs: Program[]; bots: string[] } {
  const bots = entries.filter((entry) => /^bot:[^=]*$/i.test(entry));
  const programs = entries
    .filter((entry) => !bots.includes(entry))
    .map((entry) => {
      const [, name, command] = /^\s*([^=]*[^=\s])\s*=\s*(\S[^]*)$/.exec(entry) ?? [];
      if (name && command) return { name, command };
      throw new Failure(
        `"${entry}" is no entrant. Write 'NAME=COMMAND' in quotes, or a bot such as bot:expert.`,
      );
    });
  const names = [...programs.map(({ name }) => name), ...bots].map((name) => name.toLowerCase());
  const twice = names.find((name, index) => names.indexOf(name) < index);
  if (twice) throw new Failure(`Two entrants are called ${twice}. Give each a name of its own.`);
  if (names.length < 2) throw new Failure('A contest needs two entrants.');
  return { programs, bots };
}

function termsOf(game: string, given: ContestOptions): Schemas['TournamentRequest'] {
  const terms = {
    name: `Contest of ${game}`.slice(0, 100),
    game,
    format: given.format,
    options: optionsIn(given.options),
    clock: forfeitClock(given.seconds),
    matchesPerPairing: wholeNumber('--matches', given.matches, 10),
    rounds: wholeNumber('--rounds', given.rounds, 64),
    // Both programs of a match may think at once, and each is to have a core.
    matchesAtOnce:
      wholeNumber('--at-once', given.atOnce, 256) ?? Math.max(1, Math.floor(availableParallelism() / 2)),
    rated: given.rated ?? false,
    hints: false,
  };
  // The server checks these against schemas that the types may never have heard of.
  return terms as Schemas['TournamentRequest'];
}

/** Plays the tournament through. If that fails or is interrupted, it is cancelled. */
async function runTournament(
  organiser: Api,
  id: string,
  players: readonly (Program & { api: Api })[],
  output: Output,
): Promise<Faults> {
  const faults: Faults = new Map(players.map(({ name }) => [name, []]));
  const [ended, failed] = [new AbortController(), new AbortController()];
  const stop = AbortSignal.any([output.interrupted, failed.signal]);
  const over = AbortSignal.any([stop, ended.signal]);
  setMaxListeners(0, stop, over);
  const runners = players.map(({ name, api, command }) => ({ name, runner: new Runner(api, command, stop) }));
  const run = async (): Promise<void> => {
    for (const { api } of players) await api.actOnTournament(id, 'join');
    await showProgress(organiser, await organiser.actOnTournament(id, 'start'), stop, output);
    ended.abort();
  };
  const playing = runners.map(({ name, runner }) =>
    playTournament(
      runner,
      id,
      over,
      ({ match, fault }) => fault && faults.get(name)?.push({ ...fault, matchId: match.id }),
    ),
  );
  await Promise.all([run(), ...playing].map((work) => work.catch((error: unknown) => failed.abort(error))));
  await Promise.all(runners.map(({ runner }) => runner.settle()));
  if (stop.aborted) await organiser.actOnTournament(id, 'cancel').catch(() => {});
  stop.throwIfAborted();
  return faults;
}

/** Shows progress until the tournament ends. A terminal gets one line that is redrawn, and a log a line a round. */
async function showProgress(api: Api, started: Tournament, stop: AbortSignal, output: Output): Promise<void> {
  const { isTTY } = process.stderr;
  let shownRound = 0;
  try {
    for (
      let tournament = started;
      ;
      tournament = await api.with({ signal: stop }).waitForTournament(started.id, tournament.version)
    ) {
      const { id, round, rounds } = tournament;
      const done = isOver(tournament);
      if (done || isTTY || round > shownRound) {
        const pairings = isTTY && !done ? await api.pairings(id, round) : [];
        const decided = pairings.filter(({ decidedBy }) => decidedBy).length / Math.max(1, pairings.length);
        const share = done ? 1 : (round - 1 + decided) / rounds;
        const bar = `[${'#'.repeat(Math.floor(share * BAR_WIDTH)).padEnd(BAR_WIDTH, '-')}] ${Math.floor(100 * share)}%  round ${round} of ${rounds}`;
        if (isTTY) process.stderr.write(`\r${bar}`);
        else output.say(bar);
        shownRound = round;
      }
      if (tournament.status === 'cancelled') throw new Failure('The tournament was cancelled.');
      if (done) return;
      await sleep(REDRAW_MS, null, { signal: stop });
    }
  } finally {
    process.stderr.write(isTTY ? '\n\n' : '\n');
  }
}

/** Each kind of a program's faults once, with how many matches it cost. */
function faultsText(faults: Faults): string {
  const told = [...faults].flatMap(([name, own]) => {
    const reasons = [...new Set(own.map(({ reason }) => reason))];
    const shown = reasons.slice(0, MOST_FAULTS_SHOWN).flatMap((reason) => {
      const alike = own.filter((fault) => fault.reason === reason);
      const last = alike.at(-1);
      const where = alike.length === 1 ? 'in the match' : `in ${alike.length} matches, the last being`;
      return last ? [faultText(last, `- ${name}, ${where} ${last.matchId},`)] : [];
    });
    const others = own.filter(({ reason }) => reasons.indexOf(reason) >= MOST_FAULTS_SHOWN).length;
    return others > 0 ? [...shown, `- ${name} failed in other ways in ${others} more.`] : shown;
  });
  return told.length === 0 ? '' : ['What went wrong:', ...told].join('\n');
}
