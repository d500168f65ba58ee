// What single things cost: an expert's move, a late round, an open stream, the largest match, a long run.
// Name some of them to run only those. The server has a heap of 256 MB.
import { measureLargestMatches, measureMemory } from './costs/endurance';
import { measureExperts, measureLateRounds } from './costs/moves';
import { measureStreams, STREAMS } from './costs/streams';
import { type Running, startParlor, using } from './support/processes';
import { printMachine } from './support/report';

const PARTS: Record<string, (server: Running) => Promise<void>> = {
  experts: ({ url }) => measureExperts(url),
  rounds: ({ url }) => measureLateRounds(url),
  streams: measureStreams,
  largest: measureLargestMatches,
  memory: measureMemory,
};

async function main(): Promise<void> {
  printMachine();
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS)) {
    const measure = PARTS[name];
    if (!measure) throw new Error(`Choose among ${Object.keys(PARTS).join(', ')}.`);
    await using(
      startParlor(undefined, { STREAM_LIMIT: String(STREAMS) }, ['--max-old-space-size=256']),
      measure,
    );
  }
}

void main();
