import { parlorPair, withPairs } from '../support/load';
import type { Running } from '../support/processes';
import { printHeading, printRow } from '../support/report';

const MATCHES = 100_000;
const STAGES = 5;

export async function measureMemory(server: Running): Promise<void> {
  printHeading('Memory over a long run', 'Matches played', 'Resident MB');
  await withPairs(
    () => parlorPair(server.url),
    async (pairs) => {
      let begun = 0;
      for (let goal = MATCHES / STAGES; goal <= MATCHES; goal += MATCHES / STAGES) {
        await Promise.all(
          pairs.map(async (pair) => {
            while (begun < goal) {
              begun++;
              await pair.play(() => {});
            }
          }),
        );
        printRow(goal, server.megabytes());
      }
    },
  );
}
