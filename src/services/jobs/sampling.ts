import { type BotName, botTurn } from '../../engine/bots';
import type { FairnessTest, Game } from '../../engine/game';
import { keyOf, Random } from '../../engine/random';
import { begin, type Step } from '../../engine/referee';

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

export interface PlayoutsTask {
  game: string;
  options: object;
  bots: BotName[];
  seed: string;
  /** So far. */
  tally: Tally;
  /** In all. */
  matches: number;
  /** No new match is begun after this long. */
  sliceMs: number;
}

/** Plays on for one slice of time. Match N has the seed `<seed>-N`, so it can be played for real too. */
export function playOut(game: Game, { options, bots, seed, tally, matches, sliceMs }: PlayoutsTask): Tally {
  const unset = bots.map(() => null);
  const terms = { options, labels: bots, setups: game.setups?.complete(unset) ?? unset };
  const total = { ...tally, wins: [...tally.wins] };
  const until = performance.now() + sliceMs;
  do {
    const context = { game, terms, key: keyOf(`${seed}-${++total.matches}`, unset) };
    const steps: Step[] = [];
    let position = begin(context);
    for (let next; (next = botTurn(context, position, bots, steps)); position = next.position)
      steps.push(next.step);

    const winners = position.ending?.winners ?? [];
    if (winners.length === 0) total.draws++;
    for (const winner of winners) total.wins[winner] = (total.wins[winner] ?? 0) + 1;
    total.moves += position.moveCount;
  } while (total.matches < matches && performance.now() < until);
  return total;
}
