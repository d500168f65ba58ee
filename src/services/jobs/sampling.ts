import { type BotName, botTurn } from '../../engine/bots';
import type { FairnessTest, Game } from '../../engine/game';
import { keyOf, Random } from '../../engine/random';
import { begin, type MatchContext, type Position, type Step } from '../../engine/referee';

export interface DrawsTask {
  game: string;
  seed: string;
  /** The samples to draw, counted from 1. */
  first: number;
  last: number;
}

/** How often each outcome came up. Sample N is drawn as move N of a real two-seat match would draw it. */
export function countDraws(test: FairnessTest, { seed, first, last }: DrawsTask): number[] {
  const key = keyOf(seed, [null, null]);
  const counts = new Map<string, number>();
  for (let sample = first; sample <= last; sample++) {
    const outcome = test.draw(new Random(key, `${test.stream}:${sample}`));
    counts.set(outcome, (counts.get(outcome) ?? 0) + 1);
  }
  return test.outcomes.map((outcome) => counts.get(outcome) ?? 0);
}

export interface Tally {
  matches: number;
  wins: number[];
  draws: number;
  moves: number;
}

export interface SimulationTerms {
  options: object;
  bots: BotName[];
  seed: string;
  /** In all. */
  matches: number;
}

export interface PlayoutsTask extends SimulationTerms {
  game: string;
  /** So far. */
  tally: Tally;
  /** No new match is begun after this long. */
  sliceMs: number;
}

/** Match N has the seed `<seed>-N`, so it can be played for real too. */
export function simulatedMatch(
  game: Game,
  { options, bots, seed }: SimulationTerms,
  number: number,
): MatchContext {
  const unset = bots.map(() => null);
  const terms = { options, labels: bots, setups: game.setups?.complete(unset) ?? unset };
  return { game, terms, key: keyOf(`${seed}-${number}`, unset) };
}

/** The tally with one more match, which ended in this position. */
export function countIn({ matches, wins, draws, moves }: Tally, { ending, moveCount }: Position): Tally {
  const winners = ending?.winners ?? [];
  return {
    matches: matches + 1,
    wins: wins.map((count, seat) => count + Number(winners.includes(seat))),
    draws: draws + Number(winners.length === 0),
    moves: moves + moveCount,
  };
}

/** Plays on for one slice of time. */
export function playOut(game: Game, task: PlayoutsTask): Tally {
  const until = performance.now() + task.sliceMs;
  let { tally } = task;
  do {
    const context = simulatedMatch(game, task, tally.matches + 1);
    const steps: Step[] = [];
    let position = begin(context);
    for (let next; (next = botTurn(context, position, task.bots, steps)); position = next.position)
      steps.push(next.step);
    tally = countIn(tally, position);
  } while (tally.matches < task.matches && performance.now() < until);
  return tally;
}
