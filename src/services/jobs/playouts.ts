import { type BotName, botTurn } from '../../engine/bots';
import type { Game } from '../../engine/game';
import { keyOf } from '../../engine/random';
import { begin, type Step } from '../../engine/referee';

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
  const table = { options, labels: bots, setups: game.setups?.complete(unset) ?? unset };
  const total = { ...tally, wins: [...tally.wins] };
  const until = performance.now() + sliceMs;
  do {
    const context = { game, table, key: keyOf(`${seed}-${++total.matches}`, unset) };
    const steps: Step[] = [];
    let position = begin(context);
    for (let next; (next = botTurn(context, position, bots, steps)); position = next.position)
      steps.push(next.step);

    const winner = position.ending?.winner ?? null;
    if (winner === null) total.draws++;
    else total.wins[winner] = (total.wins[winner] ?? 0) + 1;
    total.moves += position.moveCount;
  } while (total.matches < matches && performance.now() < until);
  return total;
}
