import type { Draw } from './record';

export function roundRobinRounds(entrants: number): number {
  return entrants < 2 ? 0 : entrants + (entrants % 2) - 1;
}

/**
 * One round of the Berger tables. All but the last player stand in a circle. One of them meets the last, and the
 * others meet across the circle from there. With an odd number, nobody is last, and meeting nobody is the bye.
 */
export function roundRobinDraw(players: readonly string[], round: number): Draw[] {
  const circle = roundRobinRounds(players.length);
  const boards = (circle + 1) / 2;
  const pivot = ((round - 1) * boards) % circle;
  return Array.from({ length: boards }, (_, board) => {
    const withLast = round % 2 === 1 ? [pivot, circle] : [circle, pivot];
    const places = board === 0 ? withLast : [(pivot + board) % circle, (pivot + circle - board) % circle];
    return { number: board + 1, players: places.flatMap((place) => players[place] ?? []) };
  });
}
