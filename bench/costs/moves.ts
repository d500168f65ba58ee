import type { Match, Update } from '../../src/contract/types';
import { at } from '../../src/engine/at';
import { keyOf, Random } from '../../src/engine/random';
import { SHAPES } from '../../src/games/rock-paper-scissors/types';
import { Connection } from '../support/connection';
import { type Running, using } from '../support/processes';
import { median, printHeading, printRow, printTarget, timed } from '../support/report';

const SAMPLES = 500;
const LAST_ROUNDS = 50;
const COLD_MATCHES = 5;
const random = new Random(keyOf('costs', []), 'moves');

/** A person who plays at random, and starts a new match when one ends. */
class Sitting {
  private match: Match | undefined;

  constructor(
    private readonly player: Connection,
    private readonly request: object,
  ) {}

  /** Plays one move, and returns how long its request took and which round it was in. */
  async move(): Promise<{ ms: number; round: number }> {
    if (this.match?.status !== 'active')
      this.match = await this.player.post<Match>('/v1/matches', this.request);
    // An update shows the seat that moved, and at one keyboard the other may be next.
    if (this.match.legalMoves.length === 0)
      this.match = await this.player.get<Match>(`/v1/matches/${this.match.id}`);
    const { id, round, legalMoves } = this.match;
    const began = performance.now();
    this.match = (await this.player.post<Update>(`/v1/matches/${id}/moves`, random.pick(legalMoves))).match;
    return { ms: performance.now() - began, round };
  }

  /** The time of the next move made in one of the wanted rounds. */
  async sample(fromRound: number): Promise<number> {
    for (;;) {
      const { ms, round } = await this.move();
      if (round >= fromRound) return ms;
    }
  }
}

/** The medians of two kinds of move, taken in turn, and their ratio. */
async function compare(
  name: string,
  base: () => Promise<number>,
  other: () => Promise<number>,
): Promise<number> {
  const [bases, others]: [number[], number[]] = [[], []];
  while (bases.length < SAMPLES) {
    bases.push(await base());
    others.push(await other());
  }
  printRow(name, median(bases), median(others), median(others) / median(bases));
  return median(others) / median(bases);
}

export async function measureExperts(url: string): Promise<void> {
  const player = await Connection.signedUp(url);
  const cases: [string, object, number][] = [
    ['Tic-tac-toe 3 x 3', { game: 'tic-tac-toe' }, 1],
    ['Tic-tac-toe 4 x 4', { game: 'tic-tac-toe', options: { level: 'advanced' } }, 1],
    ['UNO Express', { game: 'uno-express' }, 1],
    [
      `Rock Paper Scissors, last ${LAST_ROUNDS} of 1,000 rounds`,
      { game: 'rock-paper-scissors', options: { rounds: 1000 } },
      1001 - LAST_ROUNDS,
    ],
  ];
  printHeading(
    `A move against a bot: medians of ${SAMPLES} requests`,
    'Game',
    'Random ms',
    'Expert ms',
    'Ratio',
  );
  const ratios: number[] = [];
  for (const [name, request, fromRound] of cases) {
    const against = (bot: string): (() => Promise<number>) => {
      const sitting = new Sitting(player, { ...request, seats: [{ player: 'me' }, { player: bot }] });
      return () => sitting.sample(fromRound);
    };
    ratios.push(await compare(name, against('bot:random'), against('bot:expert')));
  }
  console.log();
  printTarget('Worst, expert over random', Math.max(...ratios), 'at most', 5);
  player.close();
}

/** What the time limit on a loaded game's calls costs. The server must have loaded-game.js. */
export async function measureTimeLimit(url: string): Promise<void> {
  const player = await Connection.signedUp(url);
  const movesOf = (game: string): (() => Promise<number>) => {
    const sitting = new Sitting(player, { game });
    return () => sitting.sample(1);
  };
  printHeading(
    `The same rules, twice: medians of ${SAMPLES} requests`,
    'Game',
    'Built in ms',
    'Loaded ms',
    'Ratio',
  );
  await compare('Tic-tac-toe against bot:random', movesOf('tic-tac-toe'), movesOf('loaded'));
  player.close();
}

/**
 * Late moves of Rock Paper Scissors on a server that did not make the earlier ones. `start` always opens the same
 * database. If that is `shared`, two nodes also take the moves in turn.
 */
export async function measureColdExperts(start: () => Promise<Running>, shared: boolean): Promise<void> {
  const bots = ['bot:random', 'bot:expert'];
  const throwIn = (player: Connection, id: string): Promise<number> =>
    timed(() => player.post(`/v1/matches/${id}/moves`, { type: 'throw', shape: random.pick(SHAPES) }));

  /** Plays a match against each bot, up to its last rounds. */
  async function latePair(player: Connection): Promise<string[]> {
    const ids: string[] = [];
    for (const bot of bots) {
      const seats = [{ player: 'me' }, { player: bot }];
      const { id } = await player.post<Match>('/v1/matches', {
        game: 'rock-paper-scissors',
        options: { rounds: 1000 },
        seats,
      });
      for (let round = 0; round < 1000 - LAST_ROUNDS; round++) await throwIn(player, id);
      ids.push(id);
    }
    return ids;
  }

  const pairs: string[][] = [];
  const token = await using(start(), async ({ url }) => {
    const player = await Connection.signedUp(url);
    while (pairs.length < COLD_MATCHES) pairs.push(await latePair(player));
    player.close();
    return player.token;
  });

  /** Makes one move in every match for each player listed, and prints the medians. */
  async function printMoves(name: string, players: readonly Connection[]): Promise<void> {
    const [bases, others]: [number[], number[]] = [[], []];
    for (const player of players) {
      for (const pair of pairs) {
        bases.push(await throwIn(player, at(pair, 0)));
        others.push(await throwIn(player, at(pair, 1)));
      }
    }
    printRow(name, median(bases), median(others), median(others) / median(bases));
  }

  const title = `A late move of Rock Paper Scissors after a restart: medians over ${COLD_MATCHES} matches`;
  printHeading(title, 'Moves', 'Random ms', 'Expert ms', 'Ratio');
  await using(start(), async ({ url }) => {
    const first = new Connection(url, token);
    await printMoves('The first', [first]);
    await printMoves('The next 10', new Array(10).fill(first));
    if (shared) {
      await using(start(), async (node) => {
        const second = new Connection(node.url, token);
        await printMoves('The first on another node', [second]);
        await printMoves('30 on two nodes in turn', new Array(15).fill([first, second]).flat());
        second.close();
      });
    }
    first.close();
  });
}

export async function measureLateRounds(url: string): Promise<void> {
  const player = await Connection.signedUp(url);
  const seats = [{ player: 'me' }, { player: 'me' }];
  const title = `A move between two people: the last ${LAST_ROUNDS} of 1,000 rounds against a match of ${LAST_ROUNDS}`;
  printHeading(title, 'Game', 'Early ms', 'Late ms', 'Ratio');
  for (const game of ['rock-paper-scissors', 'pseudo-war']) {
    const short = new Sitting(player, { game, seats, options: { rounds: LAST_ROUNDS } });
    const long = new Sitting(player, { game, seats, options: { rounds: 1000 } });
    await compare(
      game,
      () => short.sample(1),
      () => long.sample(1001 - LAST_ROUNDS),
    );
  }
  player.close();
}
