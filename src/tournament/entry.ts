import { invalid, Refusal } from '../contract/problems';
import type { Remover } from '../contract/types';
import { isBot } from '../engine/bots';
import { knockoutRounds } from './knockout';
import { withLegsInPlay } from './legs';
import { settled, withWithdrawn } from './progress';
import {
  type Cancellation,
  type EntrantRecord,
  isOver,
  MOST_ENTRANTS,
  seatsIn,
  type TournamentRecord,
  type Withdrawal,
} from './record';
import { roundRobinRounds } from './round-robin';

// What organisers and entrants do to a tournament.

const MOST_BARRED = 512;

/** The number of rounds follows the entrants only until the start. */
export function withEntrants(
  tournament: TournamentRecord,
  entrants: readonly EntrantRecord[],
): TournamentRecord {
  const { status, format, terms } = tournament;
  if (status !== 'open') return { ...tournament, entrants };
  const rounds =
    terms.rounds ??
    (format === 'round-robin'
      ? roundRobinRounds(entrants.length, seatsIn(tournament))
      : knockoutRounds(entrants.length));
  return { ...tournament, entrants, rounds };
}

function refuseIfOver(tournament: TournamentRecord): void {
  if (isOver(tournament))
    throw new Refusal(
      'tournament-ended',
      `This tournament is ${tournament.status}. Read its standings, or create another.`,
    );
}

export function joined(tournament: TournamentRecord, playerId: string): TournamentRecord {
  const { status, format, round, rounds, invited, entrants } = tournament;
  if (invited && !invited.includes(playerId))
    throw new Refusal('forbidden', 'This tournament is only for the players that its organiser named.');
  if (tournament.terms.barred.includes(playerId))
    throw new Refusal(
      'forbidden',
      'You were taken out of this tournament. Ask its organiser to readmit you.',
    );
  refuseIfOver(tournament);
  const own = entrants.find((entrant) => entrant.playerId === playerId);
  if (own?.withdrawn)
    throw new Refusal('already-entered', 'You are out of this tournament, and cannot come back.');
  if (own)
    throw new Refusal(
      'already-entered',
      'You are in this tournament. GET /v1/players/me/turns?wait=60 tells you when to move.',
    );
  if (status === 'running' && (format !== 'swiss' || round >= rounds))
    throw new Refusal(
      'tournament-not-open',
      'This tournament has started. Only a Swiss can be joined late, until its last round.',
    );
  if (entrants.length >= MOST_ENTRANTS[format])
    throw new Refusal(
      'tournament-full',
      `A ${format} takes ${MOST_ENTRANTS[format]} entrants, and this one is full.`,
    );
  return withEntrants(tournament, [...entrants, { playerId, withdrawn: false }]);
}

function isIn({ entrants }: TournamentRecord, playerId: string): boolean {
  return entrants.some((entrant) => entrant.playerId === playerId && !entrant.withdrawn);
}

/** Takes an entrant out. Before the start, they are simply dropped from the list. */
export function withdrawn(
  tournament: TournamentRecord,
  playerId: string,
  withdrawal: Withdrawal,
): TournamentRecord {
  refuseIfOver(tournament);
  if (!isIn(tournament, playerId))
    throw new Refusal('not-entered', 'That player has not joined, or has withdrawn already.');
  if (tournament.status === 'running') return settled(withWithdrawn(tournament, [playerId], withdrawal));
  return withEntrants(
    tournament,
    tournament.entrants.filter((entrant) => entrant.playerId !== playerId),
  );
}

/** Takes an entrant out on somebody else's word. Before the start, that also bars them from joining again. */
export function removed(
  tournament: TournamentRecord,
  playerId: string,
  removedBy: Remover,
): TournamentRecord {
  const { terms, status } = tournament;
  const barred = status === 'open' ? [...terms.barred, playerId].slice(-MOST_BARRED) : terms.barred;
  return {
    ...withdrawn(tournament, playerId, { reason: 'removed', removedBy }),
    terms: { ...terms, barred },
  };
}

/** Lets a player who was removed before the start join again. A bot cannot ask, so it is entered at once. */
export function readmitted(tournament: TournamentRecord, playerId: string): TournamentRecord {
  const { terms, entrants, invited } = tournament;
  refuseIfOver(tournament);
  if (entrants.some((entrant) => entrant.playerId === playerId && entrant.withdrawn))
    throw new Refusal('tournament-not-open', 'That player went out after the start, and cannot come back.');
  const next = { ...tournament, terms: { ...terms, barred: terms.barred.filter((id) => id !== playerId) } };
  const entersNow = isBot(playerId) && terms.barred.includes(playerId);
  return entersNow ? { ...joined({ ...next, invited: null }, playerId), invited } : next;
}

/** Starts a tournament, but draws no round yet. A Swiss and a knockout are seeded by `ratingOf`, and equals by entry. */
export function started(
  tournament: TournamentRecord,
  ratingOf: (playerId: string) => number,
  now: number,
): TournamentRecord {
  const { status, format, entrants, terms } = tournament;
  refuseIfOver(tournament);
  if (status !== 'open') throw new Refusal('tournament-not-open', 'This tournament has started already.');
  if (entrants.length < seatsIn(tournament))
    throw new Refusal(
      'too-few-entrants',
      `It has ${entrants.length}, and needs ${seatsIn(tournament)}. Players enter with POST /v1/tournaments/${tournament.id}/join.`,
    );
  if (terms.contest?.sprt && entrants.length > 2)
    throw invalid('contest.sprt', `compares two entrants, and this contest has ${entrants.length}`);
  const named = ({ playerId }: EntrantRecord): number => terms.contest?.order.indexOf(playerId) ?? 0;
  const rating = ({ playerId }: EntrantRecord): number => (format === 'round-robin' ? 0 : ratingOf(playerId));
  const seeded = entrants.toSorted((a, b) => rating(b) - rating(a) || named(a) - named(b));
  return { ...tournament, entrants: seeded, status: 'running', startedAt: now };
}

export function cancelled(tournament: TournamentRecord, by: Cancellation, now: number): TournamentRecord {
  refuseIfOver(tournament);
  return { ...withPause(tournament, false), status: 'cancelled', endReason: by, endedAt: now };
}

export function paused(tournament: TournamentRecord): TournamentRecord {
  refuseUnlessRunning(tournament);
  return withPause(tournament, true);
}

/** A contest's programs have been stopped, so its matches in play are played again. */
export function resumed(tournament: TournamentRecord): TournamentRecord {
  refuseUnlessRunning(tournament);
  const next = withPause(tournament, false);
  return tournament.terms.contest ? withLegsInPlay(next, () => ({ cutOff: true })) : next;
}

function withPause(tournament: TournamentRecord, paused: boolean): TournamentRecord {
  if (tournament.paused === paused) return tournament;
  const clockDue = tournament.terms.contest ? undefined : tournament.version;
  return { ...withLegsInPlay(tournament, () => ({ clockDue })), paused };
}

function refuseUnlessRunning(tournament: TournamentRecord): void {
  refuseIfOver(tournament);
  if (tournament.status === 'open')
    throw new Refusal('tournament-not-started', `Start it with POST /v1/tournaments/${tournament.id}/start.`);
}

/** Only one who erased themself has left of their own accord. */
export function accountWithdrawal(status: 'suspended' | 'erased', erasedByOperator: boolean): Withdrawal {
  return { reason: status, removedBy: status === 'suspended' || erasedByOperator ? 'operator' : undefined };
}

/** After a player was suspended or erased. Of their own tournaments, only those in which people are playing go on. */
export function withoutAccount(
  tournament: TournamentRecord,
  playerId: string,
  withdrawal: Withdrawal,
  now: number,
): TournamentRecord {
  if (isOver(tournament)) return tournament;
  const left = isIn(tournament, playerId) ? withdrawn(tournament, playerId, withdrawal) : tournament;
  const peoplePlay =
    left.status === 'running' &&
    left.entrants.some((entrant) => !entrant.withdrawn && !isBot(entrant.playerId));
  return left.organiserId === playerId && !peoplePlay ? cancelled(left, 'organiser-gone', now) : left;
}
