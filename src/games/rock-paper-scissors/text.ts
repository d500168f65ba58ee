import { at } from '../../engine/at';
import type { GameText, Scene } from '../../engine/game';
import { tallyText } from '../tally';
import type { RockPaperScissorsRound, RockPaperScissorsShape, RockPaperScissorsTypes } from './types';

const NAMES: Record<RockPaperScissorsShape, string> = { rock: 'Rock', paper: 'Paper', scissors: 'Scissors' };

export function roundText({ shapes, winner }: RockPaperScissorsRound, labels: readonly string[]): string {
  const outcome = winner === null ? 'a tie' : `${at(labels, winner)} wins the round`;
  return `${shapes.map((shape) => NAMES[shape]).join(' VS. ')}: ${outcome}`;
}

function position({ view, options, labels, viewer, over }: Scene<RockPaperScissorsTypes>): string {
  const score = tallyText(view, options.rounds, labels);
  if (over) return score;
  if (view.held) return `${score}\nYou threw ${NAMES[view.held]}. It stays secret until both have thrown.`;

  const lines = [
    score,
    ...labels.filter((_, seat) => view.thrown[seat]).map((label) => `${label} has thrown.`),
  ];
  if (viewer !== null) lines.push('Type rock, paper or scissors (r, p, s).');
  return lines.join('\n');
}

export const text: GameText<RockPaperScissorsTypes> = { position };
