import type { Match } from '../../src/contract/types';
import { Connection } from '../support/connection';
import { latenciesDuring, latenciesFor, parlorPair, withPairs } from '../support/load';
import type { Running } from '../support/processes';
import { percentile, printHeading, printRow } from '../support/report';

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

const name = '𝓦'.repeat(32);
const hero = (health: number): object => ({ name, health, attacks: Array(4).fill({ name, min: 0, max: 1 }) });
const bots = (setup?: object): object[] => Array(2).fill({ player: 'bot:expert', setup });

/** Each is played out as it is created. */
const LARGEST: Record<string, object> = {
  'Rock Paper Scissors, 1,000 rounds of experts': {
    game: 'rock-paper-scissors',
    options: { rounds: 1000 },
    seats: bots(),
  },
  'Battle Arena, 20 heroes a side, the weakest blows': {
    game: 'battle-arena',
    seats: bots({ heroes: Array(20).fill(hero(125)) }),
  },
  'Battle Arena, the longest duels': {
    game: 'battle-arena',
    options: { mode: 'duels' },
    seats: bots({ heroes: [1000, 1000, 500].map(hero) }),
  },
};

export async function measureLargestMatches({ url }: Running): Promise<void> {
  const [pair, player] = [await parlorPair(url), await Connection.signedUp(url)];
  printHeading(
    "Other players' moves while the largest matches are played, and their transcripts read",
    'Beside',
    'Moves',
    'p50 ms',
    'Longest ms',
  );
  const print = (beside: string, times: number[]): void =>
    printRow(beside, times.length, percentile(times, 0.5), Math.max(...times));
  await latenciesFor(pair, 2000);
  print('Nothing', await latenciesFor(pair, 2000));
  for (const [beside, request] of Object.entries(LARGEST)) {
    const work = async (): Promise<void> => {
      for (let repeat = 0; repeat < 3; repeat++) {
        const { id } = await player.post<Match>('/v1/matches', request);
        await fetch(`${url}/v1/matches/${id}/transcript`).then((response) =>
          response.body?.pipeTo(new WritableStream()),
        );
      }
    };
    print(beside, await latenciesDuring(pair, work()));
  }
  pair.close();
  player.close();
}
