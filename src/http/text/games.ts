import type {
  FairnessReport,
  GameInfo,
  GamePage,
  SeatRange,
  Simulation,
  SimulationRequest,
} from '../../contract/types';
import { counted } from '../../engine/prose';
import { figure, morePages, optionsText, outcomesTable, paragraphs, percent, table } from './layout';

const BAR_WIDTH = 30;

function seatsText({ min, max }: SeatRange): string {
  return min === max ? String(min) : `${min} to ${max}`;
}

export function gamesText(page: GamePage): string {
  const list = table(page.items, [
    { heading: 'Game', cell: ({ id }) => id },
    { heading: 'Name', cell: ({ name }) => name },
    { heading: 'Seats', cell: ({ seats }) => seatsText(seats) },
    { heading: 'About', cell: ({ summary }) => summary },
  ]);
  return paragraphs(list, morePages(page));
}

export function gameText({ id, name, seats, options, help, notation, bots }: GameInfo): string {
  const defaults = optionsText(options);
  return paragraphs(
    `${name} (${id}), for ${seatsText(seats)} seats`,
    help,
    `Moves: ${notation}`,
    bots.kind !== 'own' && bots.note,
    defaults.length > 0 && `Default options: ${defaults.join(', ')}`,
  );
}

export function fairnessText({ samples, seed, counts, chiSquare, pValue }: FairnessReport): string {
  const most = Math.max(...counts.map(({ count }) => count));
  return paragraphs(
    `${counted(samples, 'sample')} from the seed ${seed}`,
    table(counts, [
      { heading: 'Outcome', cell: ({ outcome }) => outcome },
      figure('Count', ({ count }) => count),
      figure('Share', ({ count }) => percent(count, samples)),
      { heading: '', cell: ({ count }) => '#'.repeat(Math.round((BAR_WIDTH * count) / most)) },
    ]),
    `Chi-square ${chiSquare.toFixed(2)}, p = ${pValue.toFixed(4)}: fair draws are at least this uneven ${percent(pValue, 1)} of the time.`,
  );
}

export function simulationText(
  { matches, wins, draws, meanMoves, seed }: Simulation,
  { bots }: SimulationRequest,
): string {
  const outcomes = [
    ...wins.map((count, seat) => ({ name: `${bots[seat]} won from seat ${seat}`, count })),
    { name: 'Drawn', count: draws },
  ];
  return paragraphs(
    `${counted(matches, 'match', 'matches')} from the seed ${seed}, of ${counted(meanMoves, 'move')} on average`,
    outcomesTable(outcomes, matches),
  );
}
