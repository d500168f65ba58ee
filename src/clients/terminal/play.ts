import { Failure } from '../sdk/transport';
import { serverUrl } from './address';
import { printable, styled, widthOf, wrapped } from './ansi';
import { listGames, RetryingConnection } from './connection';
import { exitCodeOf, Quit } from './errors';
import { type MatchFlags, settingsFromFlags } from './match-settings';
import { Menus } from './menus';
import { type Identity, SignIn } from './sign-in';
import { Terminal } from './terminal';

interface PlayOptions extends Identity, MatchFlags {
  url: string;
}

/** `parlor play`. */
export async function play(game: string | undefined, options: PlayOptions): Promise<void> {
  // Whoever read the output has gone, as `head` does.
  process.stdout.on('error', () => process.exit(1));
  const terminal = new Terminal();
  try {
    await run(terminal, game, options).catch((error: unknown) => {
      if (!(error instanceof Quit)) throw error;
    });
    terminal.say('', 'This program has ended normally.');
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    console.error(wrapped(printable(error.message, false), widthOf(process.stderr)));
    process.exitCode = exitCodeOf(error);
  } finally {
    terminal.close();
  }
}

async function run(terminal: Terminal, game: string | undefined, options: PlayOptions): Promise<void> {
  const settings = settingsFromFlags(options);
  const connection = new RetryingConnection(serverUrl(options.url), terminal);
  const signIn = new SignIn(terminal, connection, options);
  const menus = new Menus(terminal, signIn, await listGames(connection.url), settings);
  terminal.say(styled('bold', 'Welcome to Parlor!'), styled('dim', 'Copyright (c) the Parlor authors'));
  if (options.tournament !== undefined) return menus.enter(options.tournament);
  if (options.join !== undefined) return menus.join(options.join);
  return game === undefined ? menus.browse() : menus.playGame(game);
}
