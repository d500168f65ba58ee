import { at } from '../../src/engine/at';
import type { Random } from '../../src/engine/random';

/** Chooses a throw (0 rock, 1 paper, 2 scissors) from its own past throws and the bot's. */
export type Opponent = (own: readonly number[], bots: readonly number[], random: Random) => number;

const beating = (thrown: number): number => (thrown + 1) % 3;

function cycle(pattern: string): Opponent {
  return (own) => 'rps'.indexOf(pattern.charAt(own.length % pattern.length));
}

function beatingCommonest(throws: readonly number[], random: Random): number {
  const counts = [0, 1, 2].map((shape) => throws.filter((thrown) => thrown === shape).length);
  return beating(random.pick([0, 1, 2].filter((shape) => counts[shape] === Math.max(...counts))));
}

/** Beats what the bot has most often thrown after the same last throws. */
function markov(order: number): Opponent {
  return (_, bots, random) => {
    const latest = bots.slice(-order);
    const sequels = bots.filter((_, round) =>
      latest.every((thrown, i) => bots[round - order + i] === thrown),
    );
    return beatingCommonest(sequels, random);
  };
}

/** Opens at random, then reacts to the last round. */
function reacting(react: (own: number, bots: number, random: Random) => number): Opponent {
  return (own, bots, random) =>
    own.length === 0 ? random.below(3) : react(at(own, own.length - 1), at(bots, own.length - 1), random);
}

function switching(rounds: number, ...styles: Opponent[]): Opponent {
  return (own, bots, random) =>
    at(styles, Math.floor(own.length / rounds) % styles.length)(own, bots, random);
}

const beatsLast = reacting((_, bots) => beating(bots));
const copiesLast = reacting((_, bots) => bots);
const winStayLoseShift = reacting((own, bots) => (own === beating(bots) ? own : beating(own)));

export const OPPONENTS = {
  'always rock': cycle('r'),
  rotating: cycle('rps'),
  'beats the last throw': beatsLast,
  'never repeats': reacting((own, _, random) => (own + 1 + random.below(2)) % 3),
  random: (_own, _bots, random) => random.below(3),
  'copies the last throw': copiesLast,
  'a pattern of 7': cycle('rrpsspr'),
  'a pattern of 23': cycle('rpprsssrprrspsppsrrpsrs'),
  'rock half of the time': (_own, _bots, random) => random.pick([0, 0, 1, 2]),
  'win-stay, lose-shift': winStayLoseShift,
  'win-stay, lose-shift, 30% noise': (own, bots, random) =>
    random.below(10) < 3 ? random.below(3) : winStayLoseShift(own, bots, random),
  'beats the commonest throw': (_, bots, random) => beatingCommonest(bots, random),
  'beats the commonest of the last 10': (_, bots, random) => beatingCommonest(bots.slice(-10), random),
  'Markov, order 1': markov(1),
  'Markov, order 2': markov(2),
  'a new style every 50 rounds': switching(
    50,
    cycle('s'),
    beatsLast,
    cycle('rsp'),
    copiesLast,
    winStayLoseShift,
  ),
} satisfies Record<string, Opponent>;
