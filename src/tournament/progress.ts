import { at } from '../engine/at';
import { knockoutDraw, lotFor, MOST_EXTRA_LEGS } from './knockout';
import { inPlay, legsToStart, matchOrders, walkoverOf, withPairings } from './legs';
import {
  type Draw,
  type EntrantRecord,
  isDisqualified,
  type Leg,
  type PairingRecord,
  seatsIn,
  type TournamentEnd,
  type TournamentRecord,
  type Withdrawal,
  withdrawnFrom,
} from './record';
import { roundRobinDraw } from './round-robin';
import { sprtOf } from './sprt';
import { legCount, moversIn, pointsIn, scorersIn, tallyOf, wasPlayed, withLeg } from './tally';

// How a running tournament moves on. Each function returns the same record if it has nothing to change.

/** An entrant who misses this many pairings in a row is out. */
const MOST_MISSED = 2;
/** So is a program that misses this many matches before its first legal move. Each keeps a contest waiting for seconds. */
const MOST_SILENT = 10;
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
  const tournament = withWithdrawn(given, [...bothAbsentInKnockout(given), ...silentPrograms(given)], ABSENT);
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

/** A sequential test needs no such rule, as it soon has its verdict. */
function silentPrograms(tournament: TournamentRecord): string[] {
  const { terms, pairings } = tournament;
  if (!terms.contest || terms.contest.sprt) return [];
  const silentIn = (pairing: PairingRecord): string[] =>
    pairing.players.filter(
      (id, side) => at(tallyOf(pairing).players, side).missed >= MOST_SILENT && missed(id, pairing),
    );
  const silent = pairings.filter(({ decidedBy }) => !decidedBy).flatMap(silentIn);
  if (silent.length === 0) return [];
  const [movers, out] = [moversIn(tournament), withdrawnFrom(tournament)];
  return silent.filter((id) => !movers.has(id) && !out.has(id));
}

function decided(
  tournament: TournamentRecord,
  pairing: PairingRecord,
  out: ReadonlyMap<string, EntrantRecord>,
): PairingRecord {
  const { format, terms, seed } = tournament;
  const { players } = pairing;
  const staying = players.filter((id) => !out.has(id));
  const [stayer = null] = staying.length === 1 ? staying : [];
  const withWalkovers = (): PairingRecord => {
    const owed = terms.contest?.sprt ? 0 : Math.max(0, terms.matchesPerPairing - legCount(pairing));
    return withLeg(
      pairing,
      { matchId: null, ...walkoverOf(players.map((id) => staying.includes(id))) },
      owed,
    );
  };

  if (players.length === 1) {
    const filled = format === 'swiss' ? withWalkovers() : pairing;
    return { ...filled, winnerId: format === 'round-robin' ? null : stayer, decidedBy: 'bye' };
  }
  if (inPlay(pairing)) return pairing;
  if (staying.length < players.length) {
    const filled = withWalkovers();
    // Whoever leaves a knockout or is disqualified loses the pairing, whatever their lead.
    const forfeited = format === 'knockout' || players.some((id) => isDisqualified(out.get(id) ?? {}));
    const winnerId = leaderOf(filled, forfeited ? staying : players);
    const byWalkover = staying.length > 1 ? legCount(filled) > legCount(pairing) : winnerId === stayer;
    return { ...filled, winnerId, decidedBy: byWalkover ? 'walkover' : 'points' };
  }
  if (needsLeg(tournament, pairing)) return pairing;
  const winnerId = leaderOf(pairing);
  const neitherCanPlay = terms.contest && moversIn({ pairings: [pairing] }).size === 0;
  if (winnerId || format !== 'knockout' || gameFailedIn(pairing) || neitherCanPlay)
    return { ...pairing, winnerId, decidedBy: 'points' };
  return { ...pairing, winnerId: at(players, lotFor(seed, pairing)), decidedBy: 'lot' };
}

/** Not one of its matches could be played, so there is no tie for a lot to break. */
function gameFailedIn(pairing: PairingRecord): boolean {
  const { legs, failed } = tallyOf(pairing);
  return legs > 0 && failed === legs;
}

/** The one who has the most points, if one alone has. */
function leaderOf(pairing: PairingRecord, among = pairing.players): string | null {
  const pointsOf = (id: string): number => at(pointsIn(pairing), pairing.players.indexOf(id));
  const most = Math.max(...among.map(pointsOf));
  const [leader = null, equal] = among.filter((id) => pointsOf(id) === most);
  return equal ? null : leader;
}

function needsLeg({ format, terms }: TournamentRecord, pairing: PairingRecord): boolean {
  const played = legCount(pairing);
  const sprt = terms.contest?.sprt;
  if (sprt && played % 2 === 0 && sprtOf(tallyOf(pairing).deals, sprt).verdict !== 'undecided') return false;
  const extra = played - terms.matchesPerPairing;
  if (extra < 0) return true;
  return format === 'knockout' && extra < MOST_EXTRA_LEGS && (extra % 2 === 1 || leaderOf(pairing) === null);
}

/** Whether the player ran out of time in this pairing without making any move. */
function missed(playerId: string, pairing: PairingRecord): boolean {
  const { missed, played, resigned } = at(tallyOf(pairing).players, pairing.players.indexOf(playerId));
  return missed > 0 && played + resigned === 0;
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
  return roundIsOver(tournament) || legsToStart(tournament).length > 0 || matchOrders(tournament).length > 0;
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
        seatsIn(tournament),
      ),
    swiss: () => pairSwiss(tournament),
    knockout: () => knockoutDraw(tournament, round),
  }[format]();
  if (!draws?.length) return finished();
  const drawn = draws.map((draw) => ({ round, ...draw, legs: [], winnerId: null, decidedBy: null }));
  return settled({ ...tournament, round, pairings: [...tournament.pairings, ...drawn] });
}

/** Of a tournament that has played its last round. `null` if it went as planned. */
function endReasonOf(tournament: TournamentRecord): TournamentEnd | null {
  const { format, round, rounds, entrants, pairings } = tournament;
  const canScore = scorersIn(tournament);
  if (format === 'knockout') {
    const last = pairings.filter((pairing) => pairing.round === round);
    // The winner of the final may have been taken out since.
    const champion = entrants.find(({ playerId }) => last.some(({ winnerId }) => winnerId === playerId));
    if (champion && !isDisqualified(champion)) return canScore(champion.playerId) ? null : 'no-points';
    if (last.some(gameFailedIn)) return 'game-failed';
    return entrants.some(({ playerId }) => canScore(playerId)) ? 'nobody-left' : 'no-points';
  }
  const left = entrants.filter(({ withdrawn }) => !withdrawn).length;
  if (left === 0) return 'nobody-left';
  if (round < rounds) return left === 1 ? 'one-left' : 'no-pairing';
  if (pairings.every((pairing) => pairing.players.length === 1 || gameFailedIn(pairing)))
    return 'game-failed';
  const eligible = new Set(
    entrants
      .filter((one) => !isDisqualified(one))
      .map(({ playerId }) => playerId)
      .filter(canScore),
  );
  const anyScored = pairings.some((pairing) =>
    pointsIn(pairing).some((points, side) => points > 0 && eligible.has(at(pairing.players, side))),
  );
  return anyScored ? null : 'no-points';
}
