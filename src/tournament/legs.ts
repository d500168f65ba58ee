import type { Abort, Remover } from '../contract/types';
import {
  type Attendance,
  type Leg,
  type PairingRecord,
  swappedFor,
  type TournamentRecord,
  withdrawnFrom,
} from './record';

// A leg is one match of a pairing. These say which to start, which to cut short, and what an ended one is worth. Each
// function that returns a tournament returns the same record if it has nothing to change.

const SEATS = [0, 1];

/** Where a match stands in its tournament. */
export interface LegPlace {
  round: number;
  pairing: number;
  leg: number;
}

/** Without a match, the game failed to make one, and neither gets a point. */
export interface StartedLeg extends LegPlace {
  matchId: string | null;
}

/** What happened in a tournament's match. */
export interface EndedMatch extends LegPlace {
  matchId: string;
  /** `null` for a draw, and if it was aborted. */
  winner: number | null;
  abort: Abort | null;
  /** The seats that moved or resigned by themselves. */
  moved: readonly number[];
  /** The seats whose clock moved or resigned for them. */
  timedOut: readonly number[];
}

/** What a match is worth. Its lists are by seat. */
export interface EndedLeg extends LegPlace, Pick<Leg, 'failed'> {
  points: readonly number[];
  attendance: readonly Attendance[];
}

export function legOf({ round, pairing, leg, winner, abort, moved, timedOut }: EndedMatch): EndedLeg {
  const isWalkover = abort?.reason === 'removed' || abort?.reason === 'withdrawn';
  const pointsOf = (seat: number): number => {
    if (abort) return Number(isWalkover && !abort.seats.includes(seat));
    return winner === null ? 0.5 : Number(winner === seat);
  };
  const attendanceOf = (seat: number): Attendance => {
    if (moved.includes(seat)) return 'played';
    return timedOut.includes(seat) || (!isWalkover && abort?.seats.includes(seat)) ? 'missed' : 'idle';
  };
  const failed = abort?.reason === 'game-fault' || undefined;
  return { round, pairing, leg, points: SEATS.map(pointsOf), attendance: SEATS.map(attendanceOf), failed };
}

/** Changes the pairings that are not yet decided. */
export function withPairings(
  tournament: TournamentRecord,
  change: (pairing: PairingRecord) => PairingRecord,
): TournamentRecord {
  const pairings = tournament.pairings.map((pairing) => (pairing.decidedBy ? pairing : change(pairing)));
  return pairings.every((pairing, index) => pairing === tournament.pairings[index])
    ? tournament
    : { ...tournament, pairings };
}

function isOn(place: LegPlace, { round, number }: PairingRecord): boolean {
  return place.round === round && place.pairing === number;
}

/** The id of its match in play. */
export function inPlay({ legs }: PairingRecord): string | null {
  const last = legs.at(-1);
  return last?.points === null ? last.matchId : null;
}

/** Takes in the matches that have ended. */
export function scored(tournament: TournamentRecord, ended: readonly EndedLeg[]): TournamentRecord {
  return withPairings(tournament, (pairing) => {
    const matchId = inPlay(pairing);
    const last = ended.find((one) => isOn(one, pairing) && one.leg === pairing.legs.length);
    if (!last || !matchId) return pairing;
    const { leg, points, attendance, failed } = last;
    const scoredLeg = {
      matchId,
      points: swappedFor(leg, points),
      attendance: swappedFor(leg, attendance),
      failed,
    };
    return { ...pairing, legs: pairing.legs.with(-1, scoredLeg) };
  });
}

/** The matches to make next, of a tournament that is settled. `players` are by seat. */
export function legsToStart(tournament: TournamentRecord): (LegPlace & { players: readonly string[] })[] {
  if (tournament.status !== 'running') return [];
  const open = tournament.pairings.filter(({ decidedBy }) => !decidedBy);
  const room = (tournament.terms.matchesAtOnce ?? Infinity) - open.filter(inPlay).length;
  return open
    .filter((pairing) => !inPlay(pairing))
    .slice(0, Math.max(0, room))
    .map(({ round, number, legs, players }) => {
      const leg = legs.length + 1;
      return { round, pairing: number, leg, players: swappedFor(leg, players) };
    });
}

export function withStarted(tournament: TournamentRecord, places: readonly StartedLeg[]): TournamentRecord {
  return withPairings(tournament, (pairing) => {
    const place = places.find((one) => isOn(one, pairing));
    if (!place) return pairing;
    const { matchId } = place;
    const leg: Leg = matchId === null ? { matchId, points: [0, 0], failed: true } : { matchId, points: null };
    return { ...pairing, legs: [...pairing.legs, leg] };
  });
}

/** A match in play that must not go on. With none of the others, it is called off. */
export interface MatchToEnd {
  matchId: string;
  /** This player is out, and loses it. */
  leaverId?: string;
  /** Who took them out, if it was not their own doing. */
  removedBy?: Remover;
  /** This player cancelled the tournament, and loses it if it is under way. */
  cancellerId?: string;
}

export function matchesToEnd({
  status,
  endReason,
  organiserId,
  entrants,
  pairings,
}: TournamentRecord): MatchToEnd[] {
  const out = withdrawnFrom({ entrants });
  return pairings.flatMap((pairing): MatchToEnd[] => {
    const matchId = inPlay(pairing);
    if (matchId === null) return [];
    const [leaver, second] = pairing.players.flatMap((id) => out.get(id) ?? []);
    if (leaver && !second) return [{ matchId, leaverId: leaver.playerId, removedBy: leaver.removedBy }];
    if (!leaver && endReason === 'organiser' && pairing.players.includes(organiserId))
      return [{ matchId, cancellerId: organiserId }];
    return leaver || status === 'cancelled' ? [{ matchId }] : [];
  });
}
