import { STRANGERS_CLOCK } from '../sdk/matchmaking';
import { allowsTwoPlayers, hasEnded, lacksRules } from '../sdk/state';
import { Failure, isRefusal } from '../sdk/transport';
import type { GameInfo, Match, Schemas } from '../sdk/types';
import { whyCalledOff } from '../sdk/wording';
import { GameGone } from './endings';
import { askExtras, extrasTitle } from './extras';
import { Offer } from './offer';
import { askFor, askNumber, choose } from './questions';
import { screenFor } from './screens';
import { askAnyOptions, askAnySetup } from './screens/any-game';
import { labelOf } from './screens/screen';
import type { Sitting } from './sign-in';
import { checkWishes, type Opponent, wishedOptions, type Wishes } from './wishes';

const MATCH_ID = /^[\w-]{1,64}$/;

type Setup = object | undefined;
type Way = Opponent | 'join' | 'extras';

class Unjoinable extends Failure {}

/** Asks whom to play and how, and returns the match, which may still be waiting for somebody. */
export async function newMatch(
  sitting: Sitting,
  games: readonly GameInfo[],
  game: GameInfo,
  given: Wishes,
): Promise<Match> {
  const { terminal } = sitting;
  for (let wishes = given; ;) {
    const way =
      wishes.opponent ?? (await choose(terminal, 'Whom do you want to play?', waysFor(game, wishes)));
    if (way === 'extras') {
      wishes = { ...wishes, ...(await askExtras(terminal, game)) };
      continue;
    }
    try {
      const match =
        way === 'join' ? await askToJoin(sitting, games, wishes) : await arrange(sitting, game, way, wishes);
      if (match) return match;
    } catch (error) {
      // A team that was named at a prompt can be named again.
      if (wishes.setup === given.setup || !isAboutSetup(error)) throw error;
      terminal.warn(error.message);
      wishes = { ...wishes, setup: given.setup };
    }
  }
}

/** Takes a seat in a match, or goes back to the one that the player has. */
export async function joinMatch(
  sitting: Sitting,
  games: readonly GameInfo[],
  id: string,
  wishes: Wishes,
): Promise<Match> {
  if (!MATCH_ID.test(id)) throw new Unjoinable('That is not the id of a match. An id is letters and digits.');
  const match = await sitting.api.match(id);
  const game = games.find((known) => known.id === match.game);
  if (!game || lacksRules(match)) throw new GameGone(match);
  if (match.you !== null) return match;
  if (match.status !== 'waiting') throw new Unjoinable(whyNoSeat(match, match));
  checkWishes(wishes, game);
  // The cast: the server checks the setup, against a schema that the types may never have heard of.
  const join = (setup: Setup): Promise<Match> =>
    sitting.api.join(match, { label: sitting.label, setup } as Schemas['JoinRequest']);
  try {
    return await withSetup(sitting, game, wishes, join);
  } catch (error) {
    if (!isRefusal(error, 'no-open-seat', 'match-not-active')) throw error;
    throw new Unjoinable(whyNoSeat(match, await sitting.api.match(id)));
  }
}

function whyNoSeat(before: Match, now: Match): string {
  const nameOf = (seat: number): string => labelOf(now, seat);
  if (now.status === 'aborted') return `That match was called off${whyCalledOff(now, nameOf)}.`;
  const quicker = now.seats.filter(
    ({ playerId }) => !before.seats.some((seat) => seat.playerId === playerId),
  );
  if (quicker.length > 0)
    return `${quicker.map(({ seat }) => nameOf(seat)).join(' and ')} took the last seat.`;
  if (now.status === 'waiting') return 'Every seat of that match is taken, or kept for somebody else.';
  return `That match has ${hasEnded(now) ? 'ended' : 'started'}, and you have no seat in it.`;
}

function waysFor(game: GameInfo, { practice, players = 2 }: Wishes): [string, Way][] {
  const { continues } = game;
  const entries: [offered: boolean, title: string, way: Way][] = [
    // Where the only move is to go on, no bot is better than another.
    [true, continues ? 'The computer' : 'The computer, playing at random', 'bot:random'],
    [!continues, 'The computer, casual', 'bot:casual'],
    [!continues, 'The computer, expert', 'bot:expert'],
    [true, "A friend, to whom I give the match's id", 'friend'],
    [true, "A friend, who has given me a match's id", 'join'],
    [allowsTwoPlayers(game) && players === 2 && !practice, 'Whoever is waiting', 'anyone'],
    [true, extrasTitle(game), 'extras'],
  ];
  return entries.filter(([offered]) => offered).map(([, title, way]) => [title, way]);
}

async function askToJoin(
  sitting: Sitting,
  games: readonly GameInfo[],
  wishes: Wishes,
): Promise<Match | null> {
  const { terminal } = sitting;
  const asked = { question: "The match's id, or Enter to go back:", advice: 'An id is letters and digits.' };
  const id = await askFor(terminal, asked, (answer) =>
    !answer || MATCH_ID.test(answer) ? answer : undefined,
  );
  if (!id) return null;
  try {
    return await joinMatch(sitting, games, id, wishes);
  } catch (error) {
    if (!(error instanceof Unjoinable || error instanceof GameGone) && !isRefusal(error, 'not-found')) {
      throw error;
    }
    terminal.warn(error.message);
    return askToJoin(sitting, games, wishes);
  }
}

async function arrange(sitting: Sitting, game: GameInfo, opponent: Opponent, wishes: Wishes): Promise<Match> {
  const { terminal, api, label } = sitting;
  const { min, max } = game.seats;
  const fixed = opponent === 'anyone' || min === max || wishes.unasked;
  const size =
    wishes.players ??
    (fixed
      ? min
      : await askNumber(terminal, `How many players, ${min} to ${max}?`, { min, max, usual: min }));
  const others = Array.from({ length: size - 1 }, () => (opponent === 'friend' ? {} : { player: opponent }));

  const asks = !wishes.unasked && !wishes.options;
  const askOptions = screenFor(game.id, game.rulesVersion)?.askOptions ?? askAnyOptions;
  for (;;) {
    const options = asks ? await askOptions(terminal, game) : wishedOptions(wishes, game);
    const terms = { game: game.id, options, clock: clockAgainst(opponent, wishes) };
    try {
      // The casts: options and setup do belong to this game, but it may be one that the types have never heard of.
      return await withSetup(sitting, game, wishes, (setup) => {
        if (opponent === 'anyone')
          return new Offer(sitting, { ...terms, setup } as Schemas['MatchmakingRequest']).meet();
        const seats = [{ player: 'me', label, setup }, ...others];
        const rated = wishes.practice ? false : undefined;
        return api.createMatch({
          ...terms,
          seats,
          rated,
          listed: opponent !== 'friend',
        } as Schemas['MatchRequest']);
      });
    } catch (error) {
      if (!asks || !isAbout(error, 'options')) throw error;
      terminal.warn(error.message);
    }
  }
}

/** Against strangers, whatever the player has left open is set so that nobody can stall. */
function clockAgainst(opponent: Opponent, { clock }: Wishes): Schemas['Clock'] | undefined {
  if (opponent !== 'anyone' || clock === null) return clock ?? undefined;
  if (!clock) return STRANGERS_CLOCK;
  return clock.onTimeout === 'forfeit' ? { ...clock, noShow: clock.noShow ?? STRANGERS_CLOCK.noShow } : clock;
}

/** Asks for the seat's setup, if the game has one, until the server takes it. */
async function withSetup(
  { terminal }: Sitting,
  game: GameInfo,
  wishes: Wishes,
  sit: (setup: Setup) => Promise<Match>,
): Promise<Match> {
  if (wishes.setup || wishes.unasked) return sit(wishes.setup);
  const screen = screenFor(game.id, game.rulesVersion);
  for (;;) {
    const setup = await (screen ? screen.askSetup?.(terminal) : askAnySetup(terminal, game));
    try {
      return await sit(setup);
    } catch (error) {
      if (setup === undefined || !isAboutSetup(error)) throw error;
      terminal.warn(error.message);
    }
  }
}

function isAboutSetup(error: unknown): error is Error {
  return isAbout(error, 'setup') || isRefusal(error, 'setup-conflict');
}

function isAbout(error: unknown, part: string): error is Error {
  if (!isRefusal(error, 'invalid-request')) return false;
  return error.problem.errors?.some(({ field }) => field.split('.').includes(part)) ?? false;
}
