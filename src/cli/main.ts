#!/usr/bin/env node
import { Command, Option } from 'commander';
import { DEFAULT_URL } from '../clients/terminal/address';
import { Refusal, SetupError } from '../contract/problems';
import { isOutage, messageOf } from '../store/failures';

// eslint-disable-next-line @typescript-eslint/no-require-imports -- it lies outside src, so cannot be imported
const { version, description } = require('../../package.json');

// Each command loads only its own code, so that `play` and `verify` start quickly and need no database.
const program = new Command('parlor').description(description).version(version).showHelpAfterError();

program
  .command('serve')
  .description('start the server; it reads its settings from the environment or .env')
  .option('--stop-with <pid>', 'stop when the process with this id ends')
  .action(async (options) => (await import('./serve')).serve(options));

program
  .command('play')
  .description('play in this terminal, against the computer or a person')
  .argument('[game]', "a game's id, such as tic-tac-toe, to skip the menus")
  .addOption(new Option('--url <url>', 'the server').default(DEFAULT_URL).env('PARLOR_URL'))
  .option('--join <id>', "join a friend's match, or return to your own")
  .addOption(
    new Option('--tournament <id>', 'join a tournament or return to it, and play all your matches').conflicts(
      ['join', 'opponent', 'players', 'option', 'symbol', 'team', 'setup', 'clock', 'practice'],
    ),
  )
  .addOption(new Option('--token <token>', 'sign in as the player who has this token').env('PARLOR_TOKEN'))
  .addOption(
    new Option('--signup-key <key>', 'the key for signing up, if the server has one').env(
      'PARLOR_SIGNUP_KEY',
    ),
  )
  .optionsGroup('Skip questions (with --opponent, every question except the name uses its default):')
  .option('--name <name>', 'your name')
  .addOption(
    new Option('--opponent <who>', 'a bot, a friend, or whoever is waiting').choices([
      'random',
      'casual',
      'expert',
      'friend',
      'anyone',
    ]),
  )
  .option('--players <count>', 'the number of players, if the game allows a choice')
  .option(
    '--option <name=value>',
    "one of the game's options, such as rounds=3; may be repeated",
    (pair, earlier: string[] = []) => [...earlier, pair],
  )
  .option('--symbol <symbol>', 'your mark in tic-tac-toe')
  .option('--team <file>', 'your Battle Arena heroes, as JSON; the match is not rated')
  .option('--setup <file>', "your seat's setup in any game that has one, as JSON")
  .option('--clock <seconds>', 'seconds for each turn, or none (default with --opponent anyone: 60)')
  .addOption(
    new Option(
      '--on-timeout <what>',
      'what happens when the time of --clock runs out (default: warn)',
    ).choices(['warn', 'move', 'forfeit']),
  )
  .addOption(
    new Option('--on-no-show <what>', 'what happens when a player who never moved runs out of time').choices([
      'abort',
      'forfeit',
    ]),
  )
  .option('--practice', 'play unrated, with hints')
  .action(async (game, options) => (await import('../clients/terminal/play')).play(game, options));

program
  .command('bot')
  .description('make a player of any program: a line of JSON in and a move out, for each turn')
  .usage('[options] (--game GAME | --tournament ID) -- COMMAND...')
  .argument('<command...>', 'the program and its arguments, after --')
  .addOption(new Option('--url <url>', 'the server').default(DEFAULT_URL).env('PARLOR_URL'))
  .addOption(new Option('--token <token>', 'play as the player who has this token').env('PARLOR_TOKEN'))
  .option('--name <name>', 'play under this name, whose token is kept for the next time')
  .addOption(new Option('--signup-key <key>', 'for a server that needs one').env('PARLOR_SIGNUP_KEY'))
  .option('--game <game>', 'meet strangers and accept invitations, until Ctrl-C')
  .addOption(
    new Option('--tournament <id>', 'join this tournament, and play it through').conflicts([
      'options',
      'seconds',
      'seats',
    ]),
  )
  .option('--options <json>', "the game's options, for meeting strangers")
  .option('--seats <count>', "meet strangers at a table of this size (default: the game's fewest)")
  .option('--seconds <seconds>', 'meet only those who ask for a forfeit clock of this length')
  .action(async (command, options, given: Command) => {
    // A name on the command line wins over a token that is only in the environment.
    const token = options.name && given.getOptionValueSource('token') === 'env' ? undefined : options.token;
    if (options.name && token) given.error('error: give --token or --name, not both');
    return (await import('../clients/programs/bot')).bot(command, { ...options, token });
  });

program
  .command('contest')
  .description('hold a tournament of programs and print its table; without --sandbox they have your rights')
  .usage('GAME [ENTRANTS...] [options]\n       parlor contest --resume ID')
  .argument('[game]', "a game's id, such as tic-tac-toe")
  .argument('[entrants...]', "each as 'NAME=COMMAND', or a bot such as bot:expert")
  .option('--resume <id>', 'finish a contest that was stopped, with the same programs and terms')
  .option('--out <dir>', "write the standings, the transcripts and each entrant's logs there")
  .option('--json', 'print the standings page alone to standard output')
  .option('--url <url>', 'hold it on this server, and not in DATABASE_URL')
  .addOption(new Option('--signup-key <key>', 'for a server that needs one').env('PARLOR_SIGNUP_KEY'))
  .optionsGroup('The programs:')
  .option('--from <dir>', 'enter each folder in it, by its run, main.py, main.mjs or main.js')
  .option('--sandbox', 'with --from: let each see only the system and its own folder (needs bubblewrap)')
  .option('--memory <mb>', 'a program that uses more megabytes loses the match')
  .option('--seconds <seconds>', "of the program's own time for each move, from 0.1 (default: 5)")
  .option('--start-seconds <seconds>', "added to a process's first move (default: 10)")
  .option('--keep', 'keep one process for many matches; it is faster, but can remember a deal')
  .optionsGroup('The matches:')
  .addOption(
    new Option('--format <format>', 'who meets whom; round-robin if left out').choices([
      'round-robin',
      'swiss',
      'knockout',
    ]),
  )
  .option('--options <json>', "the game's options")
  .option('--seats <count>', "the players in each match (default: the game's fewest)")
  .option('--matches <count>', 'for each pairing, up to 10000 (default: one for each seat)')
  .option('--seed <text>', 'play the same deals on every run, and each deal from every seat')
  .option('--sprt <low,high>', 'play two entrants until a test between these Elo differences has a verdict')
  .option('--rounds <count>', 'of a Swiss')
  .option('--at-once <count>', 'the most matches at a time (default: the cores divided by the seats)')
  .option('--rated', "let the matches change the players' ratings")
  .action(async (_game, _entrants, flags, { args }: Command) =>
    (await import('./contest')).contest(args, flags),
  );

program
  .command('verify')
  .description('replay a match from its transcript; exit with 1 if anything differs')
  .argument('<file-or-url>', 'a transcript, or - for standard input')
  .option('--commitment <hex>', 'the commitment that you noted when the match began')
  .action(async (source, options) => (await import('./verify')).verify(source, options));

program
  .command('check-game')
  .description('test a game of your own; exit with 1 if a check fails')
  .argument('<module>', 'a path or a package whose default export is a game or a list of games')
  .option('--timeout <seconds>', 'how long one call of a function may take', '10')
  .action(async (entry, options) => (await import('./check-game')).checkGame(entry, options));

program
  .command('copy')
  .description('copy a SQLite database into an empty PostgreSQL one; stop the server first')
  .argument('<from>', 'a SQLite file, as a path or file:PATH')
  .argument('<to>', 'postgresql://USER:PASSWORD@HOST/NAME')
  .action(async (from, to) => (await import('./maintenance')).copy(from, to));

program
  .command('backup')
  .description('back up the SQLite database; this is safe while the server runs')
  .argument('<file>', 'a file that does not exist yet')
  .action(async (file) => (await import('./maintenance')).backup(file));

program
  .command('token')
  .description('give a player a new token; the old one stops working')
  .argument('<name>', "the player's name, or id:ID")
  .action(async (name) => (await import('./players')).token(name));

const players = program.command('players').description('manage players; this is safe while the server runs');
const onPlayer = (name: string, description: string): Command =>
  players.command(name).description(description).argument('<name>', "the player's name, or id:ID");
players
  .command('list')
  .description('list the players')
  .argument('[start]', 'list only the names that start with this text')
  .action(async (start) => (await import('./players')).list(start));
players
  .command('add')
  .description('sign players up, and print each name with its token')
  .argument('<names...>', 'the names; put a name with a space in quotes')
  .action(async (names) => (await import('./players')).add(names));
const needingGames = (name: string, description: string): Command =>
  onPlayer(name, description).option(
    '--without-games',
    'continue even if the player has matches of a game that is not in GAMES',
  );
needingGames('rename', 'give a player another name, in all their matches too')
  .argument('<new-name>')
  .action(async (name, newName, options) => (await import('./players')).rename(name, newName, options));
onPlayer('lock', 'stop a player from changing their name').action(async (name) =>
  (await import('./players')).setNameLocked(name, true),
);
onPlayer('unlock', 'let a player change their name again').action(async (name) =>
  (await import('./players')).setNameLocked(name, false),
);
needingGames('clear-labels', "remove a player's labels from all their matches").action(
  async (name, options) => (await import('./players')).clearLabels(name, options),
);
needingGames('suspend', 'stop a player from playing, and end their unfinished matches').action(
  async (name, options) => (await import('./players')).setSuspended(name, true, options),
);
onPlayer('restore', 'end a suspension').action(async (name) =>
  (await import('./players')).setSuspended(name, false, { withoutGames: true }),
);
needingGames('delete', "erase a player permanently; their opponents' results stay").action(
  async (name, options) => (await import('./players')).erase(name, options),
);

program.parseAsync().catch((error: unknown) => {
  if (error instanceof SetupError || error instanceof Refusal) console.error(error.message);
  else if (isOutage(error)) console.error(`The database is not available right now: ${messageOf(error)}`);
  else console.error(error);
  process.exitCode = 1;
});
