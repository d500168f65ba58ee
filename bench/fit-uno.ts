// Fits the UNO expert's weights for each number of seats, and tries them against the present ones on fresh seeds.
// With --write, those that did better replace them in the source. `--help` lists the options.
//
// These commands made the present weights. Allow about five minutes of one core for 100,000 matches.
//   npm run bench:fit-uno -- --seats 2 --matches 120000 --trials 14000 --write
//   npm run bench:fit-uno -- --seats 3 4 --matches 60000 --trials 6000 --write
//
// To add a measure, add it to prospects.ts, give it a row of zeros in each set of weights, and fit again.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { format, resolveConfig } from 'prettier';
import { WEIGHTS } from '../src/games/uno-express/weights';
import { SEATS, type Seats, type Weights } from '../src/games/uno-express/worth';
import { fit } from './fit-uno/gradient';
import { expertWith, mixWith, wins } from './fit-uno/matches';
import { printHeading, printRow } from './support/report';

const FILE = join(__dirname, '../src/games/uno-express/weights.ts');
const Z_95 = 1.96;

interface Options {
  seats: string[];
  matches: number;
  trials: number;
  seed: string;
  write?: true;
}

function count(text: string): number {
  if (!/^[1-9]\d+$/.test(text))
    throw new InvalidArgumentError('Give a whole number of 10 or more, in digits.');
  return Number(text);
}

/** Plays both sets of weights on the same deals. True if the fitted ones win more, by over the 95% margin. */
function isBetter(fitted: Weights, seats: Seats, trials: number, seed: string): boolean {
  let [played, gain, differing] = [0, 0, 0];
  const percent = (part: number, whole: number): string => ((100 * part) / whole).toFixed(1);
  printHeading(`${seats} seats: matches won on fresh seeds`, 'Against', 'Matches', 'Present %', 'Fitted %');
  for (const rival of mixWith(WEIGHTS[seats])) {
    const matches = Math.ceil((trials * rival.tenths) / 10);
    let [before, after] = [0, 0];
    for (let number = 0; number < matches; number++) {
      const score = (weights: Weights): number =>
        Number(wins(expertWith(weights), rival, seats, `${seed}-${rival.name}`, number));
      const [present, candidate] = [score(WEIGHTS[seats]), score(fitted)];
      before += present;
      after += candidate;
      if (present !== candidate) differing++;
    }
    printRow(rival.name, matches, percent(before, matches), percent(after, matches));
    played += matches;
    gain += after - before;
  }
  const margin = Z_95 * Math.sqrt(differing);
  const verdict = gain > margin ? 'better' : 'not shown to be better';
  console.log(`\nGain: ${percent(gain, played)} ± ${percent(margin, played)} points, so ${verdict}.`);
  return gain > margin;
}

async function write(weights: Record<Seats, Weights>): Promise<void> {
  const source = `// Written by \`npm run bench:fit-uno -- --write\`. The measures overlap, so a weight means little alone.
    import type { Seats, Weights } from './worth';

    export const WEIGHTS: Record<Seats, Weights> = ${JSON.stringify(weights)};`;
  const style = { ...(await resolveConfig(FILE)), filepath: FILE };
  writeFileSync(FILE, await format(source.replace(/"(\d)":/g, '$1:'), style));
  console.log('Written to src/games/uno-express/weights.ts.');
}

async function main(): Promise<void> {
  const allSeats = SEATS.map(String);
  const options = new Command('npm run bench:fit-uno --')
    .addOption(new Option('--seats <numbers...>', 'the tables to fit').choices(allSeats).default(allSeats))
    .option('--matches <count>', 'matches to learn from, for each table', count, 200_000)
    .option('--trials <count>', 'fresh matches to judge by', count, 20_000)
    .option('--seed <text>', 'one seed always gives the same weights', 'fit')
    .option('--write', 'keep the weights that did better')
    .parse()
    .opts<Options>();
  const kept = { ...WEIGHTS };
  for (const seats of SEATS.filter((each) => options.seats.includes(String(each)))) {
    const fitted = fit(seats, options.matches, `${options.seed}-learn-${seats}`);
    if (!isBetter(fitted, seats, options.trials, `${options.seed}-trial-${seats}`)) continue;
    kept[seats] = fitted;
    if (options.write) await write(kept);
  }
}

void main();
