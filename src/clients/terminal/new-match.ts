import { STRANGERS_CLOCK } from '../sdk/matchmaking';
import { allowsTwoPlayers, hasEnded, lacksRules } from '../sdk/state';
import { Failure, isRefusal } from '../sdk/transport';
import type { GameInfo, Match, Schemas } from '../sdk/types';
import { whyCalledOff } from '../sdk/wording';
import { ID } from './address';
import { GameGone } from './errors';
import { askExtras, extrasTitle } from './extras';
import { checkSettings, type MatchSettings, type Opponent, optionsFrom } from './match-settings';
import { Offer } from './offer';
import { askFor, askNumber, choose } from './questions';
import { screenFor } from './screens';
import { askAnyOptions, askAnySetup } from './screens/any-game';
import { labelOf } from './screens/screen';
import type { Session } from './sign-in';

type Setup = object | undefined;
type OpponentChoice = Opponent | 'join' | 'extras';

class Unjoinable extends Failure {}

/** Asks whom to play and how, and returns the match, which may still be waiting for somebody. */
export async function newMatch(
  session: Session,
  games: readonly GameInfo[],
  game: GameInfo,
  given: MatchSettings,
): Promise<Match> {
  const { terminal } = session;
  // The server may be of a release that does not say how its bots play.
  const { bots }: Partial<GameInfo> = game;
  const meetsBots = given.opponent === undefined || given.opponent.startsWith('bot:');
  if (bots && bots.kind !== 'own' && !game.continues && meetsBots) terminal.say(bots.note);
  for (let settings = given; ;) {
    const choice =
      settings.opponent ??
      (await choose(terminal, 'Whom do you want to play?', opponentMenu(game, settings)));
    if (choice === 'extras') {
      settings = { ...settings, ...(await askExtras(terminal, game)) };
      continue;
    }
    try {
      const match =
        choice === 'join'
          ? await askToJoin(session, games, settings)
          : await requestMatch(session, game, choice, settings);
      if (match) return match;
    } catch (error) {
      // If the refused team was given at a prompt and not by a flag, the player can choose another.
      if (settings.setup === given.setup || !isAboutSetup(error)) throw error;
      terminal.warn(error.message);
      settings = { ...settings, setup: given.setup };
    }
  }
}

/** Takes a seat in a match, or goes back to the one that the player has. */
export async function joinMatch(
  session: Session,
  games: readonly GameInfo[],
  id: string,
  settings: MatchSettings,
): Promise<Match> {
  if (!ID.test(id)) throw new Unjoinable('That is not the id of a match. An id is letters and digits.');
  const match = await session.api.match(id);
  const game = games.find((known) => known.id === match.game);
  if (!game || lacksRules(match)) throw new GameGone(match);
  if (match.you !== null) return match;
  if (match.status !== 'waiting') throw new Unjoinable(whyNoSeat(match, match));
  checkSettings(settings, game);
  // The cast: the server checks the setup, against a schema that the types may never have heard of.
  const join = (setup: Setup): Promise<Match> =>
    session.api.join(match, { label: session.label, setup } as Schemas['JoinRequest']);
  try {
    return await withSetup(session, game, settings, join);
  } catch (error) {
    if (!isRefusal(error, 'no-open-seat', 'match-not-active')) throw error;
    throw new Unjoinable(whyNoSeat(match, await session.api.match(id)));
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

function opponentMenu(game: GameInfo, { practice, players = 2 }: MatchSettings): [string, OpponentChoice][] {
  const { continues } = game;
  const entries: [offered: boolean, title: string, choice: OpponentChoice][] = [
    // In a game of pure chance all bots play alike, so only one is offered.
    [true, continues ? 'The computer' : 'The computer, playing at random', 'bot:random'],
    [!continues, 'The computer, casual', 'bot:casual'],
    [!continues, 'The computer, expert', 'bot:expert'],
    [true, "A friend, to whom I give the match's id", 'friend'],
    [true, "A friend, who has given me a match's id", 'join'],
    [allowsTwoPlayers(game) && players === 2 && !practice, 'Whoever is waiting', 'anyone'],
    [true, extrasTitle(game), 'extras'],
  ];
  return entries.filter(([offered]) => offered).map(([, title, choice]) => [title, choice]);
}

async function askToJoin(
  session: Session,
  games: readonly GameInfo[],
  settings: MatchSettings,
): Promise<Match | null> {
  const { terminal } = session;
  const asked = { question: "The match's id, or Enter to go back:", advice: 'An id is letters and digits.' };
  const id = await askFor(terminal, asked, (answer) => (!answer || ID.test(answer) ? answer : undefined));
  if (!id) return null;
  try {
    return await joinMatch(session, games, id, settings);
  } catch (error) {
    if (!(error instanceof Unjoinable || error instanceof GameGone) && !isRefusal(error, 'not-found')) {
      throw error;
    }
    terminal.warn(error.message);
    return askToJoin(session, games, settings);
  }
}

async function requestMatch(
  session: Session,
  game: GameInfo,
  opponent: Opponent,
  settings: MatchSettings,
): Promise<Match> {
  const { terminal, api, label } = session;
  const { min, max } = game.seats;
  const fixed = opponent === 'anyone' || min === max || settings.useDefaults;
  const size =
    settings.players ??
    (fixed
      ? min
      : await askNumber(terminal, `How many players, ${min} to ${max}?`, { min, max, defaultValue: min }));
  const others = Array.from({ length: size - 1 }, () => (opponent === 'friend' ? {} : { player: opponent }));

  const asks = !settings.useDefaults && !settings.options;
  const askOptions = screenFor(game.id, game.rulesVersion)?.askOptions ?? askAnyOptions;
  for (;;) {
    const options = asks ? await askOptions(terminal, game) : optionsFrom(settings, game);
    const terms = { game: game.id, options, clock: clockAgainst(opponent, size, settings) };
    try {
      // The casts: options and setup do belong to this game, but it may be one that the types have never heard of.
      return await withSetup(session, game, settings, (setup) => {
        if (opponent === 'anyone')
          return new Offer(session, { ...terms, setup } as Schemas['MatchmakingRequest']).meet();
        const seats = [{ player: 'me', label, setup }, ...others];
        const rated = settings.practice ? false : undefined;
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

/** Against strangers, and among three or more friends, whatever the player has left open is set so that nobody can stall. */
function clockAgainst(
  opponent: Opponent,
  size: number,
  { clock }: MatchSettings,
): Schemas['Clock'] | undefined {
  const guarded = opponent === 'anyone' || (opponent === 'friend' && size > 2);
  if (!guarded || clock === null) return clock ?? undefined;
  if (!clock) return STRANGERS_CLOCK;
  return clock.onTimeout === 'forfeit' ? { ...clock, noShow: clock.noShow ?? STRANGERS_CLOCK.noShow } : clock;
}

/** Asks for the seat's setup, if the game has one, until the server takes it. */
async function withSetup(
  { terminal }: Session,
  game: GameInfo,
  settings: MatchSettings,
  takeSeat: (setup: Setup) => Promise<Match>,
): Promise<Match> {
  if (settings.setup || settings.useDefaults) return takeSeat(settings.setup);
  const screen = screenFor(game.id, game.rulesVersion);
  for (;;) {
    const setup = await (screen ? screen.askSetup?.(terminal) : askAnySetup(terminal, game));
    try {
      return await takeSeat(setup);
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
