import { answersText } from '../../../src/contract/openapi';
import * as ids from '../../../src/services/ids';
import { operations } from '../../support/conformance';
import { TestServer } from '../../support/server';
import { pathOf, UNO_SEED } from './requests';
import { redealt, replaceState } from './tampering';

// The server still picks the seed and keeps it secret, but the test knows what it deals.
jest.spyOn(ids, 'newSeed').mockReturnValue(UNO_SEED);

/** The requests to make of one operation of the spec. None of them can change the match. */
function probesOf({ method, path, operation }, match, isSeated) {
  const values = { id: match.id, game: match.game, name: 'Ada', number: 1 };
  const url = path.replace(/\{(\w+)\}/g, (_, name) => {
    if (!(name in values)) throw new Error(`This test needs a value for {${name}} of ${path}.`);
    return values[name];
  });
  const takes = (name) => operation.parameters?.some((parameter) => parameter.name === name);
  const asked = { seat: [0, 1], after: [0], move: [0, 1], turn: [0], player: ['Ada'], format: ['ndjson'] };
  const queries = Object.entries(asked).flatMap(([name, options]) =>
    takes(name) ? options.map((value) => `?${name}=${value}`) : [],
  );
  const urls = ['', ...queries].map((query) => url + query);
  if (method === 'get') return urls.map((url) => ({ method, url }));
  const wellFormed = urls.filter((url) => url.includes('turn=0') || (!isSeated && url.includes(match.id)));
  return [
    ...urls.map((url) => ({ method, url, body: 'no=sense' })),
    ...wellFormed.flatMap((url) => ['', 'r', 'N'].map((body) => ({ method, url, body }))),
  ];
}

async function answersTo(viewer, { method, url, body }, operation) {
  if (operation.responses[200]?.content['text/event-stream']) {
    const [, , , id, rest] = url.split('/');
    const stream = await viewer.events(id, rest.replace('events', ''));
    const first = stream.status === 200 ? await stream.next() : stream.status;
    stream.close();
    return [JSON.stringify(first)];
  }
  const types = answersText(operation) ? ['application/json', 'text/plain'] : ['*/*'];
  const responses = [];
  for (const type of types) responses.push(await viewer.request(method, url).accept(type).send(body));
  return responses.map(({ status, text, body }) => `${status} ${text ?? body}`);
}

/**
 * On a server of its own, has Ada do `act` in a match against Grace. Returns all that Grace, a stranger and a
 * guest can learn, by request, with the ids taken out.
 */
async function world(request, act) {
  const server = await new TestServer().start();
  try {
    const [ada, grace, alan] = [
      await server.signUp('Ada'),
      await server.signUp('Grace'),
      await server.signUp('Alan'),
    ];
    const match = await ada.start({ ...request, rated: false }, grace);
    const viewers = Object.entries({ grace, alan, guest: server.guest });
    const streams = await Promise.all(viewers.map(([, viewer]) => viewer.events(match.id)));
    for (const stream of streams) await stream.next();
    await act(ada, match, server);
    const { version, moveCount } = await ada.read(pathOf(match));

    const heard = {};
    const noIds = (text) =>
      [match, ada, grace, alan].reduce((rest, { id }) => rest.replaceAll(id, 'ID'), text);
    for (const [index, [name, viewer]] of viewers.entries()) {
      for (let seen = 0; seen < moveCount;) {
        const event = await streams[index].next();
        seen = event.update.match.moveCount;
        heard[`${name} live ${seen}`] = noIds(JSON.stringify(event));
      }
      for (const entry of operations) {
        for (const probe of probesOf(entry, match, viewer === grace)) {
          const answers = await answersTo(viewer, probe, entry.operation);
          heard[noIds(`${name} ${Object.values(probe).join(' ')}`)] = noIds(answers.join('\n'));
        }
      }
    }
    expect((await ada.read(pathOf(match))).version).toBe(version);
    return { heard, logs: server.logs.join(''), tokens: [ada, grace, alan].map(({ token }) => token) };
  } finally {
    await server.stop();
  }
}

/** Metrics hold timings, which differ from run to run. */
const steady = ({ heard }) =>
  Object.fromEntries(Object.entries(heard).filter(([request]) => !request.includes('/metrics')));

function expectNoSeedOrToken({ heard, logs, tokens }) {
  for (const secret of [UNO_SEED, ...tokens]) {
    expect(Object.keys(heard).filter((request) => heard[request].includes(secret))).toEqual([]);
    expect(logs).not.toContain(secret);
  }
}

test('nothing that others can fetch, hear or find in the log depends on a held throw', async () => {
  const throwing = (shape) => world({ game: 'rock-paper-scissors' }, (ada, { id }) => ada.move(id, shape));
  const [rock, paper] = [await throwing('rock'), await throwing('paper')];
  expect(paper.heard['grace get /v1/matches/ID/moves']).toContain('"move":null');
  expect(steady(paper)).toEqual(steady(rock));
  expect(paper.logs + paper.heard['guest get /metrics']).not.toMatch(/(?<!rock-)paper/);
  expectNoSeedOrToken(paper);
}, 180_000);

describe('in UNO, after Ada has drawn a card', () => {
  const drawing = (change) =>
    world({ game: 'uno-express' }, async (ada, { id }, server) => {
      await replaceState(server, id, change);
      await ada.move(id, 'N');
      await ada.move(id, 'E');
    });
  let dealt;
  beforeAll(async () => (dealt = await drawing((state) => state)), 180_000);

  test('others are told of no card but the top one and their own', () => {
    const cardsIn = (text) => [...new Set(text.match(/\b[RYGB][0-9SO]\b/g))];
    const hand = ['R6', 'Y9', 'G7', 'R1'];
    expect(cardsIn(dealt.heard['grace get /v1/matches/ID'])).toEqual(expect.arrayContaining(hand));
    for (const [request, answer] of Object.entries(dealt.heard)) {
      // The rules and the notation give examples of cards.
      if (request.includes('get /v1/games')) continue;
      const told = cardsIn(answer.replaceAll('(R3, GS, BO)', ''));
      const known = request.startsWith('grace') ? ['R4', ...hand] : ['R4'];
      expect([request, told.filter((card) => !known.includes(card))]).toEqual([request, []]);
    }
    expect(cardsIn(dealt.logs)).toEqual([]);
    expectNoSeedOrToken(dealt);
  });

  test('nothing that they can fetch or hear depends on her hand or on the draw pile', async () => {
    // The new hand must have nothing to play either, or she could not draw.
    const other = await drawing((state) => {
      const isDead = (card) => /^[YGB][^4]$/.test(card);
      const drawPile = state.drawPile.toSorted((a, b) => isDead(a) - isDead(b));
      return redealt({ ...state, drawPile }, 0);
    });
    expect(steady(other)).toEqual(steady(dealt));
  }, 180_000);
});

test('a secret is known to its own seat, and to everyone once the match has ended', async () => {
  const server = await new TestServer().start();
  try {
    const [ada, grace] = [await server.signUp(), await server.signUp()];
    for (const [game, move] of [
      ['rock-paper-scissors', 'paper'],
      ['uno-express', 'N'],
    ]) {
      const match = await ada.start({ game }, grace);
      const { moves } = await ada.move(match.id, move);
      expect(await grace.readAll(pathOf(match, '/moves'))).not.toEqual(moves);
      await grace.resign(match.id);
      expect((await server.guest.readAll(pathOf(match, '/moves'))).slice(0, 1)).toEqual(moves);
    }
  } finally {
    await server.stop();
  }
});
