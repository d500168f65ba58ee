import { at } from '../engine/at';
import type { Progress } from '../engine/game';
import { counted } from '../engine/prose';

/** The score of a two-seat match of a set number of rounds, each worth a point. */
export interface Tally {
  rounds: number;
  scores: number[];
  ties: number;
}

type Score = Pick<Tally, 'scores' | 'ties'>;

export function emptyTally(rounds: number): Tally {
  return { rounds, scores: [0, 0], ties: 0 };
}

/** The tally after one more round. `winner` is `null` for a tie. */
export function tallied({ rounds, scores, ties }: Tally, winner: number | null): Tally {
  if (winner === null) return { rounds, scores, ties: ties + 1 };
  return { rounds, scores: scores.with(winner, at(scores, winner) + 1), ties };
}

export function roundsPlayed({ scores, ties }: Score): number {
  return at(scores, 0) + at(scores, 1) + ties;
}

/** Which of two seats has the higher number, or `null` if neither has. */
export function seatWithMore(numbers: readonly number[]): number | null {
  const lead = at(numbers, 0) - at(numbers, 1);
  if (lead === 0) return null;
  return lead > 0 ? 0 : 1;
}

export function tallyProgress(tally: Tally, awaiting: number[]): Progress {
  const played = roundsPlayed(tally);
  return played < tally.rounds ? { awaiting, round: played + 1 } : { winner: seatWithMore(tally.scores) };
}

/** `After 3 of 7 rounds: Ada 2, Grace 0, 1 tie.` */
export function tallyText(score: Score, rounds: number, labels: readonly string[]): string {
  const points = labels.map((label, seat) => `${label} ${at(score.scores, seat)}`).join(', ');
  const played = `${roundsPlayed(score)} of ${counted(rounds, 'round')}`;
  return `After ${played}: ${points}, ${counted(score.ties, 'tie')}.`;
}
