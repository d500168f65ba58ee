import { invalid } from '../../contract/problems';
import type { MatchRequest } from '../../contract/types';
import { isBot } from '../../engine/bots';
import type { Game } from '../../engine/game';
import type { MatchRecord, SeatRecord } from '../../store/records';
import { newSeed } from '../ids';
import { fullOptions } from '../shelf';
import { Draft } from './draft';
import { waitingFrom } from './timing';

/** What a new match is made from. */
export interface Terms extends Omit<MatchRequest, 'game' | 'seats'> {
  id: string;
  game: Game;
  creatorId: string;
  seats: readonly SeatRecord[];
  queue?: MatchRecord['queue'];
}

/** A new match, started already if every seat is taken. */
export function draftOf(terms: Terms, now: number): Draft {
  const { id, game, creatorId, seats, clock, seed, listed = true, tag = null, queue = null } = terms;
  const obstacle = obstacleToRating(terms);
  if (terms.rated && obstacle) throw invalid('rated', `must be false, or left out, as the match ${obstacle}`);
  const match: MatchRecord = {
    id,
    game: game.id,
    rulesVersion: game.rulesVersion,
    options: fullOptions(game, terms.options),
    seed: seed ?? newSeed(),
    seedChosen: seed !== undefined,
    rated: terms.rated ?? obstacle === null,
    listed,
    tag,
    clock: clock ? { seconds: clock.seconds, onTimeout: clock.onTimeout } : null,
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
  };
  const draft = new Draft(null, match, game, now);
  draft.reseat(seats);
  return draft;
}

export function isRateable(game: Game, setup: object | undefined): boolean {
  return setup === undefined || (game.setups?.rateable?.(setup) ?? true);
}

function obstacleToRating({ game, seats, seed }: Terms): string | null {
  const players = seats.flatMap(({ player }) => (player ? [player.id] : []));
  if (seed !== undefined) return 'has a chosen seed';
  if (!seats.every(({ preset }) => isRateable(game, preset.setup))) return 'has a custom setup';
  if (new Set(players).size < players.length) return 'seats one player twice';
  return seats.every(({ player }) => isBot(player?.id)) ? 'has only bots' : null;
}
