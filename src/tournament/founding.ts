import { invalid } from '../contract/problems';
import type { Clock, TournamentRequest } from '../contract/types';
import { isBot } from '../engine/bots';
import type { Game } from '../engine/game';
import { commitmentOf } from '../engine/random';
import { withEntrants } from './entry';
import { type ContestTerms, MOST_ENTRANTS, type TournamentRecord, type TournamentTerms } from './record';

// Checks the terms of a new tournament, and fills in their defaults.

const USUAL_SECONDS = 60;
/** Outside a contest. A larger table may play one match for each seat. */
const MOST_MATCHES_PER_PAIRING = 10;

interface Founding {
  id: string;
  /** Used unless a contest's organiser chose one. */
  seed: string;
  organiserId: string;
  game: Pick<Game, 'name' | 'rulesVersion' | 'seats'>;
  /** With every default filled in. */
  options: object;
  /** The ids of the request's `players`. */
  named: readonly string[];
  now: number;
}

export function founded(request: TournamentRequest, founding: Founding): TournamentRecord {
  const { id, organiserId, game, named, now } = founding;
  const { format, contest } = request;
  const players = [...new Set(named)];
  if (players.length > MOST_ENTRANTS[format])
    throw invalid('players', `must be at most ${MOST_ENTRANTS[format]} in a ${format}`);
  const people = players.filter((playerId) => !isBot(playerId));
  const tournament: TournamentRecord = {
    ...{
      id,
      name: request.name.trim(),
      game: request.game,
      rulesVersion: game.rulesVersion,
      format,
      organiserId,
    },
    seed: contest?.seed === undefined ? founding.seed : commitmentOf(contest.seed),
    terms: termsOf(request, founding, players),
    invited: people.length > 0 || contest ? people : null,
    ...{ status: 'open', paused: false, version: 0, round: 0, rounds: 0, endReason: null },
    ...{ createdAt: now, startedAt: null, endedAt: null, entrants: [], pairings: [] },
  };
  return withEntrants(
    tournament,
    players.filter(isBot).map((playerId) => ({ playerId, withdrawn: false })),
  );
}

function termsOf(
  request: TournamentRequest,
  { game, options }: Founding,
  players: string[],
): TournamentTerms {
  const { format, contest, matchesAtOnce = null, rounds = null, hints = true } = request;
  const seats = seatsOf(request, game);
  const { matchesPerPairing = seats, rated = contest?.seed === undefined } = request;
  const most = Math.max(MOST_MATCHES_PER_PAIRING, seats);
  if (matchesPerPairing > most && !contest)
    throw invalid('matchesPerPairing', `must be at most ${most}, except in a contest`);
  if (rounds !== null && format !== 'swiss')
    throw invalid(
      'rounds',
      `must be left out, because the number of entrants decides the rounds of a ${format}`,
    );
  return {
    ...{ options, clock: clockOf(request), contest: contestOf(request, seats, players), seats },
    ...{ matchesPerPairing, matchesAtOnce, rated, hints, rounds, barred: [] },
  };
}

function seatsOf(
  { format, seats: asked }: TournamentRequest,
  { name, seats: range }: Founding['game'],
): number {
  const { min, max } = range;
  const seats = asked ?? min;
  if (seats < min || seats > max)
    throw invalid('seats', `must be ${min === max ? min : `${min} to ${max}`} for ${name}`);
  if (seats > 2 && format !== 'round-robin')
    throw invalid('format', `must be round-robin, as each match has ${seats} seats`);
  return seats;
}

function clockOf({ clock, contest }: TournamentRequest): Clock {
  if (clock && contest) throw invalid('clock', "must be left out, as a contest's runner keeps the time");
  if (clock?.onTimeout === 'warn')
    throw invalid('clock.onTimeout', 'must be forfeit or move, so that nobody can hold up a round');
  return {
    seconds: clock?.seconds ?? Math.ceil(contest?.seconds ?? USUAL_SECONDS),
    onTimeout: clock?.onTimeout ?? 'forfeit',
    noShow: clock?.noShow ?? 'forfeit',
  };
}

function contestOf(request: TournamentRequest, seats: number, order: string[]): ContestTerms | undefined {
  if (!request.contest) return undefined;
  const { seconds, seed, sprt = null, hosted = false } = request.contest;
  if (order.length < seats) throw invalid('players', `must name at least ${seats} entrants of the contest`);
  if (seed !== undefined && request.rated)
    throw invalid('rated', 'must be false, as the contest has a chosen seed');
  if (sprt && sprt.low >= sprt.high) throw invalid('contest.sprt.high', 'must be above low');
  if (sprt && (request.format !== 'round-robin' || seats > 2))
    throw invalid('contest.sprt', 'needs a round robin with two seats');
  return {
    seconds,
    seeded: seed !== undefined,
    sprt: sprt && { low: sprt.low, high: sprt.high },
    hosted,
    order,
  };
}
