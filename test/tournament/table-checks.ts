import { tableRounds } from '../../src/tournament/tables';

/** Checks what every size must keep to, and gives the number of tables and the gap between the counts of meetings. */
export function checkedTables(entrants: number, seats: number): { tables: number; spread: number } {
  const rounds = tableRounds(entrants, seats);
  const tables = rounds.flat();
  const met = Array.from({ length: entrants }, () => Array<number>(entrants).fill(0));
  for (const table of tables) for (const one of table) for (const other of table) met[one]![other]!++;
  const meetings = met.flatMap((row, one) => row.slice(one + 1));
  const kept = {
    full: tables.every((table) => table.length === seats),
    onceInARound: rounds.every((round) => new Set(round.flat()).size === round.length * seats),
    equallyOften: met.every((row, one) => row[one] === met[0]![0]),
    allMeet: !meetings.includes(0),
    few: tables.length <= Math.max(60, meetings.length),
  };
  const broken = Object.entries(kept).filter(([, holds]) => !holds);
  expect({ entrants, seats, broken }).toEqual({ entrants, seats, broken: [] });
  return { tables: tables.length, spread: Math.max(...meetings) - Math.min(...meetings) };
}
