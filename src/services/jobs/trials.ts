import { Refusal } from '../../contract/problems';
import type {
  FairnessReport,
  FairnessTestRequest,
  Simulation,
  SimulationRequest,
} from '../../contract/types';
import { at } from '../../engine/at';
import { listed, toHundredths } from '../../engine/prose';
import type { Caller, Now } from '../caller';
import { randomText } from '../ids';
import { checkSeatCount, fullOptions, type Shelf } from '../shelf';
import { chiSquareTest } from './chi-square';
import type { Tally } from './playouts';
import type { JobPool } from './pool';

const DEFAULT_SAMPLES = 10_000;
const SAMPLES_PER_TASK = 50_000;
const SIMULATION_MS = 20_000;
const SLICE_MS = 200;
const SEED_LENGTH = 26;

/** Experiments on the games, of which nothing is stored. */
export class TrialService {
  constructor(
    private readonly shelf: Shelf,
    private readonly pool: JobPool,
    private readonly now: Now,
  ) {}

  async testFairness(caller: Caller, game: string, request: FairnessTestRequest): Promise<FairnessReport> {
    const { samples = DEFAULT_SAMPLES, seed = randomText(SEED_LENGTH) } = request;
    const { name, fairnessTest } = this.shelf.named(game);
    if (!fairnessTest) {
      const others = this.shelf.ids.filter((id) => this.shelf.named(id).fairnessTest);
      throw new Refusal('not-supported', `${name} has no fairness test. Try ${listed(others, 'or')}.`);
    }
    return this.pool.with(caller, async (job) => {
      let totals = fairnessTest.outcomes.map(() => 0);
      for (let first = 1; first <= samples; first += SAMPLES_PER_TASK) {
        const drawn = await job.run('draws', {
          game,
          seed,
          first,
          last: Math.min(samples, first + SAMPLES_PER_TASK - 1),
        });
        totals = totals.map((count, index) => count + at(drawn, index));
      }
      const counts = fairnessTest.outcomes.map((outcome, index) => ({ outcome, count: at(totals, index) }));
      return { samples, seed, counts, ...chiSquareTest(totals) };
    });
  }

  async simulate(caller: Caller, request: SimulationRequest): Promise<Simulation> {
    const { bots, matches, seed = randomText(SEED_LENGTH) } = request;
    const game = this.shelf.named(request.game);
    checkSeatCount(game, bots.length, 'bots');
    const task = {
      game: game.id,
      options: fullOptions(game, request.options),
      bots,
      seed,
      matches,
      sliceMs: SLICE_MS,
    };
    const until = this.now() + SIMULATION_MS;
    return this.pool.with(caller, async (job) => {
      let tally: Tally = { matches: 0, wins: bots.map(() => 0), draws: 0, moves: 0 };
      do tally = await job.run('playouts', { ...task, tally });
      while (tally.matches < matches && this.now() < until);
      const { moves, ...counts } = tally;
      return { ...counts, meanMoves: toHundredths(moves / tally.matches), seed };
    });
  }
}
