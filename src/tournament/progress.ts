import { at } from '../engine/at';
import { knockoutDraw, lotFor, MOST_EXTRA_LEGS } from './knockout';
import { inPlay, legsToStart, matchesToEnd, withPairings } from './legs';
import {
  type Draw,
  type EntrantRecord,
  isDisqualified,
  type Leg,
  type PairingRecord,
  pointsIn,
  type TournamentEnd,
  type TournamentRecord,
  wasPlayed,
  type Withdrawal,
  withdrawnFrom,
} from './record';
import { roundRobinDraw } from './round-robin';

// How a running tournament moves on. Each function returns the same record if it has nothing to change.

/** An entrant who misses this many pairings in a row is out. */
const MOST_MISSED = 2;
const ABSENT: Withdrawal = { reason: 'absent' };

export function withWithdrawn(
  tournament: TournamentRecord,
  playerIds: readonly string[],
  withdrawal: Withdrawal,
): TournamentRecord {
  if (playerIds.length === 0) return tournament;
  const entrants = tournament.entrants.map((entrant) =>
    playerIds.includes(entrant.playerId) && !entrant.withdrawn
      ? { ...entrant, withdrawn: true, ...withdrawal }
      : entrant,
  );
  return { ...tournament, entrants };
}

/** Decides each pairing that has no more to play, and withdraws those who have stayed away. */
export function settled(given: TournamentRecord): TournamentRecord {
  if (given.status !== 'running') return given;
  const tournament = withWithdrawn(given, bothAbsentInKnockout(given), ABSENT);
  const out = withdrawnFrom(tournament);
  const next = withPairings(tournament, (pairing) => decided(tournament, pairing, out));
  const justDecided = next.pairings.filter((pairing, index) => pairing !== tournament.pairings[index]);
  const absent = justDecided.flatMap((pairing) =>
    pairing.players.filter((id) => !out.has(id) && missed(id, pairing) && staysAway(id, next)),
  );
  return withWithdrawn(next, absent, ABSENT);
}

/** Two who have both missed their first two matches would forfeit in turn until a lot sent one of them on. */
function bothAbsentInKnockout({ format, pairings }: TournamentRecord): string[] {
  if (format !== 'knockout') return [];
  // A match that was cut short for another reason, such as a removal, was missed by nobody.
  const wasMissed = ({ attendance }: Leg): boolean => attendance?.includes('missed') ?? false;
  return pairings
    .filter((pairing) => !pairing.decidedBy && !inPlay(pairing) && pairing.legs.filter(wasMissed).length >= 2)
    .filter((pairing) => pairing.players.every((id) => missed(id, pairing)))
    .flatMap(({ players }) => players);
}

function decided(
  tournament: TournamentRecord,
  pairing: PairingRecord,
  out: ReadonlyMap<string, EntrantRecord>,
): PairingRecord {
  const { format, terms, seed } = tournament;
  const { players } = pairing;
  const staying = players.filter((id) => !out.has(id));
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
    // Whoever leaves a knockout or is disqualified loses the pairing, whatever their lead.
    const forfeited = format === 'knockout' || players.some((id) => isDisqualified(out.get(id) ?? {}));
    const winnerId = forfeited ? stayer : leaderOf(filled);
    return { ...filled, winnerId, decidedBy: winnerId === stayer ? 'walkover' : 'points' };
  }
  if (needsLeg(tournament, pairing)) return pairing;
  const winnerId = leaderOf(pairing);
  if (winnerId || format !== 'knockout' || gameFailedIn(pairing))
    return { ...pairing, winnerId, decidedBy: 'points' };
  return { ...pairing, winnerId: at(players, lotFor(seed, pairing)), decidedBy: 'lot' };
}

/** Not one of its matches could be played, so there is no tie for a lot to break. */
function gameFailedIn({ legs }: PairingRecord): boolean {
  return legs.length > 0 && legs.every(({ failed }) => failed);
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

/** Whether the player ran out of time in this pairing without making any move. */
function missed(playerId: string, { players, legs }: PairingRecord): boolean {
  const own = legs.map(({ attendance }) => attendance?.[players.indexOf(playerId)]);
  return own.includes('missed') && !own.includes('played');
}

/** Whether the player missed their latest pairings. Byes and walkovers are skipped, as they need no move. */
function staysAway(playerId: string, { pairings }: TournamentRecord): boolean {
  const latest = pairings
    .filter((pairing) => pairing.players.includes(playerId) && wasPlayed(pairing))
    .slice(-MOST_MISSED);
  return latest.length === MOST_MISSED && latest.every((pairing) => missed(playerId, pairing));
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
  const finished = (): TournamentRecord => ({
    ...tournament,
    status: 'finished',
    endReason: endReasonOf(tournament),
    endedAt: now,
  });
  if (tournament.round >= rounds) return finished();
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
  if (!draws?.length) return finished();
  const drawn = draws.map((draw) => ({ round, ...draw, legs: [], winnerId: null, decidedBy: null }));
  return settled({ ...tournament, round, pairings: [...tournament.pairings, ...drawn] });
}

/** Of a tournament that has played its last round. `null` if it went as planned. */
function endReasonOf({ format, round, rounds, entrants, pairings }: TournamentRecord): TournamentEnd | null {
  if (format === 'knockout') {
    const last = pairings.filter((pairing) => pairing.round === round);
    // The winner of the final may have been taken out since.
    const champion = entrants.find(({ playerId }) => last.some(({ winnerId }) => winnerId === playerId));
    if (champion && !isDisqualified(champion)) return null;
    return last.some(gameFailedIn) ? 'game-failed' : 'nobody-left';
  }
  const left = entrants.filter(({ withdrawn }) => !withdrawn).length;
  if (left === 0) return 'nobody-left';
  if (round < rounds) return left === 1 ? 'one-left' : 'no-pairing';
  if (pairings.every((pairing) => pairing.players.length === 1 || gameFailedIn(pairing)))
    return 'game-failed';
  const eligible = new Set(entrants.filter((one) => !isDisqualified(one)).map(({ playerId }) => playerId));
  const anyScored = pairings.some((pairing) =>
    pointsIn(pairing).some((points, side) => points > 0 && eligible.has(at(pairing.players, side))),
  );
  return anyScored ? null : 'no-points';
}
