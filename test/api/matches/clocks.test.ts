import { useServer } from '../../support/server';
import { BOT, DAY, HOUR, ME, OPEN, pathOf, SECOND, signUps, upTo, verdictOf } from './requests';

const server = useServer();
const TURN = 10 * SECOND;
let ada, grace, alan;
beforeAll(async () => ([ada, grace, alan] = await signUps(server, 3)));

const timed = (game, onTimeout, more = {}) => ({ game, clock: { seconds: 10, onTimeout }, ...more });
const throwing = (onTimeout, more) =>
  timed('rock-paper-scissors', onTimeout, { options: { rounds: 3 }, ...more });
const fromNow = (ms) => new Date(server.now + ms).toISOString();
const movesOf = (match) => ada.readAll(pathOf(match, '/moves'));

async function after(ms, match) {
  await server.advance(ms);
  return ada.read(pathOf(match));
}

/** A match of Ada and Grace in which each has made a move. */
async function underWay(request) {
  const match = await ada.start(request, grace);
  for (const player of [ada, grace])
    await player.move(match.id, (await player.read(pathOf(match))).legalMoves[0]);
  return match;
}

test('a clock starts with the match and with each turn, but not with the first throw of a round', async () => {
  const match = await ada.create(throwing('warn', { seats: [ME, OPEN] }));
  expect(await after(HOUR, match)).toMatchObject({ status: 'waiting', deadline: null });
  const { deadline } = await grace.join(match.id);
  expect(deadline).toBe(fromNow(TURN));
  await server.advance(3 * SECOND);
  expect((await ada.move(match.id, 'rock')).match.deadline).toBe(deadline);
  expect((await grace.move(match.id, 'rock')).match.deadline).toBe(fromNow(TURN));
  expect((await ada.resign(match.id)).deadline).toBeNull();
});

describe('warn', () => {
  test('lists the late seats at the deadline, once, until they move', async () => {
    const match = await ada.start(throwing('warn'), grace);
    expect(await after(TURN - 1, match)).toEqual(match);
    const warned = await after(1, match);
    expect(warned).toMatchObject({ status: 'active', overdue: [0, 1], version: match.version + 1 });
    expect(await after(HOUR, match)).toEqual(warned);
    expect((await ada.move(match.id, 'rock')).match.overdue).toEqual([1]);
    expect((await grace.move(match.id, 'rock')).match.overdue).toEqual([]);
  });

  test('never lists a bot, and reaches a stream with no request made', async () => {
    const stream = await ada.events((await ada.create(throwing('warn'))).id);
    await stream.next();
    await server.advance(TURN);
    expect((await stream.next()).update.match).toMatchObject({ awaiting: [0, 1], overdue: [0] });
    stream.close();
  });
});

describe('move', () => {
  test('plays for the late seat, the bot replies, and the clock starts again', async () => {
    const match = await ada.create(timed('tic-tac-toe', 'move'));
    expect(await after(TURN, match)).toMatchObject({ turn: 3, deadline: fromNow(TURN), overdue: [] });
    expect(await movesOf(match)).toMatchObject([
      { seat: 0, by: 'clock' },
      { seat: 1, by: 'bot' },
    ]);
  });

  test("plays one turn's worth: each missing throw, but a single continue", async () => {
    const [neither, one] = [
      await ada.start(throwing('move'), grace),
      await ada.start(throwing('move'), grace),
    ];
    const war = await ada.start(timed('pseudo-war', 'move'), grace);
    await grace.move(one.id, 'rock');
    await server.advance(TURN);
    expect(await movesOf(neither)).toMatchObject([{ by: 'clock' }, { by: 'clock' }]);
    expect(await movesOf(one)).toMatchObject([{ by: 'player' }, { by: 'clock', seat: 0 }]);
    expect(await movesOf(war)).toMatchObject([{ by: 'clock' }]);
  });

  test('plays a deserted match to its end, the same way from the same seed', async () => {
    const request = timed('tic-tac-toe', 'move', { seed: 'deserted' });
    const [one, other] = [await ada.start(request, grace), await ada.start(request, grace)];
    for (let done = 0; done < 9; done++) await server.advance(TURN);
    expect((await ada.read(pathOf(one))).result.reason).toBe('played-out');
    expect(await movesOf(one)).toEqual(await movesOf(other));
  });
});

describe('forfeit', () => {
  test('resigns the late seat, which loses on time', async () => {
    const match = await underWay(timed('tic-tac-toe', 'forfeit'));
    expect((await after(TURN - 1, match)).status).toBe('active');
    expect((await after(1, match)).result).toMatchObject({ reason: 'timeout', winner: 1, rated: true });
    expect((await movesOf(match)).at(-1)).toMatchObject({ seat: 0, by: 'clock', move: { type: 'resign' } });
  });

  test('aborts the match if that seat has never moved', async () => {
    const match = await ada.start(timed('tic-tac-toe', 'forfeit'), grace);
    await ada.move(match.id, 'b2');
    expect(await after(TURN, match)).toMatchObject({
      status: 'aborted',
      result: null,
      awaiting: [],
      deadline: null,
    });
  });

  test.each(['rock-paper-scissors', 'pseudo-war'])(
    'aborts %s if both people are late at once',
    async (game) => {
      const match = await underWay(timed(game, 'forfeit', { options: { rounds: 3 } }));
      expect((await after(TURN, match)).status).toBe('aborted');
    },
  );

  test('spares the seat that has thrown', async () => {
    const match = await underWay(throwing('forfeit'));
    await ada.move(match.id, 'rock');
    expect((await after(TURN, match)).result).toMatchObject({ reason: 'timeout', winner: 0 });
  });

  test('gives the match to a bot, which is never late', async () => {
    const match = await ada.create(timed('pseudo-war', 'forfeit', { seats: [BOT, ME] }));
    await ada.move(match.id, 'c');
    expect((await after(TURN, match)).result).toMatchObject({ reason: 'timeout', winner: 0 });
  });

  test('takes one seat out of UNO, and the others play on', async () => {
    const match = await ada.start(timed('uno-express', 'forfeit', { seed: 'vector-16' }), grace, alan);
    let now = match;
    while (now.round === 1) {
      const player = [ada, grace, alan][now.awaiting[0]];
      ({ match: now } = await player.move(match.id, (await player.read(pathOf(match))).legalMoves[0]));
    }
    expect(await after(TURN, match)).toMatchObject({
      status: 'active',
      deadline: fromNow(TURN),
      view: { withdrawn: now.awaiting },
    });
  });
});

describe('a move that races its clock', () => {
  test('is accepted if it gets there first, even after the deadline', async () => {
    const match = await underWay(timed('tic-tac-toe', 'forfeit'));
    server.now += TURN;
    await ada.move(match.id, 'c3');
    expect(await after(0, match)).toMatchObject({ status: 'active', moveCount: 3 });
  });

  test('is not followed by a forfeit that the sweeper had already picked the match for', async () => {
    const match = await underWay(timed('tic-tac-toe', 'forfeit'));
    const { matchReader } = server.running.store;
    jest.spyOn(matchReader, 'due').mockImplementationOnce(async (...query) => {
      const ids = await matchReader.due(...query);
      await ada.move(match.id, 'c3');
      return ids;
    });
    expect(await after(TURN, match)).toMatchObject({ status: 'active', moveCount: 3 });
  });

  test.each([
    ['forfeit', 'match-not-active'],
    ['move', 'stale-turn'],
  ])('leads to exactly one outcome under %s', async (onTimeout, refusal) => {
    const matches = await Promise.all(upTo(12).map(() => underWay(timed('tic-tac-toe', onTimeout))));
    const moving = matches.map((match) => verdictOf(ada.post(pathOf(match, '/moves?turn=3'), 'c3')));
    await moving[0];
    await server.advance(TURN);
    for (const [index, verdict] of (await Promise.all(moving)).entries()) {
      expect([201, refusal]).toContain(verdict);
      const third = (await movesOf(matches[index])).filter(({ number, seat }) => number > 2 && seat === 0);
      expect(third).toMatchObject([{ by: verdict === 201 ? 'player' : 'clock' }]);
    }
  });
});

describe('whatever the clock', () => {
  test('a match left waiting for a day is aborted', async () => {
    const match = await ada.create({ game: 'tic-tac-toe', seats: [ME, OPEN] });
    expect((await after(DAY - 1, match)).status).toBe('waiting');
    expect((await after(1, match)).status).toBe('aborted');
  });

  test.each([undefined, { seconds: 10, onTimeout: 'warn' }])(
    'a turn left for 30 days is forfeited, with the clock %j',
    async (clock) => {
      const match = await underWay({ game: 'tic-tac-toe', clock });
      const untouched = await ada.create({ game: 'tic-tac-toe', clock });
      expect((await after(30 * DAY - 1, match)).status).toBe('active');
      expect((await after(1, match)).result).toMatchObject({ reason: 'timeout', winner: 1 });
      expect((await ada.read(pathOf(untouched))).status).toBe('aborted');
    },
  );
});

test('one sweep fires every clock that is due, however many', async () => {
  const request = timed('pseudo-war', 'forfeit', { tag: 'many' });
  for (let done = 0; done < 6; done++) await Promise.all(upTo(20).map(() => ada.create(request)));
  await server.advance(TURN);
  expect(await ada.readAll('/v1/matches?tag=many&status=aborted')).toHaveLength(120);
});
