import { invalid } from '../../contract/problems';
import { type BotName, botTurn, nextBot, questionOf, searches } from '../../engine/bots';
import type { Game } from '../../engine/game';
import { counted } from '../../engine/prose';
import { begin, type MatchContext, type Step } from '../../engine/referee';
import { type Question, stepsFor } from '../../engine/search/search';
import type { Budget } from '../concurrency/budget';
import type { Job } from './pool';
import { countIn, type SimulationTerms, simulatedMatch, type Tally } from './sampling';
import type { Searcher } from './searcher';

/** What an ordinary game searches in the 20 seconds that a simulation has. */
const MOST_STEPS = 30_000_000;
/** What it costs to ask for a search at all, in steps. */
const STEPS_TO_ASK = 500;
/** The length of a match is taken from this many, played at random. */
const TRIAL_MATCHES = 5;

/** A simulation whose bots search. One match may take seconds, so it takes its turns move by move. */
export class SearchedSimulation {
  constructor(
    private readonly game: Game,
    private readonly terms: SimulationTerms,
    private readonly searcher: Searcher,
    private readonly job: Job,
    private readonly budget: Budget,
  ) {}

  /** Refuses at once what would be too long. A match that is under way when the time is up does not count. */
  async run(empty: Tally, inTime: () => boolean): Promise<Tally> {
    const { game, terms, job } = this;
    const most = Math.floor(MOST_STEPS / (await this.stepsOfAMatch()));
    if (terms.matches > most) throw this.tooLong(most);

    let tally = empty;
    while (tally.matches < terms.matches && inTime()) {
      const context = simulatedMatch(game, terms, tally.matches + 1);
      const steps: Step[] = [];
      let position = await job.runHere(() => begin(context));
      for (let next; inTime() && (next = nextBot(position, terms.bots));) {
        const question = searches(game, next.bot) && questionOf(position, next.seat, next.bot, steps);
        const answer = question && (await this.searcher.answer(context, question, this.budget, job.check));
        const played = await job.runHere(() =>
          botTurn(context, position, terms.bots, steps, answer ? answer.move : undefined),
        );
        if (!played) break;
        steps.push(played.step);
        position = played.position;
      }
      if (position.ending) tally = countIn(tally, position);
    }
    if (tally.matches === 0) throw this.tooLong(0);
    return tally;
  }

  /** An estimate by counts, so that the same request gets the same answer on any machine. */
  private async stepsOfAMatch(): Promise<number> {
    const choices = { casual: 0, expert: 0 };
    let first: [MatchContext, Question] | undefined;
    for (let number = 1; number <= TRIAL_MATCHES; number++) {
      const context = simulatedMatch(this.game, { ...this.terms, seed: 'trial' }, number);
      this.job.check();
      const trial = await this.budget.through(this.choicesIn(context));
      choices.casual += trial.casual;
      choices.expert += trial.expert;
      if (trial.first) first ??= [context, trial.first];
    }
    // A small game is solved long before the expert has spent its steps.
    const expert = first ? (await this.searcher.answer(...first, this.budget, this.job.check)).steps : 0;
    const casual = stepsFor(this.game, true);
    const total = choices.expert * (expert + STEPS_TO_ASK) + choices.casual * (casual + STEPS_TO_ASK);
    return Math.max(1, total / TRIAL_MATCHES);
  }

  /** How often each kind of bot would have to search in a match of random moves, and the expert's first search. */
  private *choicesIn(
    context: MatchContext,
  ): Generator<void, { casual: number; expert: number; first?: Question }> {
    const { bots } = this.terms;
    const atRandom = bots.map((): BotName => 'bot:random');
    const steps: Step[] = [];
    let [casual, expert] = [0, 0];
    let first: Question | undefined;
    let position = begin(context);
    for (let played; (played = botTurn(context, position, atRandom, steps)); position = played.position) {
      const { seat } = played.step;
      const bot = bots[seat];
      if (bot !== 'bot:random' && this.game.legalMoves(position.state, seat).length > 1) {
        if (bot === 'bot:casual') casual++;
        else if (expert++ === 0) first = questionOf(position, seat, 'bot:expert', steps);
      }
      steps.push(played.step);
      yield;
    }
    return { casual, expert, first };
  }

  private tooLong(most: number): Error {
    const why = `the bots of ${this.game.name} search each move, and a simulation has 20 seconds`;
    return most === 0
      ? invalid('bots', `must have fewer experts: ${why}, which is too short for one such match`)
      : invalid(
          'matches',
          `must be at most ${most}: ${why}. Ask for ${counted(most, 'match', 'matches')}, or use bot:casual`,
        );
  }
}
