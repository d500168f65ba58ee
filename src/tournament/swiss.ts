import { at } from '../engine/at';
import { claimOf, clashOf, inSeatOrder, seatHistoryOf } from './first-seats';
import {
  cheapestMatching,
  disjointMatchings,
  type Edge,
  leastDegree,
  type Matching,
  without,
} from './matching';
import { type Draw, pairingsByPlayer, type TournamentRecord } from './record';
import { pointsIn } from './tally';

/** A field up to this size is offered every possible pairing. */
const SMALL_FIELD = 64;
/** In a larger one, each entrant is at first offered this many of those below them in the table. */
const NEIGHBOURS = 12;

/** All that pairing needs of a tournament. Plain data, as a round is paired on another thread. */
export interface SwissRound {
  /** Those who are still in, the most points first, and then by seeding. */
  contenders: readonly Contender[];
  /** How many rounds are to follow this one. */
  roundsAfter: number;
}

export interface Contender {
  id: string;
  points: number;
  opponents: string[];
  hadBye: boolean;
  /** To the first seat. */
  claim: number;
}

export function nextSwissRound(tournament: TournamentRecord): SwissRound {
  const past = pairingsByPlayer(tournament);
  const contenders = tournament.entrants
    .filter(({ withdrawn }) => !withdrawn)
    .map(({ playerId: id }) => {
      const own = past.get(id) ?? [];
      return {
        id,
        points: own.reduce((sum, pairing) => sum + at(pointsIn(pairing), pairing.players.indexOf(id)), 0),
        opponents: own.flatMap(({ players }) => players.filter((other) => other !== id)),
        hadBye: own.some(({ players }) => players.length === 1),
        claim: claimOf(seatHistoryOf(id, own, tournament.terms.matchesPerPairing)),
      };
    });
  return {
    contenders: contenders.sort((a, b) => b.points - a.points),
    roundsAfter: tournament.rounds - tournament.round - 1,
  };
}

/**
 * The round, or `null` if there is none in which nobody meets an opponent again or has a second bye. It is the
 * cheapest, unless that would leave no way to pair the rounds after it.
 */
export function swissDraw({ contenders, roundsAfter }: SwissRound): Draw[] | null {
  if (contenders.length < 2) return null;
  const field = new Field(contenders);
  const cheapest = cheapestRound(field);
  if (!cheapest) return null;
  return withRoomAfter(field, cheapest, roundsAfter)
    .toSorted(([a], [b]) => a - b)
    .map((edge) => inSeatOrder(edge.flatMap((place) => contenders[place] ?? [])))
    .sort((a, b) => b.length - a.length)
    .map((pair, index) => ({ number: index + 1, players: pair.map(({ id }) => id) }));
}

/** The contenders by their places in the table. With an odd number, the place after the last is the bye. */
class Field {
  readonly size: number;
  /** Each pairing that has not been made yet, in the order of the table. */
  readonly unmet: Edge[] = [];
  /** Points counted in halves, so that all costs are whole numbers. */
  private readonly halves: number[];
  /** For each place, half the number of those with the same points. */
  private readonly halfGroups: number[];

  constructor(readonly contenders: readonly Contender[]) {
    const count = contenders.length;
    this.size = count + (count % 2);
    const halves = (this.halves = contenders.map(({ points }) => 2 * points));
    this.halfGroups = halves.map((own) =>
      Math.floor((halves.lastIndexOf(own) - halves.indexOf(own) + 1) / 2),
    );
    contenders.forEach(({ opponents, hadBye }, one) => {
      const met = new Set(opponents);
      for (let other = one + 1; other < count; other++)
        if (!met.has(at(contenders, other).id)) this.unmet.push([one, other]);
      if (count < this.size && !hadBye) this.unmet.push([one, count]);
    });
  }

  /**
   * Each of these outweighs the next:
   *
   * 1. somebody has the same seat a third time running, or three times more than the other seat;
   * 2. the squares of the differences in points, with the bye below everyone;
   * 3. two are due the same seat;
   * 4. among equals, it is not the upper half against the lower, or the bye is not the last one's.
   */
  readonly costOf = (edge: Edge): number => {
    const [one, other] = edge;
    const { halves } = this;
    const count = halves.length;
    const floor = at(halves, count - 1) - 1;
    const seatCost = count + 1;
    const pointCost = seatCost ** 2;
    // Twice as dear, so that the bye goes lower rather than a pairing being closer.
    if (this.isBye(edge)) return 2 * (at(halves, one) - floor) ** 2 * pointCost + count - one;
    const strongSeatCost = pointCost * (at(halves, 0) - floor) ** 2 * Math.min(count, 8);
    const seats = { none: 0, mild: seatCost, strong: strongSeatCost }[this.clashIn(edge)];
    return seats + (at(halves, one) - at(halves, other)) ** 2 * pointCost + this.placesOff(edge);
  };

  clashIn(edge: Edge): ReturnType<typeof clashOf> {
    const [one = 0, other = 0] = edge.map((place) => this.contenders[place]?.claim);
    return clashOf(one, other);
  }

  /** For each entrant, the next `reach` whom they have not met, and those around their ideal opponent. */
  neighbours(reach: number): Edge[] {
    const offered = this.halves.map(() => 0);
    const near = this.unmet.filter((edge) => {
      if (this.isBye(edge)) return false;
      const [one] = edge;
      offered[one] = at(offered, one) + 1;
      return at(offered, one) <= reach || this.placesOff(edge) <= reach / 2;
    });
    return [...near, ...this.unmet.filter((edge) => this.isBye(edge)).slice(-reach)];
  }

  private isBye([, other]: Edge): boolean {
    return other === this.contenders.length;
  }

  /** How far the lower is from the upper's ideal opponent: half their group down, or else the very next. */
  private placesOff([one, other]: Edge): number {
    const apart = this.halves[one] === this.halves[other] ? at(this.halfGroups, one) : 1;
    return Math.abs(other - one - apart);
  }
}

/** Matching takes time with every edge, so a large field is offered more only if its neighbours will not do. */
function cheapestRound(field: Field): Matching | null {
  const { size, unmet, costOf } = field;
  for (let reach = NEIGHBOURS; size > SMALL_FIELD && reach < size; reach *= 4) {
    const round = cheapestMatching(size, field.neighbours(reach), costOf);
    if (round?.every((edge) => field.clashIn(edge) !== 'strong')) return round;
  }
  return cheapestMatching(size, unmet, costOf);
}

/**
 * `cheapest` if the later rounds can be paired after it, and else a round that is near it in cost and leaves room for
 * them. Six who pair only by points can end up as two threes, in each of which one has nobody left to meet.
 */
function withRoomAfter(field: Field, cheapest: Matching, roundsAfter: number): Matching {
  const { size, unmet, costOf } = field;
  const opponentsLeft = leastDegree(size, unmet);
  // By Dirac's theorem there is always a round while each has yet to meet half the field.
  if (roundsAfter === 0 || opponentsLeft - roundsAfter >= size / 2) return cheapest;
  const plan = plannerFor(field);
  const leavesRoom = (round: Matching, rounds: number): boolean =>
    plan(without(unmet, round), rounds).length === rounds;
  const wanted = Math.min(roundsAfter, opponentsLeft - 1);
  if (leavesRoom(cheapest, wanted)) return cheapest;

  // The first of these always leaves room for the others. They are too few only if the field has changed.
  const planned = plan(unmet, wanted + 1);
  const variants = cheapest.map((edge) => cheapestMatching(size, without(unmet, [edge]), costOf));
  const totalOf = (round: Matching): number => round.reduce((sum, edge) => sum + costOf(edge), 0);
  const choices = [cheapest, ...variants.filter((round) => round !== null), ...planned];
  choices.sort((a, b) => totalOf(a) - totalOf(b));
  return choices.find((round) => leavesRoom(round, planned.length - 1)) ?? at(planned, 0);
}

/**
 * Finds rounds that can follow one another. It numbers the contenders by their ids and not by the table, so that the
 * rounds which it finds now are found again after any results.
 */
function plannerFor({ size, contenders }: Field): (edges: readonly Edge[], rounds: number) => Matching[] {
  const ids = contenders.map(({ id }) => id);
  const sorted = ids.toSorted();
  const numbers = ids.map((id) => sorted.indexOf(id));
  const places = sorted.map((id) => ids.indexOf(id));
  return (edges, rounds) =>
    disjointMatchings(size, renumbered(edges, numbers), rounds).map((round) => renumbered(round, places));
}

/** The bye keeps its number. */
function renumbered(edges: readonly Edge[], numbers: readonly number[]): Edge[] {
  return edges.map(([one, other]): Edge => {
    const [first, second] = [at(numbers, one), numbers[other] ?? other];
    return first < second ? [first, second] : [second, first];
  });
}
