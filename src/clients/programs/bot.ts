import { setMaxListeners } from 'node:events';
import { isOver } from '../sdk/state';
import { Failure, isRefusal } from '../sdk/transport';
import type { Schemas } from '../sdk/types';
import { serverUrl } from '../terminal/address';
import { listGames, type Output, RetryingConnection } from '../terminal/connection';
import { LONGEST_TURN_SECONDS, wholeNumber } from '../terminal/match-settings';
import { type Identity, SignIn } from '../terminal/sign-in';
import { forfeitClock, gameNamed, optionsIn, print, seatsIn, survivorText, unattended } from './command';
import { faultText } from './faults';
import { playAnyone, playTournament } from './finding-matches';
import { withInterpreterSettings, withoutSecrets } from './processes/environment';
import { onPath, whyNotRunnable } from './processes/paths';
import { Program, starterWith } from './program';
import { type Outcome, Runner } from './runner';

const CHECK_THE_COMMAND = 'Check the command after --.';

interface BotOptions extends Identity {
  url: string;
  game?: string;
  tournament?: string;
  options?: string;
  seconds?: string;
  seats?: string;
}

/** `parlor bot`. */
export function bot(command: readonly string[], options: BotOptions): Promise<void> {
  return unattended(async (output) => {
    const { game, tournament, token, signupKey } = options;
    if ((game === undefined) === (tournament === undefined))
      throw new Failure('Give either --game GAME or --tournament ID.');
    requireRunnable(command[0] ?? '');
    const seconds = wholeNumber('--seconds', options.seconds, LONGEST_TURN_SECONDS);
    // The server checks these against schemas that the types may never have heard of.
    const terms = {
      game,
      options: optionsIn(options.options),
      clock: seconds && forfeitClock(seconds),
    } as Schemas['MatchmakingRequest'];
    const connection = new RetryingConnection(serverUrl(options.url), output);
    const games = await listGames(connection.url);
    const seats = game === undefined ? 0 : seatsIn(options.seats, gameNamed(game, games));
    const api = await new SignIn(output, connection, options).asNamed();
    const { name } = await api.me();

    // Every process can read our command line, and the title replaces it.
    if (token || signupKey) process.title = 'parlor bot';
    const starter = starterWith(withInterpreterSettings(withoutSecrets(process.env, [token, signupKey])));
    const program = new Program(
      starter,
      { run: command },
      {
        onFault: (id, fault) => output.warn(faultText(fault, `Match ${id}: the program`)),
        onSurvivor: (description) => output.warn(survivorText('The program', description)),
      },
    );
    const done = new AbortController();
    const stop = AbortSignal.any([output.interrupted, done.signal]);
    setMaxListeners(0, stop);
    const runner = new Runner(api, program, stop);
    const onOutcome = ({ match, fault }: Outcome): void => {
      const ending = match.abort ? 'It was called off.' : `${name} is out, and the others play on.`;
      print(`Match ${match.id}: ${match.result?.text ?? ending}`);
      if (fault === 'cannot-start') throw new Failure(CHECK_THE_COMMAND);
    };
    try {
      if (tournament !== undefined) return await enter(runner, tournament, name, output, onOutcome);
      print(`${name} is playing ${game} at ${connection.url}, until Ctrl-C.`);
      await playAnyone(runner, terms, seats, stop, onOutcome);
    } finally {
      done.abort();
      await program.close().finally(() => starter.close());
    }
  });
}

/** Refuses a misspelt command before it can lose a match. Windows has its own rules for finding one. */
function requireRunnable(file: string): void {
  if (process.platform === 'win32') return;
  const why = file.includes('/') ? whyNotRunnable(file) : !onPath(file) && 'there is no such command';
  if (why) throw new Failure(`${JSON.stringify(file)} could not be started: ${why}. ${CHECK_THE_COMMAND}`);
}

async function enter(
  runner: Runner,
  id: string,
  name: string,
  output: Output,
  onOutcome: (outcome: Outcome) => void,
): Promise<void> {
  const { api } = runner;
  // A program that has entered already is resuming after a restart.
  let tournament = await api
    .actOnTournament(id, 'join')
    .catch((error: unknown) =>
      isRefusal(error, 'already-entered') ? api.tournament(id) : Promise.reject(error),
    );
  print(`${name} is in ${tournament.name}, a tournament of ${tournament.game}.`);
  const ended = new AbortController();
  const over = AbortSignal.any([output.interrupted, ended.signal]);
  const watch = async (): Promise<void> => {
    while (!isOver(tournament)) tournament = await api.with({ signal: over }).waitForTournament(id);
  };
  await Promise.all(
    [watch(), playTournament(api, id, over, async (match) => onOutcome(await runner.play(match)))].map(
      (work) => work.finally(() => ended.abort()),
    ),
  );
  print(`\n${tournament.name} is ${tournament.status}.\n\n${await api.standingsText(id)}`);
}
