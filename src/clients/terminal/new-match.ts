import { isRefusal } from './connection';
import { Failure, GameGone } from './endings';
import { askFor, askNumber, choose } from './questions';
import { screenFor } from './screens';
import { askAnyOptions, askAnySetup } from './screens/any-game';
import { type GameInfo, hasEnded, lacksRules, type Match, type Schemas } from './shapes';
import type { Sitting } from './sign-in';

const MATCH_ID = /^[\w-]{1,64}$/;

type Opponent = Schemas['BotName'] | 'friend' | 'anyone';
type Setup = Schemas['GameSetup'] | undefined;

class Unjoinable extends Failure {}

/** Asks whom to play and how, and returns the match, which may still be waiting for somebody. */
export async function newMatch(sitting: Sitting, games: readonly GameInfo[], game: GameInfo): Promise<Match> {
  for (;;) {
    const opponent = await choose(sitting.terminal, 'Whom do you want to play?', opponentsFor(game));
    const match =
      opponent === 'join' ? await askToJoin(sitting, games) : await arrange(sitting, game, opponent);
    if (match) return match;
  }
}

/** Takes a seat in a match, or goes back to the one that the player has. */
export async function joinMatch(sitting: Sitting, games: readonly GameInfo[], id: string): Promise<Match> {
  if (!MATCH_ID.test(id)) throw new Unjoinable('That is not the id of a match. An id is letters and digits.');
  const match = await sitting.api.match(id);
  const game = games.find((known) => known.id === match.game);
  if (!game || lacksRules(match)) throw new GameGone(match);
  if (match.you !== null) return match;
  if (match.status !== 'waiting') {
    throw new Unjoinable(
      `That match has ${hasEnded(match) ? 'ended' : 'started'}, and you have no seat in it.`,
    );
  }
  return withSetup(sitting, game, (setup) => sitting.api.join(match, { label: sitting.name, setup }));
}

function opponentsFor({ continues, seats }: GameInfo): [string, Opponent | 'join'][] {
  const entries: [offered: boolean, title: string, opponent: Opponent | 'join'][] = [
    // Where the only move is to go on, no bot is better than another.
    [true, continues ? 'The computer' : 'The computer, playing at random', 'bot:random'],
    [!continues, 'The computer, casual', 'bot:casual'],
    [!continues, 'The computer, expert', 'bot:expert'],
    [true, "A friend, to whom I give the match's id", 'friend'],
    [true, "A friend, who has given me a match's id", 'join'],
    [seats.min <= 2 && seats.max >= 2, 'Whoever is waiting', 'anyone'],
  ];
  return entries.filter(([offered]) => offered).map(([, title, opponent]) => [title, opponent]);
}

async function askToJoin(sitting: Sitting, games: readonly GameInfo[]): Promise<Match | null> {
  const { terminal } = sitting;
  const asked = { question: "The match's id, or Enter to go back:", advice: 'An id is letters and digits.' };
  const id = await askFor(terminal, asked, (answer) =>
    !answer || MATCH_ID.test(answer) ? answer : undefined,
  );
  if (!id) return null;
  try {
    return await joinMatch(sitting, games, id);
  } catch (error) {
    if (
      !(error instanceof Unjoinable || error instanceof GameGone) &&
      !isRefusal(error, 'not-found', 'no-open-seat', 'match-not-active')
    ) {
      throw error;
    }
    terminal.warn(error.message);
    return askToJoin(sitting, games);
  }
}

async function arrange(sitting: Sitting, game: GameInfo, opponent: Opponent): Promise<Match> {
  const { terminal, api, name } = sitting;
  const { min, max } = game.seats;
  const fixed = opponent === 'anyone' || min === max;
  const size = fixed
    ? min
    : await askNumber(terminal, `How many players, ${min} to ${max}?`, { min, max, usual: min });
  const others = Array.from({ length: size - 1 }, () => (opponent === 'friend' ? {} : { player: opponent }));

  for (;;) {
    const options = await (screenFor(game.id, game.rulesVersion)?.askOptions ?? askAnyOptions)(
      terminal,
      game,
    );
    const terms = { game: game.id, options };
    try {
      // The casts: options and setup do belong to this game, but it may be one that the types have never heard of.
      return await withSetup(sitting, game, (setup) => {
        if (opponent === 'anyone') return api.meet({ ...terms, setup } as Schemas['MatchmakingRequest']);
        const seats = [{ player: 'me', label: name, setup }, ...others];
        return api.create({ ...terms, seats, listed: opponent !== 'friend' } as Schemas['MatchRequest']);
      });
    } catch (error) {
      if (!isAbout(error, 'options')) throw error;
      terminal.warn(error.message);
    }
  }
}

/** Asks for the seat's setup, if the game has one, until the server takes it. */
async function withSetup(
  { terminal }: Sitting,
  game: GameInfo,
  sit: (setup: Setup) => Promise<Match>,
): Promise<Match> {
  const screen = screenFor(game.id, game.rulesVersion);
  for (;;) {
    const setup = await (screen ? screen.askSetup?.(terminal) : askAnySetup(terminal, game));
    try {
      return await sit(setup);
    } catch (error) {
      if (setup === undefined || !(isAbout(error, 'setup') || isRefusal(error, 'setup-conflict')))
        throw error;
      terminal.warn(error.message.replace(/^\S*setup\./, 'The '));
    }
  }
}

function isAbout(error: unknown, part: string): error is Error {
  if (!isRefusal(error, 'invalid-request')) return false;
  return error.problem.errors?.some(({ field }) => field.split('.').includes(part)) ?? false;
}
