import type { Abort, Remover } from '../contract/types';
import { type Outcome, sharesOf } from '../engine/places';
import { commitmentOf } from '../engine/random';
import {
  type Attendance,
  byPlayer,
  bySeat,
  type Leg,
  type PairingRecord,
  seatsIn,
  type TournamentRecord,
  withdrawnFrom,
} from './record';
import { legCount, withLeg } from './tally';

// A leg is one match of a pairing. These say which to start, which to cut short, and what an ended one is worth. Each
// function that returns a tournament returns the same record if it has nothing to change.

/** Where a match stands in its tournament. */
export interface LegPlace {
  round: number;
  pairing: number;
  leg: number;
}

export interface NextLeg extends LegPlace {
  /** By seat. */
  players: readonly string[];
}

/** Without a match, the game failed to make one, and nobody gets a point. */
export interface StartedLeg extends LegPlace {
  matchId: string | null;
}

/** What happened in a tournament's match. */
export interface EndedMatch extends LegPlace {
  matchId: string;
  /** Empty if it was aborted. */
  seats: readonly { place: number; outcome: Outcome }[];
  abort: Abort | null;
  /** The seats that made a move by themselves. */
  moved: readonly number[];
  /** The seats that resigned by themselves. */
  resigned: readonly number[];
  /** The seats that ran out of time. */
  timedOut: readonly number[];
}

/** What a match is worth. Its lists are by seat. */
export interface EndedLeg extends LegPlace, Pick<Leg, 'failed' | 'outcomes'> {
  points: readonly number[];
  attendance: readonly Attendance[];
}

/** Those who stayed share the first place. If nobody did, nobody scores. */
export function walkoverOf(stayed: readonly boolean[]): Pick<EndedLeg, 'points' | 'outcomes'> {
  if (stayed.length <= 2 || !stayed.includes(true)) return { points: stayed.map(Number) };
  return {
    points: sharesOf(stayed.map((one) => (one ? 1 : 2))).map((share, seat) => (stayed[seat] ? share : 0)),
    outcomes: stayed.map((one) => (one ? 'win' : 'loss')),
  };
}

export function legOf(ended: EndedMatch, seatCount: number): EndedLeg {
  const { round, pairing, leg, seats, abort, moved, resigned, timedOut } = ended;
  const all = [...Array(seatCount).keys()];
  const isWalkover = abort?.reason === 'removed' || abort?.reason === 'withdrawn';
  const worth = abort
    ? walkoverOf(all.map((seat) => isWalkover && !abort.seats.includes(seat)))
    : {
        points: sharesOf(seats.map(({ place }) => place)),
        outcomes: seatCount > 2 ? seats.map(({ outcome }) => outcome) : undefined,
      };
  const attendanceOf = (seat: number): Attendance => {
    if (moved.includes(seat)) return 'played';
    if (timedOut.includes(seat) || (!isWalkover && abort?.seats.includes(seat))) return 'missed';
    return resigned.includes(seat) ? 'resigned' : 'idle';
  };
  const failed = abort?.reason === 'game-fault' || undefined;
  return { round, pairing, leg, ...worth, attendance: all.map(attendanceOf), failed };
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

export function isOn(place: LegPlace, { round, number }: PairingRecord): boolean {
  return place.round === round && place.pairing === number;
}

type LegInPlay = Leg & { matchId: string };

export function inPlay({ legs }: PairingRecord): LegInPlay | null {
  const last = legs.at(-1);
  return last?.points === null && last.matchId !== null ? { ...last, matchId: last.matchId } : null;
}

/** Changes the legs in play for which `change` returns something. */
export function withLegsInPlay(
  tournament: TournamentRecord,
  change: (leg: LegInPlay) => Partial<Leg> | undefined,
): TournamentRecord {
  return withPairings(tournament, (pairing) => {
    const leg = inPlay(pairing);
    const changes = leg && change(leg);
    return changes ? { ...pairing, legs: pairing.legs.with(-1, { ...leg, ...changes }) } : pairing;
  });
}

/** Takes in the matches that have ended. One that was cut off leaves no leg, and so is played again. */
export function scored(tournament: TournamentRecord, ended: readonly EndedLeg[]): TournamentRecord {
  return withPairings(tournament, (pairing) => {
    const open = inPlay(pairing);
    const last = ended.find((one) => isOn(one, pairing) && one.leg === legCount(pairing));
    if (!last || !open) return pairing;
    const { leg, points, outcomes, attendance, failed } = last;
    if (open.cutOff && !points.some(Boolean)) return { ...pairing, legs: pairing.legs.slice(0, -1) };
    const scoredLeg = {
      matchId: open.matchId,
      points: byPlayer(leg, points),
      outcomes: outcomes && byPlayer(leg, outcomes),
      attendance: byPlayer(leg, attendance),
      failed,
    };
    return { ...pairing, legs: pairing.legs.with(-1, scoredLeg) };
  });
}

export function nextLegOf(pairing: PairingRecord): NextLeg {
  const leg = legCount(pairing) + 1;
  return { round: pairing.round, pairing: pairing.number, leg, players: bySeat(leg, pairing.players) };
}

/** The matches for a server to make next, of a tournament that is settled. */
export function legsToStart({ status, paused, terms, pairings }: TournamentRecord): NextLeg[] {
  if (status !== 'running' || paused || terms.contest?.hosted) return [];
  const open = pairings.filter(({ decidedBy }) => !decidedBy);
  const room = (terms.matchesAtOnce ?? Infinity) - open.filter(inPlay).length;
  return open
    .filter((pairing) => !inPlay(pairing))
    .slice(0, Math.max(0, room))
    .map(nextLegOf);
}

/** In a seeded contest, the legs of one deal share a seed, as docs/reference/fairness.md specifies it. */
export function seedFor(tournament: TournamentRecord, { round, pairing, leg }: LegPlace): string | undefined {
  if (!tournament.terms.contest?.seeded) return undefined;
  return commitmentOf(`${tournament.seed}:${round}:${pairing}:${Math.ceil(leg / seatsIn(tournament))}`);
}

export function withStarted(tournament: TournamentRecord, places: readonly StartedLeg[]): TournamentRecord {
  return withPairings(tournament, (pairing) => {
    const place = places.find((one) => isOn(one, pairing));
    if (!place) return pairing;
    const { matchId } = place;
    const none = pairing.players.map(() => 0);
    return withLeg(
      pairing,
      matchId === null ? { matchId, points: none, failed: true } : { matchId, points: null },
    );
  });
}

/** What must be done to a match in play. With none of the other fields, it is called off. */
export interface MatchOrder {
  matchId: string;
  /** This player is out, and loses it. */
  leaverId?: string;
  /** Who took them out, if it was not their own doing. */
  removedBy?: Remover;
  /** This player cancelled the tournament, and loses it if it is under way. */
  cancellerId?: string;
  /** Its clock is to stop or start. */
  clockDue?: number;
}

export function matchOrders({
  status,
  endReason,
  organiserId,
  entrants,
  pairings,
}: TournamentRecord): MatchOrder[] {
  const out = withdrawnFrom({ entrants });
  return pairings.flatMap((pairing): MatchOrder[] => {
    const leg = inPlay(pairing);
    if (!leg) return [];
    const { matchId, without = [], clockDue, cutOff } = leg;
    const seated = pairing.players.filter((id) => !without.includes(id));
    const [leaver] = seated.flatMap((id) => out.get(id) ?? []);
    if (seated.every((id) => out.has(id))) return [{ matchId }];
    if (leaver) return [{ matchId, leaverId: leaver.playerId, removedBy: leaver.removedBy }];
    if (endReason === 'organiser' && seated.includes(organiserId))
      return [{ matchId, cancellerId: organiserId }];
    // At a table where the organiser has lost by cancelling, the others play on for their places.
    const playsOn = endReason === 'organiser' && without.includes(organiserId) && !out.has(organiserId);
    if (cutOff || (status === 'cancelled' && !playsOn)) return [{ matchId }];
    return clockDue === undefined ? [] : [{ matchId, clockDue }];
  });
}

/** Notes the orders that were carried out and have left their matches in play. */
export function withOrdersDone(tournament: TournamentRecord, done: readonly MatchOrder[]): TournamentRecord {
  return withLegsInPlay(tournament, ({ matchId, without = [], clockDue }) => {
    const order = done.find((one) => one.matchId === matchId);
    const resignedId = order?.leaverId ?? order?.cancellerId;
    if (resignedId) return { without: [...without, resignedId] };
    return clockDue !== undefined && order?.clockDue === clockDue ? { clockDue: undefined } : undefined;
  });
}
