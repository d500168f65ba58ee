// What the first five games promise beyond the suite of every-game.test.ts, which cannot ask it of all games.
import { BOT_NAMES } from '../../src/engine/bots';
import { Random } from '../../src/engine/random';
import { seatsInPlay } from '../../src/engine/referee';
import { battleArena, pseudoWar, rockPaperScissors, ticTacToe, unoExpress } from '../../src/games';
import { CARDS, COLORS } from '../../src/games/uno-express/types';
import { Match } from './match';

const games = [pseudoWar, rockPaperScissors, unoExpress, battleArena, ticTacToe];
const SEEDS = 8;
const MOVE_LIMIT = 2000;

/** Options worth playing besides a game's defaults. */
const OTHER_OPTIONS = {
  'rock-paper-scissors': [{ rounds: 12 }],
  'battle-arena': [{ mode: 'duels' }],
  'tic-tac-toe': [{ level: 'advanced' }],
};

/** Every well-formed move, in games where some may be illegal. */
const edges = [-1, 0, 1, 2, 3, 4];
const ALL_MOVES = {
  'uno-express': [
    { type: 'draw' },
    { type: 'pass' },
    ...CARDS.map((card) => ({ type: 'play', card })),
    ...['AW', 'AT'].flatMap((card) => COLORS.map((color) => ({ type: 'play', card, color }))),
  ],
  'tic-tac-toe': edges.flatMap((row) => edges.map((column) => ({ type: 'place', row, column }))),
};

const tables = games.flatMap(({ id, seats: { min, max }, defaultOptions }) =>
  [defaultOptions, ...(OTHER_OPTIONS[id] ?? [])].flatMap((options) =>
    Array.from({ length: max - min + 1 }, (_, extra) => ({ id, options, seats: min + extra })),
  ),
);

const json = (value) => JSON.stringify(value);

function frozen(value) {
  if (typeof value !== 'object' || value === null || Object.isFrozen(value)) return value;
  Object.values(value).forEach(frozen);
  return Object.freeze(value);
}

/** The same match, but for every secret that is kept from the awaited seat: in the state, the moves and the events. */
function twinOf(match, random) {
  const { context, position, game, awaited } = match;
  const state = game.disguise?.(position.state, awaited, random) ?? position.state;
  const disguised = (event) =>
    event.secret && event.secret.seat !== awaited
      ? { ...event, secret: { ...event.secret, fields: { cards: ['AT'], text: 'Something else' } } }
      : event;
  const steps = match.steps.map((step) => ({
    ...step,
    move: step.turn === position.turn && step.move.shape ? random.pick(match.legalMoves()) : step.move,
    events: step.events.map(disguised),
  }));
  return Object.assign(Object.create(Match.prototype), { context, position: { ...position, state }, steps });
}

/** Plays a seeded match at random, with resignations in every second one. `visit` is called before each move. */
function playedOut({ id, ...terms }, number, visit = (_match, _random) => {}) {
  const match = new Match(id, { ...terms, seed: `every-game-${number}` });
  const random = new Random(match.context.key, 'test');
  while (!match.ending && match.steps.length < MOVE_LIMIT) {
    visit(match, new Random(match.context.key, `visit:${match.steps.length}`));
    const seat = random.pick(match.position.awaiting);
    if (number % 2 === 1 && random.below(12) === 0) {
      match.resign(random.pick(seatsInPlay(match.context.terms, match.position)));
    } else match.play(random.pick(match.legalMoves(seat)), seat);
  }
  return match;
}

describe.each(tables)('$id with $seats seats and options $options', (table) => {
  const matches = (visit?, count = SEEDS) =>
    Array.from({ length: count }, (_, n) => playedOut(table, n, visit));
  const viewers = [null, ...Array(table.seats).keys()];

  test('ends, and a seat that resigned never wins', () => {
    for (const { ending, position, scores } of matches(undefined, 100)) {
      expect(ending).not.toBeNull();
      expect(position.awaiting).toEqual([]);
      expect(position.resigned).not.toContain(ending.winner);
      expect(scores.filter((score) => Number.isInteger(score) && score >= 0)).toHaveLength(table.seats);
    }
  });

  test('awaits only seats in play, and counts rounds one by one', () => {
    matches(({ position, steps }) => {
      expect(position.awaiting.filter((seat) => position.resigned.includes(seat))).toEqual([]);
      expect([0, 1]).toContain(position.round - (steps.at(-1)?.round ?? 1));
    });
  });

  test('accepts the listed moves, and refuses the others with a reason', () => {
    matches((match) => {
      for (const seat of match.position.awaiting) {
        const listed = match.legalMoves(seat);
        const answers = (ALL_MOVES[table.id] ?? listed).map((move) => ({
          move,
          ...match.attempt(move, seat),
        }));
        const accepted = answers.filter(({ step }) => step).map(({ move }) => json(move));
        expect(accepted.sort()).toEqual(listed.map(json).sort());
        expect(answers.filter(({ step, reason, detail }) => !step && !(reason && detail))).toEqual([]);
        expect(listed.filter((move) => match.game.checkMove?.(move))).toEqual([]);
      }
    });
  });

  test('is the same match again when its state goes through JSON after every move', () => {
    const reloaded = matches((match) => {
      const stored = JSON.parse(json(match.position));
      expect(stored).toEqual(match.position);
      match.position = stored;
    });
    expect(reloaded.map(({ steps }) => json(steps))).toEqual(matches().map(({ steps }) => json(steps)));
  });

  test('goes another way with another seed', () => {
    expect(new Set(matches().map(({ steps }) => json(steps))).size).toBeGreaterThan(SEEDS / 2);
  });

  test('changes nothing that it is given', () => {
    const frozenMatches = () =>
      matches((match) => {
        frozen([match.position, match.context.terms, ...match.steps]);
        match.everythingSeenBy(match.awaited);
        for (const bot of BOT_NAMES) match.attempt(frozen(match.choice(bot)));
      });
    expect(frozenMatches).not.toThrow();
  });

  test('has bots that choose a legal move, and the same one whatever they cannot see', () => {
    matches((match, random) => {
      const twin = twinOf(match, random);
      for (const bot of BOT_NAMES) {
        expect(match.legalMoves()).toContainEqual(match.choice(bot));
        expect(twin.choice(bot)).toEqual(match.choice(bot));
      }
      expect(twin.everythingSeenBy(match.awaited)).toEqual(match.everythingSeenBy(match.awaited));
    });
  });

  test('words every event, and renders for every viewer', () => {
    for (const match of matches()) {
      for (const viewer of viewers) {
        const events = match.history(viewer).flatMap((move) => move.events);
        const texts = [match.positionText(viewer), ...events.map(({ text }) => text)];
        expect(texts.filter((text) => /^$|undefined|null|NaN|\[object|\s$/.test(text))).toEqual([]);
      }
    }
  });
});

test.each(games)('$id reads nothing else as its notation', (game) => {
  const strangers = ['resign', '{}', 'constructor', '__proto__', 'a1 b2', 'r3 r3 r3', 'é', '-1'];
  expect(strangers.filter((typed) => game.parse(typed) !== null)).toEqual([]);
});

test.each(games.filter((game) => game.fairnessTest))(
  'the fairness test of $id draws as a match does',
  (game) => {
    const { stream, draw, outcomes } = game.fairnessTest;
    const drawn = Array.from({ length: 600 }, (_, number) => {
      const match = new Match(game.id, { seed: `fair-${number}` });
      const { move, events } = match.play(match.choice('bot:random'));
      const outcome = draw(new Random(match.context.key, `${stream}:1`));
      expect(outcome).toBe(move.shape ?? String(events[0].numbers[0]));
      return outcome;
    });
    expect(new Set(drawn)).toEqual(new Set(outcomes));
  },
);

test.each(
  [
    [pseudoWar, { type: 'continue' }, 'c'],
    [battleArena, { type: 'continue' }, 'c'],
    [rockPaperScissors, { type: 'throw', shape: 'paper' }, 'paper'],
    [ticTacToe, { type: 'place', row: 2, column: 1 }, 'b3'],
    [unoExpress, { type: 'play', card: 'AT', color: 'blue' }, 'AT blue'],
    [unoExpress, { type: 'draw' }, 'N'],
  ].map(([game, move, typed]) => ({ game, move, typed })),
)('$game.id writes $move as $typed', ({ game, move, typed }) => {
  expect(game.format(move)).toBe(typed);
});
