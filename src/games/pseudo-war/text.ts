import { at } from '../../engine/at';
import type { GameText, Scene, SeenMove } from '../../engine/game';
import { counted, listed, padded, widthOf } from '../../engine/prose';
import { roundsPlayed, tallyText } from '../tally';
import type { PseudoWarTypes } from './types';

const ROUND_HEADING = 'Round #';
const WINNER_HEADING = 'Winner';
const GUTTER = '    ';
const NUMBER_WIDTH = 2;

function opening({ labels, options }: Scene<PseudoWarTypes>): string {
  return `Welcome to PseudoWar! ${listed(labels)} play ${counted(options.rounds, 'round')}.`;
}

function log(moves: readonly SeenMove<PseudoWarTypes>[], { labels, options }: Scene<PseudoWarTypes>): string {
  const headings = [ROUND_HEADING, ...labels];
  const widths = headings.map((heading) => Math.max(NUMBER_WIDTH, widthOf(heading)));
  const row = (cells: readonly string[], winner: string): string =>
    ` ${[...cells.map((cell, column) => padded(cell, at(widths, column), 'center')), winner].join(GUTTER)}`;

  const lines = moves.flatMap(({ round, events }) =>
    events.map((event) => {
      if (event.type !== 'round-played') return event.text;
      const numbers = event.numbers.map((number) => String(number).padStart(NUMBER_WIDTH));
      const winner = event.winner === null ? 'Tie' : at(labels, event.winner);
      return row([String(round).padStart(String(options.rounds).length), ...numbers], winner);
    }),
  );
  if (lines.length === 0) return '';

  const widest = Math.max(...[WINNER_HEADING, ...labels].map((winner) => widthOf(row(headings, winner))));
  return [row(headings, WINNER_HEADING), '-'.repeat(widest + 1), ...lines].join('\n');
}

function position({ view, options, labels, ending }: Scene<PseudoWarTypes>): string {
  if (!ending) return tallyText(view, options.rounds, labels);
  return [
    'The game has ended.',
    `${counted(roundsPlayed(view), 'round was', 'rounds were')} played`,
    counted(view.ties, 'round was a tie.', 'rounds were ties.'),
    ...labels.map((label, seat) => `${label} won ${counted(at(view.scores, seat), 'round')}.`),
  ].join('\n');
}

export const text: GameText<PseudoWarTypes> = { opening, log, position };
