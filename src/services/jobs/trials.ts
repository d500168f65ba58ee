import { Refusal } from '../../contract/problems';
import type {
  FairnessReport,
  FairnessTestRequest,
  Simulation,
  SimulationRequest,
} from '../../contract/types';
import { at } from '../../engine/at';
import { searches } from '../../engine/bots';
import type { Game } from '../../engine/game';
import { listed, toHundredths } from '../../engine/prose';
import { checkSeatCount, fullOptions } from '../../match/terms';
import type { Caller, Now } from '../caller';
import type { GameRegistry } from '../games';
import type { Idempotency } from '../idempotency';
import { randomText } from '../ids';
import { chiSquareTest } from './chi-square';
import type { Job, JobPool } from './pool';
import { countDraws, playOut, type Tally } from './sampling';
import { SearchedSimulation } from './searched-simulation';
import type { Searcher } from './searcher';

const DEFAULT_SAMPLES = 10_000;
/** How much one task does: on a worker thread, and on the thread that plays moves. */
const TASK = { worker: { samples: 50_000, ms: 200 }, local: { samples: 500, ms: 4 } };
const SIMULATION_MS = 20_000;
const SEED_LENGTH = 26;

/** Experiments on the games, of which nothing is stored. */
export class TrialService {
  constructor(
    private readonly registry: GameRegistry,
    private readonly localGames: readonly Game[],
    private readonly pool: JobPool,
    private readonly searcher: Searcher,
    private readonly idempotency: Idempotency,
    private readonly now: Now,
  ) {}

  async testFairness(caller: Caller, game: string, request: FairnessTestRequest): Promise<FairnessReport> {
    const { samples = DEFAULT_SAMPLES, seed = randomText(SEED_LENGTH) } = request;
    const rules = this.registry.named(game);
    const { name, fairnessTest } = rules;
    if (!fairnessTest) {
      const others = this.registry.ids.filter((id) => this.registry.named(id).fairnessTest);
      throw new Refusal('not-supported', `${name} has no fairness test. Try ${listed(others, 'or')}.`);
    }
    return this.run(caller, async (job) => {
      let totals = fairnessTest.outcomes.map(() => 0);
      const local = this.localGames.includes(rules);
      const { samples: most } = local ? TASK.local : TASK.worker;
      for (let first = 1; first <= samples; first += most) {
        const task = { game, seed, first, last: Math.min(samples, first + most - 1) };
        const drawn = await (local
          ? job.runHere(() => countDraws(fairnessTest, task))
          : job.run('draws', task));
        totals = totals.map((count, index) => count + at(drawn, index));
      }
      const counts = fairnessTest.outcomes.map((outcome, index) => ({ outcome, count: at(totals, index) }));
      return { samples, seed, counts, ...chiSquareTest(totals) };
    });
  }

  async simulate(caller: Caller, request: SimulationRequest): Promise<Simulation> {
    const { bots, matches, seed = randomText(SEED_LENGTH) } = request;
    const game = this.registry.named(request.game);
    checkSeatCount(game, bots.length, 'bots');
    const local = this.localGames.includes(game);
    const terms = {
      game: game.id,
      options: fullOptions(game, request.options),
      bots,
      seed,
      matches,
      sliceMs: (local ? TASK.local : TASK.worker).ms,
    };
    const until = this.now() + SIMULATION_MS;
    return this.run(caller, async (job) => {
      let tally: Tally = { matches: 0, wins: bots.map(() => 0), draws: 0, moves: 0 };
      if (bots.some((bot) => searches(game, bot))) {
        const simulation = new SearchedSimulation(game, terms, this.searcher, job, caller.budget);
        tally = await simulation.run(tally, () => this.now() < until);
      } else {
        do {
          const task = { ...terms, tally };
          tally = await (local ? job.runHere(() => playOut(game, task)) : job.run('playouts', task));
        } while (tally.matches < matches && this.now() < until);
      }
      const { moves, ...counts } = tally;
      return { ...counts, meanMoves: toHundredths(moves / tally.matches), seed };
    });
  }

  private run<T>(caller: Caller, work: (job: Job) => Promise<T>): Promise<T> {
    return this.idempotency.computeOnce(caller, () => this.pool.with(caller, work));
  }
}
