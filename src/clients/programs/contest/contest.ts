// `parlor contest`: begins a contest or takes one up again, has it played, and reports on it.
import { existsSync, mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Api } from '../../sdk/api';
import { entrantOf, isOver } from '../../sdk/state';
import { Failure, isRefusal } from '../../sdk/transport';
import type { Tournament } from '../../sdk/types';
import { listGames, type Output, RetryingConnection } from '../../terminal/connection';
import { SignIn } from '../../terminal/sign-in';
import { gameNamed, optionsIn, survivorText, unattended } from '../command';
import type { Command } from '../processes/child';
import { Program, starterWith } from '../program';
import { Commands } from './commands';
import { entriesOf, type SignInAs, signInAll, type Source } from './entrants';
import { type ContestFlags, requireSameTerms, type Setup, setupOf, termsOf } from './flags';
import { fingerprintOf } from './folders';
import { Journal, parlorFolder, type Plan } from './journal';
import { OutFolder, requireUnused } from './out';
import { type Host, playContest } from './playing';
import { report } from './report';

/** Organises a contest among bots alone. Otherwise the first program does. */
const ORGANISER = 'Contest organiser';

/** A server that is started for one contest. */
export interface PrivateServer {
  url: string;
  /** Returns the token of the player with this name, who is signed up if need be. Throws `NameRefused`. */
  tokenFor(name: string): Promise<string>;
  host: Host;
  /** Names the database, for a person. */
  database: string;
  /** Where a SQLite database lies. */
  folder?: string;
  /** What a later run needs to find the same database and games. */
  settings: Record<string, string>;
  close(): Promise<void>;
}

/** `settings` are those of an earlier run. They apply where the environment and `.env` give none. */
export type StartPrivateServer = (settings?: Record<string, string>) => Promise<PrivateServer>;

/** The server of a contest, and its programs' commands. */
interface Venue {
  server?: PrivateServer;
  connection: RetryingConnection;
  signIn: SignInAs;
  commands: Map<Source, Command | { problem: string }>;
  env: NodeJS.ProcessEnv;
}

/** A contest that has been created. */
interface Contest {
  journal: Journal;
  plan: Plan;
  organiser: Api;
  /** By the player's id. */
  apis: Map<string, Api>;
}

/** `words` are the game and the entrants. `startPrivateServer` is called unless there is a `--url`. */
export function contest(
  words: readonly string[],
  flags: ContestFlags,
  startPrivateServer: StartPrivateServer,
): Promise<void> {
  return unattended((output) => {
    const command = new ContestCommand(flags, startPrivateServer, output);
    return flags.resume === undefined ? command.begin(words) : command.resume(flags.resume.trim(), words);
  });
}

class ContestCommand {
  constructor(
    private readonly flags: ContestFlags,
    private readonly startPrivateServer: StartPrivateServer,
    private readonly output: Output,
  ) {}

  async begin([game, ...words]: readonly string[]): Promise<void> {
    const { flags, output } = this;
    if (game === undefined)
      throw new Failure('Name a game, as in: parlor contest tic-tac-toe --from submissions');
    const setup = setupOf(flags);
    const entries = entriesOf(words, setup, output);
    optionsIn(flags.options);
    const sources = entries.flatMap(({ source }) => source ?? []);
    await this.atVenue(setup, sources, async (venue) => {
      const terms = termsOf(
        gameNamed(game, await listGames(venue.connection.url)),
        entries.length,
        flags,
        setup,
      );
      if (setup.out) requireUnused(setup.out);
      const signedIn = await signInAll(entries, venue.signIn, output);
      const programs = entries.flatMap((entry) => signedIn.get(entry) ?? []);
      const organiser = programs[0]?.api ?? (await venue.signIn(ORGANISER));
      output.interrupted.throwIfAborted();
      const players = entries.map((entry) => signedIn.get(entry)?.name ?? entry.name);
      const { id } = await organiser.createTournament({ ...terms, players });
      const entrants = programs.map(({ api: _api, ...entrant }) => entrant);
      const plan = { ...setup, entrants, workingFolder: process.cwd(), settings: venue.server?.settings };
      const journal = this.beginJournal(id, plan);
      await journal.lock();
      const apis = new Map(programs.map(({ playerId, api }) => [playerId, api]));
      await this.hold({ journal, plan, organiser, apis }, venue);
    });
  }

  async resume(id: string, words: readonly string[]): Promise<void> {
    const { journal, plan } = await Journal.open(id);
    requireSameTerms(words, this.flags, plan);
    await journal.lock();
    if (!existsSync(plan.workingFolder))
      throw new Failure(`The contest was begun in ${plan.workingFolder}, which is gone. Put it back first.`);
    process.chdir(plan.workingFolder);
    const sources = plan.entrants.map(({ source }) => source);
    await this.atVenue(plan, sources, async (venue) => {
      const { server, connection, signIn } = venue;
      await listGames(connection.url);
      const tournament = await new Api(connection).tournament(id).catch((error: unknown) => {
        if (!isRefusal(error, 'not-found')) throw error;
        const hint = server ? ' Set DATABASE_URL as it was when the contest began.' : '';
        throw new Failure(`The contest ${id} is not in ${server?.database ?? connection.url}.${hint}`);
      });
      if (!isOver(tournament)) this.checkFolders(plan);
      const apis = new Map<string, Api>();
      for (const { playerId, name } of plan.entrants) {
        // The player may have been renamed since.
        const { player = name, withdrawnReason } = entrantOf(tournament, playerId) ?? {};
        if (withdrawnReason !== 'erased') apis.set(playerId, await signIn(player));
      }
      const organiser = await signIn(tournament.organiser ?? ORGANISER);
      await this.hold({ journal, plan, organiser, apis }, venue);
    });
  }

  private checkFolders({ entrants }: Plan): void {
    for (const { name, source } of entrants) {
      if (!('folder' in source)) continue;
      if (!existsSync(source.folder))
        throw new Failure(`The folder of ${name} is gone: ${source.folder}. Put it back first.`);
      if (fingerprintOf(source.folder) !== source.fingerprint)
        this.output.warn(
          `The folder of ${name} has changed since the contest began. It plays on as it is now.`,
        );
    }
  }

  /** A config folder that cannot be used is no reason not to play. */
  private beginJournal(id: string, plan: Plan): Journal {
    try {
      const journal = Journal.begin(id, plan);
      this.output.say(`If it is stopped, go on with: ${this.resumeCommand(id)}`);
      return journal;
    } catch (error) {
      this.output.warn(
        `Cannot write in ${parlorFolder()} (${Object(error).code}), so --resume will not work.`,
      );
      return Journal.begin(id, plan, mkdtempSync(join(tmpdir(), 'parlor-contest-')));
    }
  }

  private resumeCommand(id: string): string {
    return `parlor contest --resume ${id}${this.flags.json ? ' --json' : ''}`;
  }

  /** Reaches the server, and makes sure of the sandbox, before anything is stored. */
  private async atVenue(
    setup: Setup & Pick<Plan, 'settings'>,
    sources: readonly Source[],
    work: (venue: Venue) => Promise<void>,
  ): Promise<void> {
    const { seed, signupKey } = this.flags;
    // Every process can read our command line, and the title replaces it.
    if (seed !== undefined || signupKey) process.title = 'parlor contest';
    const server = setup.url === undefined ? await this.startPrivateServer(setup.settings) : undefined;
    let made: Commands | undefined;
    try {
      const connection = new RetryingConnection(server?.url ?? setup.url ?? '', this.output);
      const signIn: SignInAs = async (name) =>
        server
          ? new Api(connection, { token: await server.tokenFor(name) })
          : new SignIn(this.output, connection, { signupKey, name }).asNamed();
      const commands = (made = new Commands(setup, sources, {
        values: [seed, signupKey],
        folder: server?.folder,
      }));
      const bySource = new Map(sources.map((source) => [source, commands.of(source)]));
      await work({ server, connection, signIn, commands: bySource, env: commands.env });
    } finally {
      made?.close();
      await server?.close();
    }
  }

  private async hold(contest: Contest, venue: Venue): Promise<void> {
    const { output } = this;
    const { journal, plan, organiser } = contest;
    const { server, connection } = venue;
    const out = plan.out === undefined ? undefined : new OutFolder(plan.out, plan.entrants);
    const sayHowToGoOn = (): void => output.say(`\nTo finish the contest: ${this.resumeCommand(journal.id)}`);
    let tournament = await startOrResume(contest);
    if (!isOver(tournament)) {
      await this.play(tournament, contest, venue, out).catch((error: unknown) => {
        sayHowToGoOn();
        throw error;
      });
      tournament = await organiser.tournament(journal.id);
    }
    if (!isOver(tournament)) tournament = await unlessEnded(organiser, tournament, 'pause');

    const whereToLook = server
      ? `"parlor serve" shows every match, from ${server.database}`
      : `Every match is at ${connection.url}`;
    const json = this.flags.json ?? false;
    const { rows, anyFaults } = await report(tournament, {
      api: organiser,
      journal,
      out,
      json,
      whereToLook,
      output,
    });
    if (!isOver(tournament) || (out && output.interrupted.aborted)) sayHowToGoOn();
    if (!isOver(tournament)) throw new Failure('The contest was paused.');
    if (tournament.status === 'cancelled') throw new Failure('The tournament was cancelled.');
    if (rows.some(({ moved }) => moved)) return;
    throw new Failure(
      anyFaults
        ? `Nobody made a legal move in ${tournament.game}. Check the entrants' commands.`
        : `Nobody had a move to make. Each match of the game "${tournament.game}" was over at its start, or failed.`,
    );
  }

  private async play(
    tournament: Tournament,
    { journal, plan, organiser, apis }: Contest,
    { server, commands, env }: Venue,
    out: OutFolder | undefined,
  ): Promise<void> {
    const { output } = this;
    const starter = starterWith(env);
    const programs = new Map<string, Program>();
    for (const { name, playerId, source } of plan.entrants) {
      const command = commands.get(source) ?? { problem: 'it has no command' };
      if ('problem' in command) output.warn(`${name} cannot be started: ${command.problem}.`);
      const program = new Program(starter, command, {
        keep: plan.keep,
        megabytes: plan.megabytes,
        logFor: out && ((matchId) => out.logFor(playerId, matchId)),
        onFault: (matchId, fault) => journal.note({ playerId, matchId, ...fault }),
        onSurvivor: (description) => output.warn(survivorText(name, description)),
      });
      programs.set(playerId, program);
    }
    const terms = { ...plan, seeded: tournament.contest?.seeded ?? false };
    try {
      await playContest(tournament, { organiser, apis, programs, terms, host: server?.host, output });
    } finally {
      const closed = [...programs.values()].map((program) => program.close());
      await Promise.allSettled(closed);
      await starter.close();
      await Promise.all(closed);
    }
  }
}

/** A runner may have been killed at any point, even before all its programs had joined. */
async function startOrResume({ journal: { id }, organiser, apis }: Contest): Promise<Tournament> {
  const tournament = await organiser.tournament(id);
  if (tournament.status !== 'open') return unlessEnded(organiser, tournament, 'resume');
  for (const [playerId, api] of apis)
    if (!entrantOf(tournament, playerId)) await api.actOnTournament(id, 'join');
  return organiser.actOnTournament(id, 'start');
}

function unlessEnded(organiser: Api, { id }: Tournament, action: 'pause' | 'resume'): Promise<Tournament> {
  return organiser
    .actOnTournament(id, action)
    .catch((error: unknown) =>
      isRefusal(error, 'tournament-ended') ? organiser.tournament(id) : Promise.reject(error),
    );
}
