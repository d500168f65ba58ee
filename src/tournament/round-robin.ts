import { at } from '../engine/at';
import type { Draw } from './record';
import { tableRounds } from './tables';

export function roundRobinRounds(entrants: number, seats = 2): number {
  if (entrants < seats) return 0;
  return seats === 2 ? entrants + (entrants % 2) - 1 : tableRounds(entrants, seats).length;
}

/** In all rounds, without byes. */
export function roundRobinPairings(entrants: number, seats: number): number {
  if (entrants < seats) return 0;
  return seats === 2 ? (entrants * (entrants - 1)) / 2 : tableRounds(entrants, seats).flat().length;
}

export function roundRobinDraw(players: readonly string[], round: number, seats = 2): Draw[] {
  if (seats === 2) return bergerDraw(players, round);
  return at(tableRounds(players.length, seats), round - 1).map((table, index) => ({
    number: index + 1,
    players: table.map((entrant) => at(players, entrant)),
  }));
}

/**
 * One round of the Berger tables. All but the last player stand in a circle. One of them meets the last, and the
 * others meet across the circle from there. With an odd number, nobody is last, and meeting nobody is the bye.
 */
function bergerDraw(players: readonly string[], round: number): Draw[] {
  const circle = roundRobinRounds(players.length);
  const boards = (circle + 1) / 2;
  const pivot = ((round - 1) * boards) % circle;
  return Array.from({ length: boards }, (_, board) => {
    const withLast = round % 2 === 1 ? [pivot, circle] : [circle, pivot];
    const places = board === 0 ? withLast : [(pivot + board) % circle, (pivot + circle - board) % circle];
    return { number: board + 1, players: places.flatMap((place) => players[place] ?? []) };
  });
}
