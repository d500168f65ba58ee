import { setMaxListeners } from 'node:events';
import { isOver } from '../../sdk/state';
import { Failure, isRefusal } from '../../sdk/transport';
import type { Schemas } from '../../sdk/types';
import { serverUrl } from '../address';
import { listGames, type Output, RetryingConnection } from '../connection';
import { type Identity, SignIn } from '../sign-in';
import { forfeitClock, noSuchGame, optionsIn, print, unattended } from './command';
import { playAnyone, playTournament } from './finding-matches';
import { faultText, type Outcome, Runner } from './runner';

interface BotOptions extends Identity {
  url: string;
  game?: string;
  tournament?: string;
  options?: string;
  seconds?: string;
}

/** `parlor bot`. */
export function bot(command: readonly string[], options: BotOptions): Promise<void> {
  return unattended(async (output) => {
    const { game, tournament, seconds } = options;
    if ((game === undefined) === (tournament === undefined))
      throw new Failure('Give either --game GAME or --tournament ID.');
    // The server checks these against schemas that the types may never have heard of.
    const terms = {
      game,
      options: optionsIn(options.options),
      clock: seconds === undefined ? undefined : forfeitClock(seconds),
    } as Schemas['MatchmakingRequest'];
    const connection = new RetryingConnection(serverUrl(options.url), output);
    const games = await listGames(connection.url);
    if (game !== undefined && !games.some(({ id }) => id === game)) throw noSuchGame(game, games);
    const api = await new SignIn(output, connection, options).asNamed();
    const { name } = await api.me();

    const done = new AbortController();
    const stop = AbortSignal.any([output.interrupted, done.signal]);
    setMaxListeners(0, stop);
    const runner = new Runner(api, command, stop);
    const onOutcome = ({ match, fault }: Outcome): void => {
      if (fault) output.warn(faultText(fault, `Match ${match.id}: the program`));
      print(
        `Match ${match.id}: ${match.result?.text ?? (match.abort ? 'It was called off.' : `${name} has resigned.`)}`,
      );
      if (fault?.fatal) throw new Failure('Check the command after --.');
    };
    try {
      if (tournament !== undefined) return await enter(runner, tournament, name, output, onOutcome);
      print(`${name} is playing ${game} at ${connection.url}, until Ctrl-C.`);
      await playAnyone(runner, terms, stop, onOutcome);
    } finally {
      done.abort();
      await runner.settle();
    }
  });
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
    [watch(), playTournament(runner, id, over, onOutcome)].map((work) => work.finally(() => ended.abort())),
  );
  print(`\n${tournament.name} is ${tournament.status}.\n\n${await api.standingsText(id)}`);
}
