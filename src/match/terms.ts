import { invalid } from '../contract/problems';
import type { MatchRequest } from '../contract/types';
import { isBot } from '../engine/bots';
import type { Game } from '../engine/game';
import { Draft } from './draft';
import { type MatchRecord, type SeatRecord, wishesOf } from './record';
import { clockOf, waitingFrom } from './timing';

/** What a new match is made from. */
export interface NewMatch extends Omit<MatchRequest, 'game' | 'seats'> {
  id: string;
  /** Used unless the creator chose a seed. */
  secretSeed: string;
  game: Game;
  creatorId: string;
  seats: readonly SeatRecord[];
  queue?: MatchRecord['queue'];
  tournamentId?: string;
}

/** A new match, started already if every seat is taken. */
export function newMatch(terms: NewMatch, now: number): Draft {
  const { id, game, creatorId, seats, clock, seed, listed = true, tag = null, queue = null } = terms;
  const obstacle = obstacleToRating(terms);
  if (terms.rated && obstacle) throw invalid('rated', `must be false, or left out, as the match ${obstacle}`);
  const rated = terms.rated ?? obstacle === null;
  const match: MatchRecord = {
    id,
    game: game.id,
    rulesVersion: game.rulesVersion,
    options: fullOptions(game, terms.options),
    seed: seed ?? terms.secretSeed,
    seedChosen: seed !== undefined,
    rated,
    hints: !rated && terms.hints !== false,
    listed,
    tag,
    clock: clock ? clockOf(clock.seconds, clock.onTimeout, clock.noShow) : null,
    tournamentId: terms.tournamentId ?? null,
    creatorId,
    queue,
    createdAt: now,
    status: 'waiting',
    seats,
    rematchId: null,
    startedAt: null,
    version: 0,
    position: null,
    timing: waitingFrom(now),
    result: null,
    abort: null,
  };
  const draft = new Draft(null, match, game, now);
  draft.reseat(seats);
  return draft;
}

export function isRateable(game: Game, setup: object | undefined): boolean {
  return setup === undefined || (game.setups?.rateable?.(setup) ?? true);
}

/** A setup of one's own can make a single move as large as a whole ordinary match. */
export function hasCustomSetup({ seats }: MatchRecord, game: Game | undefined): boolean {
  return game !== undefined && seats.some((seat) => !isRateable(game, wishesOf(seat).setup));
}

function obstacleToRating({ game, seats, seed }: NewMatch): string | null {
  const players = seats.flatMap(({ player }) => (player ? [player.id] : []));
  if (seed !== undefined) return 'has a chosen seed';
  if (!seats.every(({ preset }) => isRateable(game, preset.setup))) return 'has a custom setup';
  if (new Set(players).size < players.length) return 'seats one player twice';
  return seats.every(({ player }) => isBot(player?.id)) ? 'has only bots' : null;
}

/** In the order of the defaults, so that equal options are equal as JSON. */
export function fullOptions(game: Game, given: object | undefined): object {
  return { ...game.defaultOptions, ...given };
}

export function checkSeatCount({ name, seats: { min, max } }: Game, count: number, field: string): void {
  if (count >= min && count <= max) return;
  throw invalid(
    field,
    `must be a list of ${min === max ? min : `${min} to ${max}`} items, one for each seat of ${name}`,
  );
}

export function requireTwoSeats({ name, seats }: Game): void {
  if (seats.min > 2)
    throw invalid(
      'game',
      `must be one that two can play; POST /v1/matches takes the ${seats.min} seats of ${name}`,
    );
}
