import { at } from '../../src/engine/at';
import type { Random } from '../../src/engine/random';
import { Reader } from '../../src/games/rock-paper-scissors/reader';
import { payoff, stepBetween } from '../../src/games/rock-paper-scissors/throws';

/** Chooses a throw (0 rock, 1 paper, 2 scissors) from its own past throws and the bot's. */
export type Opponent = (own: readonly number[], bots: readonly number[], random: Random) => number;

const SHAPES = [0, 1, 2];

const beating = (thrown: number): number => (thrown + 1) % 3;

function cycle(pattern: string): Opponent {
  return (own) => 'rps'.indexOf(pattern.charAt(own.length % pattern.length));
}

/** For an opponent that keeps notes, or draws something once. It is made anew as each match opens. */
function perMatch(make: (random: Random) => Opponent): Opponent {
  let opponent: Opponent | undefined;
  return (own, bots, random) => {
    if (own.length === 0 || !opponent) opponent = make(random);
    return opponent(own, bots, random);
  };
}

function randomCycle(length: number): Opponent {
  return perMatch((random) => cycle(Array.from({ length }, () => random.pick([...'rps'])).join('')));
}

/** The commonest shape with `Math.max`, or the rarest with `Math.min`; at random among equals. */
function extreme(of: typeof Math.max, throws: readonly number[], random: Random): number {
  const counts = SHAPES.map((shape) => throws.filter((thrown) => thrown === shape).length);
  return random.pick(SHAPES.filter((shape) => counts[shape] === of(...counts)));
}

const beatingCommonest = (throws: readonly number[], random: Random): number =>
  beating(extreme(Math.max, throws, random));

/** The throws made each time that `signs` had just run as they do now, for `order` rounds. */
function sequels(throws: readonly number[], order: number, signs = throws): number[] {
  const latest = signs.slice(-order);
  return throws.filter((_, round) => latest.every((sign, i) => signs[round - order + i] === sign));
}

const pairs = (own: readonly number[], bots: readonly number[]): number[] =>
  own.map((thrown, round) => 3 * thrown + at(bots, round));

/** Beats what the bot has most often thrown after the same last throws. */
function markov(order: number): Opponent {
  return (_, bots, random) => beatingCommonest(sequels(bots, order), random);
}

/** Throws what has least often followed its own last throws. */
function avoiding(order: number): Opponent {
  return (own, _, random) => extreme(Math.min, sequels(own, order), random);
}

function noisy(tenths: number, opponent: Opponent): Opponent {
  return (own, bots, random) => {
    const meant = opponent(own, bots, random);
    return random.below(10) < tenths ? random.below(3) : meant;
  };
}

/** Throws at random, but in the last of every few rounds by a rule of that round's number and the last throws. */
function onEvery(rounds: number, rule: (round: number, own: number, bots: number) => number): Opponent {
  return (own, bots, random) => {
    const round = own.length + 1;
    return round % rounds === 0 ? rule(round, at(own, round - 2), at(bots, round - 2)) % 3 : random.below(3);
  };
}

const TEXT = `The ferry left before the bakery opened, so the first passengers of the day were always hungry. They stood
along the rail with their collars turned up and watched the town slide backwards into the mist. A boy counted the gulls.
His grandmother, who had made the crossing every week for forty years, kept her eyes on her knitting and could tell from
the sound of the engine when they were passing the lighthouse. Halfway over, the wind dropped and the water turned the
colour of slate. Somebody began to whistle, thought better of it, and stopped. The mate came round with a tin for the
fares and gave the same news to everyone: that the road on the other side was flooded again, that the bus would wait if
it could, and that there would be rain by the evening. Nobody minded much. There was a stove in the waiting room, and the
woman who kept the shop had been known to bring out soup. When the island rose ahead of them, low and green and streaked
with sheep, the boy had reached two hundred and was no longer sure which birds he had seen already. He asked whether they
might come back tomorrow and start again. His grandmother finished her row, folded the wool into her bag, and said that
it would depend on the weather, as most things did, and on whether he remembered to carry the eggs without running.`;
const LETTERS = [...TEXT.toLowerCase().replace(/[^a-z]/g, '')].map((letter) => letter.charCodeAt(0));

/** Reads the text from some place on, with the letters given to the shapes in turn. */
const spelling = perMatch((random) => {
  const start = random.below(LETTERS.length);
  return (own) => at(LETTERS, (start + own.length) % LETTERS.length) % 3;
});

const betsOnChange: Opponent = (_, bots, random) => {
  const changes = bots.slice(1).map((thrown, round) => stepBetween(at(bots, round), thrown));
  return beating((bots.at(-1) ?? 0) + extreme(Math.max, changes, random));
};

/** Follows whichever adviser has done best lately, as it is or shifted by one or two shapes. */
function secondGuessing(...advisers: Opponent[]): Opponent {
  return perMatch(() => {
    let advice: number[] = [];
    let scores: number[] = [];
    return (own, bots, random) => {
      scores = advice.map((thrown, i) => 0.95 * (scores[i] ?? 0) + payoff(thrown, at(bots, bots.length - 1)));
      advice = advisers
        .flatMap((adviser) => [adviser(own, bots, random), adviser(bots, own, random)])
        .flatMap((thrown) => SHAPES.map((shift) => (thrown + shift) % 3));
      return advice[scores.indexOf(Math.max(...scores))] ?? random.below(3);
    };
  });
}

/** Beats what followed the longest match for the last few rounds, the last time that it came. */
const recalling: Opponent = (own, bots, random) => {
  const signs = pairs(own, bots);
  let expected = random.below(3);
  for (let round = 1, longest = 1; round < signs.length; round++) {
    let length = 0;
    while (length < 8 && signs[round - 1 - length] === signs[signs.length - 1 - length]) length++;
    if (length >= longest) [longest, expected] = [length, at(bots, round)];
  }
  return beating(expected);
};

/** Runs the expert's own reader: for itself, or from the bot's seat to beat what the bot is about to throw. */
function reading(seat: 'own' | 'bots'): Opponent {
  return perMatch(() => {
    const reader = new Reader();
    return (own, bots, random) => {
      const { advice } = reader.readOn(seat === 'own' ? { own, other: bots } : { own: bots, other: own });
      if (advice === null) return random.below(3);
      return seat === 'own' ? advice : beating(advice);
    };
  });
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
  'every second throw is the last plus the round': onEvery(2, (round, own) => own + round),
  "every third throw is the bot's plus a third of the round": onEvery(
    3,
    (round, _, bots) => bots + round / 3,
  ),
  'its own least used shape': (own, _, random) => extreme(Math.min, own, random),
  'a random pattern of 200': randomCycle(200),
  'a random pattern of 37, 30% noise': noisy(3, randomCycle(37)),
  'the rarest sequel of its last 2': avoiding(2),
  'the rarest sequel of its last 3': avoiding(3),
  'the letters of a text': spelling,
  'bets on the commonest change': betsOnChange,
  'beats the throw of 4 rounds ago, 50% noise': noisy(5, (_, bots) => beating(bots.at(-4) ?? 0)),
  'adds the last two throws, 50% noise': noisy(
    5,
    reacting((own, bots) => (own + bots) % 3),
  ),
  "Markov on both players' last 2": (own, bots, random) =>
    beatingCommonest(sequels(bots, 2, pairs(own, bots)), random),
  'recalls the longest match': recalling,
  'second-guesses with four readers': secondGuessing(recalling, markov(1), markov(2), betsOnChange),
  'the expert itself': reading('own'),
  'foresees the expert by running its code': reading('bots'),
} satisfies Record<string, Opponent>;
