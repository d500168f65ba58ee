import { at } from '../engine/at';
import { knockoutDraw, lotFor, MOST_EXTRA_LEGS } from './knockout';
import {
  type Attendance,
  type Draw,
  type Leg,
  type PairingRecord,
  pointsIn,
  swappedFor,
  type TournamentRecord,
  wasPlayed,
  withdrawnFrom,
} from './record';
import { roundRobinDraw } from './round-robin';

// How a running tournament moves on. Each function returns the same record if it has nothing to change.

/** Missing this many pairings running is a withdrawal. */
const MOST_MISSED = 2;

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

/** A match that has ended. Its lists are by seat. */
export interface EndedLeg extends LegPlace {
  points: readonly number[];
  attendance: readonly Attendance[];
}

function withPairings(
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

function inPlay({ legs }: PairingRecord): string | null {
  const last = legs.at(-1);
  return last?.points === null ? last.matchId : null;
}

export function withWithdrawn(tournament: TournamentRecord, playerIds: readonly string[]): TournamentRecord {
  if (playerIds.length === 0) return tournament;
  const entrants = tournament.entrants.map((entrant) =>
    playerIds.includes(entrant.playerId) && !entrant.withdrawn ? { ...entrant, withdrawn: true } : entrant,
  );
  return { ...tournament, entrants };
}

/** Takes in the matches that have ended. */
export function scored(tournament: TournamentRecord, ended: readonly EndedLeg[]): TournamentRecord {
  return withPairings(tournament, (pairing) => {
    const place = ended.find((one) => isOn(one, pairing) && one.leg === pairing.legs.length);
    if (!place || !inPlay(pairing)) return pairing;
    const [points, attendance] = [
      swappedFor(place.leg, place.points),
      swappedFor(place.leg, place.attendance),
    ];
    return { ...pairing, legs: pairing.legs.with(-1, { matchId: inPlay(pairing), points, attendance }) };
  });
}

/** Decides each pairing that has no more to play, and withdraws those who have stayed away. */
export function settled(tournament: TournamentRecord): TournamentRecord {
  if (tournament.status !== 'running') return tournament;
  const withdrawn = withdrawnFrom(tournament);
  const next = withPairings(tournament, (pairing) => decided(tournament, pairing, withdrawn));
  const justDecided = next.pairings.filter((pairing, index) => pairing !== tournament.pairings[index]);
  return withWithdrawn(
    next,
    justDecided.flatMap((pairing) =>
      pairing.players.filter((id) => !withdrawn.has(id) && missed(id, pairing) && staysAway(id, next)),
    ),
  );
}

function decided(
  tournament: TournamentRecord,
  pairing: PairingRecord,
  withdrawn: ReadonlySet<string>,
): PairingRecord {
  const { format, terms, seed } = tournament;
  const { players } = pairing;
  const staying = players.filter((id) => !withdrawn.has(id));
  const unplayed = (): Leg[] =>
    Array(Math.max(0, terms.matchesPerPairing - pairing.legs.length)).fill({
      matchId: null,
      points: players.map((id) => Number(staying.includes(id))),
    });
  const [stayer = null] = staying;

  if (players.length === 1) {
    const legs = format === 'swiss' ? unplayed() : [];
    return { ...pairing, legs, winnerId: format === 'round-robin' ? null : stayer, decidedBy: 'bye' };
  }
  if (inPlay(pairing)) return pairing;
  if (staying.length < 2) {
    const filled = { ...pairing, legs: [...pairing.legs, ...unplayed()] };
    // Whoever leaves a knockout is out of it, whatever their lead.
    const winnerId = format === 'knockout' ? stayer : leaderOf(filled);
    return { ...filled, winnerId, decidedBy: winnerId === stayer ? 'walkover' : 'points' };
  }
  if (needsLeg(tournament, pairing)) return pairing;
  const winnerId = leaderOf(pairing);
  if (winnerId || format !== 'knockout') return { ...pairing, winnerId, decidedBy: 'points' };
  return { ...pairing, winnerId: at(players, lotFor(seed, pairing)), decidedBy: 'lot' };
}

function leaderOf(pairing: PairingRecord): string | null {
  const [first = 0, second = 0] = pointsIn(pairing);
  return first === second ? null : at(pairing.players, first > second ? 0 : 1);
}

function needsLeg({ format, terms }: TournamentRecord, pairing: PairingRecord): boolean {
  const extra = pairing.legs.length - terms.matchesPerPairing;
  if (extra < 0) return true;
  return format === 'knockout' && extra < MOST_EXTRA_LEGS && (extra % 2 === 1 || leaderOf(pairing) === null);
}

/** Their time ran out, and they made not one move. */
function missed(playerId: string, { players, legs }: PairingRecord): boolean {
  const own = legs.map(({ attendance }) => attendance?.[players.indexOf(playerId)]);
  return own.includes('missed') && !own.includes('played');
}

/** A bye or a walkover in between breaks no run, as it asked nothing of them. */
function staysAway(playerId: string, { pairings }: TournamentRecord): boolean {
  const latest = pairings
    .filter((pairing) => pairing.players.includes(playerId) && wasPlayed(pairing))
    .slice(-MOST_MISSED);
  return latest.length === MOST_MISSED && latest.every((pairing) => missed(playerId, pairing));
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
    return { ...pairing, legs: [...pairing.legs, { matchId, points: matchId === null ? [0, 0] : null }] };
  });
}

/** The matches in play that must not go on. One player forfeits; with none named, the match is called off. */
export function matchesToEnd(tournament: TournamentRecord): { matchId: string; forfeitedBy?: string }[] {
  const withdrawn = withdrawnFrom(tournament);
  return tournament.pairings.flatMap((pairing) => {
    const matchId = inPlay(pairing);
    if (matchId === null) return [];
    const gone = pairing.players.filter((id) => withdrawn.has(id));
    if (tournament.status === 'cancelled' || gone.length === 2) return [{ matchId }];
    return gone.map((forfeitedBy) => ({ matchId, forfeitedBy }));
  });
}

export function roundIsOver({ status, pairings }: TournamentRecord): boolean {
  return status === 'running' && pairings.every(({ decidedBy }) => decidedBy);
}

/** Whether it has a step to take that waits for no match to end. */
export function hasWork(tournament: TournamentRecord): boolean {
  return roundIsOver(tournament) || legsToStart(tournament).length > 0 || matchesToEnd(tournament).length > 0;
}

/** Once a round is over: the next, or the end. `pairSwiss` is `swissDraw` of its contenders, wherever that is run. */
export async function withNextRound(
  tournament: TournamentRecord,
  now: number,
  pairSwiss: (tournament: TournamentRecord) => Promise<Draw[] | null>,
): Promise<TournamentRecord> {
  const { format, entrants, rounds } = tournament;
  const finished = { ...tournament, status: 'finished', endedAt: now } as const;
  if (tournament.round >= rounds) return finished;
  const round = tournament.round + 1;
  const draws = await {
    'round-robin': () =>
      roundRobinDraw(
        entrants.map(({ playerId }) => playerId),
        round,
      ),
    swiss: () => pairSwiss(tournament),
    knockout: () => knockoutDraw(tournament, round),
  }[format]();
  if (!draws?.length) return { ...finished, exhausted: true };
  const drawn = draws.map((draw) => ({ round, ...draw, legs: [], winnerId: null, decidedBy: null }));
  return settled({ ...tournament, round, pairings: [...tournament.pairings, ...drawn] });
}
