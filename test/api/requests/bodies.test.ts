import { once } from 'node:events';
import { request as open } from 'node:http';
import { json } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { games } from '../../../src/games';
import { expectToFit } from '../../support/conformance';
import { useServer } from '../../support/server';

const LIMIT = 128 * 1024;
const EVERY_GAME = new RegExp([...new Set(games.map(({ id }) => id))].join('(, | or )'));
const server = useServer();
let ada;
beforeAll(async () => void (ada = await server.signUp('Ada')));

const post = (body, type = 'application/octet-stream') =>
  ada
    .request('post', '/v1/matches')
    .type(type)
    .serialize((bytes) => bytes)
    .send(Buffer.from(body));
const errorsOf = async (body) => (await post(body).expect(400)).body.errors;

const REQUEST = { game: 'pseudo-war', seats: [{ player: 'me', label: 'Zoë 李 😀' }, {}] };
const TEXT = JSON.stringify(REQUEST, null, 2);
const utf16 = (text) => Buffer.from(text, 'utf16le');

describe('JSON', () => {
  test.each([
    'application/x-www-form-urlencoded',
    'text/plain; charset=iso-8859-1',
    'multipart/form-data',
    'application/json; charset=nonsense',
  ])('is JSON though labelled %s', async (type) => {
    expect((await post(TEXT, type).expect(201)).body.seats[0].label).toBe('Zoë 李 😀');
  });

  test.each([
    ['a byte order mark', `\uFEFF${TEXT}`],
    ['CRLF and blank lines', `\r\n${TEXT.replaceAll('\n', '\r\n')}\r\n`],
    ['UTF-16LE', utf16(`\uFEFF${TEXT}`)],
    ['UTF-16BE', utf16(`\uFEFF${TEXT}`).swap16()],
    ['unmarked UTF-16LE', utf16(TEXT)],
    ['unmarked UTF-16BE', utf16(TEXT).swap16()],
  ])('may come with %s', async (_, body) => {
    expect((await post(body).expect(201)).body.seats[0].label).toBe('Zoë 李 😀');
  });

  test.each([
    ['cut short', TEXT.slice(0, -5), /valid JSON/],
    ['followed by more', `${TEXT}${TEXT}`, /valid JSON/],
    ['stripped of its quotes by a shell', '{game:pseudo-war}', /valid JSON/],
    ['left in its quotes by a shell', `'${TEXT}'`, /starts with \{/],
    ['a list', `[${TEXT}]`, /JSON object/],
    ['null', 'null', /JSON object/],
    ['in Latin-1', Buffer.from('{"tag":"é"}', 'latin1'), /UTF-8/],
    ['nested 20,000 deep', `${'{"a":'.repeat(20_000)}1${'}'.repeat(20_000)}`, /nested/],
    ['nested 60,000 lists deep', `{"a":${'['.repeat(60_000)}${']'.repeat(60_000)}}`, /nested/],
  ])('that is %s is refused with the cause', async (_, body, cause) => {
    expect(await errorsOf(body)).toEqual([{ field: 'body', message: expect.stringMatching(cause) }]);
  });

  test.each([
    [{ game: undefined }, 'game', EVERY_GAME],
    [{ game: 'chess' }, 'game', EVERY_GAME],
    [{ rounds: 3 }, 'rounds', /not known; use game, options/],
    [{ options: { level: 'basic' } }, 'options.level', /not known; use rounds/],
    [{ options: { rounds: '3' } }, 'options.rounds', /integer from 1 to 1000/],
    [{ options: { rounds: 2.5 } }, 'options.rounds', /integer from 1 to 1000/],
    [{ options: 3 }, 'options', /an object/],
    [{ game: null }, 'game', EVERY_GAME],
    [{ colour: null }, 'colour', /not known/],
    [{ clock: { seconds: null, onTimeout: 'warn' } }, 'clock.seconds', /required, and must be an integer/],
    [{ clock: { seconds: 5, onTimeout: 'warn', grace: 1 } }, 'clock.grace', /not known/],
    [{ seats: [{}, null] }, 'seats[1]', /an object/],
    [{ tag: null, rated: 0 }, 'rated', /true or false/],
    [{ rated: 'false' }, 'rated', /true or false/],
    [{ tag: 7 }, 'tag', /1 to 64 of the characters/],
    [{ seats: {} }, 'seats', /a list/],
    [{ seats: Array(5000).fill({}) }, 'seats', /items/],
    [{ seats: [{}, { label: 'a\tb' }] }, 'seats[1].label', /no control characters/],
    [{ seats: [{}, { label: '\uD83D' }] }, 'seats[1].label', /Unicode text/],
    [{ clock: { seconds: 5 } }, 'clock.onTimeout', /required, and must be warn, move or forfeit/],
    [{ ['__proto__']: { rated: false } }, '__proto__', /not known/],
  ])('is never coerced or ignored, and the error names the field (%#)', async (fields, field, accepts) => {
    expect(await errorsOf(JSON.stringify({ game: 'pseudo-war', ...fields }))).toEqual([
      { field, message: expect.stringMatching(accepts) },
    ]);
  });

  test('with several faults is told of each', async () => {
    const errors = await errorsOf('{"game":"pseudo-war","rated":1,"listed":0}');
    expect(errors.map(({ field }) => field)).toEqual(['rated', 'listed']);
  });

  test('is refused by a route that takes no fields', async () => {
    const { body } = await ada.post('/v1/players/me/token', { name: 'Eve' }).expect(400);
    expect(body.errors[0].field).toBe('name');
  });

  test('is refused on a GET, whose filters belong in the query', async () => {
    const { body } = await ada.get('/v1/results').send({ player: 'Ada' }).expect(400);
    expect(body.errors).toEqual([{ field: 'body', message: expect.stringContaining('query') }]);
    await ada.get('/v1/results').send({}).expect(200);
  });

  test("that is broken is still forbidden first in another's match, with an Idempotency-Key too", async () => {
    const { id } = await ada.create({ game: 'tic-tac-toe' });
    const eve = await server.signUp();
    await eve.post(`/v1/matches/${id}/moves`, '{"type":').set('Idempotency-Key', 'k').expect(403);
  });
});

describe('null for an optional field', () => {
  test('is the same as leaving it out, at any depth, and the spec says so', async () => {
    const seats = [{ player: 'me', label: null, setup: null }, { player: null }];
    const request = {
      game: 'pseudo-war',
      seats,
      options: null,
      clock: null,
      seed: null,
      rated: null,
      tag: null,
    };
    expectToFit('MatchRequest', request);
    const usual = await ada.create({ game: 'pseudo-war', seats: [{ player: 'me' }, {}] });
    const { options, clock, rated, tag } = usual;
    for (const given of [request, { ...request, options: { rounds: null } }])
      expect(await ada.create(given)).toMatchObject({ options, clock, rated, tag, seats: usual.seats });
  });

  describe.each([...new Set(games.map(({ id }) => id))])('lets the terms of %s be sent back', (game) => {
    const termsOf = ({ options, clock, tag, listed, fairness, seats }) => ({
      ...{ game, options, clock, tag, listed, seed: fairness.seed },
      seats: seats.map(({ player, label, setup }) => ({ player, label, setup })),
    });

    test.each([
      ['waiting', { seats: [{ player: 'me' }, {}] }],
      ['started', { clock: { seconds: 60, onTimeout: 'warn' }, tag: 'club' }],
    ])('from a match that is %s', async (_, terms) => {
      const first = termsOf(await ada.create({ game, ...terms }));
      expect(termsOf(await ada.create(first))).toEqual(first);
    });
  });

  test("works where only the match's game knows the field: in a join, and in a move", async () => {
    const { id } = await ada.create({ game: 'pseudo-war', options: { rounds: 5 }, seats: [{}, {}] });
    await ada.post(`/v1/matches/${id}/join`, { options: { rounds: null }, setup: null }).expect(200);
    const uno = await ada.create({ game: 'uno-express', seed: 'one' });
    const plain = uno.legalMoves.find(({ card, color }) => card && !color);
    expect((await ada.move(uno.id, { ...plain, color: null })).moves[0].move).toEqual(plain);
  });
});

describe('a move as a JSON string', () => {
  const movesPath = async () => `/v1/matches/${(await ada.create({ game: 'tic-tac-toe' })).id}/moves`;

  test.each(['"b2"', ' " B2 "\r\n', '"\\u0062\\u0032"'])('%j is notation', async (text) => {
    const { body } = await ada.post(await movesPath(), text).expect(201);
    expect(body.moves[0].move).toEqual({ type: 'place', row: 1, column: 1 });
  });

  test('is the same request as the bare notation', async () => {
    const path = await movesPath();
    const { body } = await ada.post(path, 'b2').set('Idempotency-Key', 'same').expect(201);
    await ada.post(path, '"b2"').set('Idempotency-Key', 'same').expect(201, body);
  });

  test.each([
    ['"b2', /valid JSON/],
    ['"rock"', /must be a move of/],
    ['"resign"', /to resign, POST/],
  ])('%s is refused with the cause', async (text, cause) => {
    expect((await ada.post(await movesPath(), text).expect(400)).body.detail).toMatch(cause);
  });
});

describe('a blank', () => {
  test('filter is left out, as a default is, unless it is not known', async () => {
    await ada.create({ game: 'pseudo-war' });
    expect(await ada.read('/v1/matches?game=&joinable=&limit=50&cursor=first')).toEqual(
      await ada.read('/v1/matches'),
    );
    await ada.get('/v1/matches?colour=').expect(400);
  });

  test('Idempotency-Key is none', async () => {
    const create = async () => (await post(TEXT).set('Idempotency-Key', '').expect(201)).body.id;
    expect(await create()).not.toBe(await create());
  });
});

describe('form pairs', () => {
  test.each(['seats.1=', 'seats.1.player=', 'seats[1]=', 'seats[1][player]=', 'seats.1=&seats.1.player='])(
    'leave a seat open with %s',
    async (pairs) => {
      const { body } = await post(`game=tic-tac-toe&seats.0.player=me&${pairs}`).expect(201);
      expect(body.seats.map(({ status }) => status)).toEqual(['seated', 'open']);
    },
  );

  test('may say more about an open seat', async () => {
    const { body } = await post('game=tic-tac-toe&seats.0=&seats.0.label=Guest&seats.1.player=me').expect(
      201,
    );
    expect(body.seats[0]).toMatchObject({ status: 'open', label: 'Guest' });
  });

  test('are typed by the spec', async () => {
    const form = 'game=pseudo-war&options.rounds=5&rated=false&tag=007&clock.seconds=9&clock.onTimeout=warn';
    expect((await post(`${form}\r\n`).expect(201)).body).toMatchObject({
      options: { rounds: 5 },
      rated: false,
      tag: '007',
      clock: { seconds: 9, onTimeout: 'warn' },
    });
  });

  test.each([
    ['Zo%C3%AB+B', 'Zoë B'],
    ['Zoë B', 'Zoë B'],
    ['100%', '100%'],
    ['true', 'true'],
  ])('reach into lists, and read %s as %s', async (given, label) => {
    const form = `game=pseudo-war&seats.0.player=me&seats[0].label=${given}&seats[1][player]=bot:random`;
    const { seats } = (await post(form).expect(201)).body;
    expect(seats).toMatchObject([{ label }, { player: 'bot:random' }]);
  });

  test('that skip an item of a list are told which', async () => {
    expect(await errorsOf('game=pseudo-war&seats.1.player=bot:expert')).toEqual([
      { field: 'seats', message: expect.stringContaining('seats.0 is missing') },
    ]);
  });

  test('make a list of a repeated name', async () => {
    const form = 'game=pseudo-war&matches=2&bots=bot:random&bots=bot:expert';
    expect((await ada.post('/v1/simulations', form).expect(200)).body.wins).toHaveLength(2);
  });

  test('are typed by the game of the match that is joined', async () => {
    const { id } = await ada.create({ game: 'pseudo-war', options: { rounds: 5 }, seats: [{}, {}] });
    await ada.post(`/v1/matches/${id}/join`, 'options.rounds=6').expect(409);
    await ada.post(`/v1/matches/${id}/join`, 'options.rounds=5').expect(200);
  });

  test.each([
    ['options.rounds=five', 'options.rounds'],
    ['options.rounds=', 'options.rounds'],
    ['seats.0=me&seats.1=', 'seats[0]'],
    ['seats.0=me&seats.0=', 'seats.0'],
    ['rated=1', 'rated'],
    ['colour=red', 'colour'],
    ['tag=a&tag=b', 'tag'],
    ['options=1&options.rounds=2', 'options.rounds'],
    ['seats.999999999.player=me', 'seats'],
    ['__proto__.rated=false', '__proto__'],
    ['seats.0.player=me&seats.0.label=Zo%EB&seats.1.player=me', 'body'],
  ])('such as %s are refused, naming %s', async (pairs, field) => {
    expect((await errorsOf(`game=pseudo-war&${pairs}`)).map((error) => error.field)).toEqual([field]);
  });
});

test('a multipart form is told what to send instead', async () => {
  const { body } = await ada.request('post', '/v1/matches').field('game', 'pseudo-war').expect(400);
  expect(body.errors).toEqual([{ field: 'body', message: expect.stringContaining('not multipart') }]);
});

describe('size', () => {
  const padded = (size) => '{"game":"pseudo-war"}'.padEnd(size);

  test('128 KiB is taken, and one byte more is not', async () => {
    await post(padded(LIMIT)).expect(201);
    expect((await post(padded(LIMIT + 1)).expect(413)).body.detail).toContain('128 KiB');
  });

  test.each([
    ['declared', { 'Content-Length': 1e9 }, '{'],
    ['undeclared', { 'Transfer-Encoding': 'chunked' }, padded(LIMIT + 1)],
  ])('an oversized body of %s length is refused before it has ended', async (_, headers, start) => {
    const request = open(`${server.url}/v1/players`, { method: 'POST', headers, agent: false });
    request.on('error', () => {}).write(start);
    const [response] = await once(request, 'response');
    expect(await json(response)).toMatchObject({ status: 413, code: 'too-large' });
    request.destroy();
  });

  test('a compressed body is refused, not unpacked', async () => {
    const { body } = await post(gzipSync(TEXT)).set('Content-Encoding', 'gzip').expect(400);
    expect(body.errors[0].field).toBe('Content-Encoding');
  });
});

test('a refused request changes nothing', async () => {
  const before = await ada.readAll('/v1/matches');
  await post('{"game":"pseudo-war","extra":1}').expect(400);
  await ada.post('/v1/matches?extra=1', { game: 'pseudo-war' }).expect(400);
  expect(await ada.readAll('/v1/matches')).toEqual(before);
});
