import { expectExactly, expectWhole } from '../process/audit';
import { metric, useStage } from '../process/stage';
import { nextVersion } from '../process/timed-match';
import { Client, eventually } from '../support/client';
import { runParlor } from '../support/process';
import { startPair } from './pair';

const stage = useStage(afterAll);
const GAME = { game: 'tic-tac-toe' };
let database, one, two, ada, grace;

beforeAll(async () => {
  ({ database, one, two } = await startPair(stage));
  [ada, grace] = [await one.signUp(), await two.signUp()];
});
afterEach(() => expect(one.output.stdout + two.output.stdout).not.toContain('"level":"error"'));

const nodeFor = (index) => (index % 2 ? two : one);
const times = (count, work) => Promise.all(Array.from({ length: count }, (_, index) => work(index)));
const crowd = (count) => times(count, (index) => nodeFor(index).signUp());
const statusesOf = (responses) => responses.map(({ status }) => status).sort();
const holding = (node, count) =>
  eventually(async () => (await metric(node, 'parlor_open_streams')) === count);

test('the same players finishing many matches on both nodes get exact ratings', async () => {
  const traffic = await stage.traffic(one, two);
  await traffic.advance(600);
  await expectExactly(traffic, two);
  expect(traffic.unavailable).toBe(0);
});

test('each node reads what the other has just acknowledged', async () => {
  const { id } = await ada.start(GAME, grace);
  for (const [index, square] of ['a1', 'a2', 'b1', 'b2', 'c1'].entries()) {
    const player = index % 2 ? grace : ada;
    const { match } = await player.move(id, square);
    expect(await player.on(nodeFor(index + 1)).read(`/v1/matches/${id}`)).toEqual(match);
  }
});

test('twenty joins for one seat seat one player', async () => {
  const { id } = await ada.create({ ...GAME, seats: [{ player: 'me' }, {}] });
  const joins = await Promise.all((await crowd(20)).map((player) => player.post(`/v1/matches/${id}/join`)));
  expect(statusesOf(joins)).toEqual([200, ...Array(19).fill(409)]);
});

test('nine moves on one turn store one', async () => {
  const { id } = await ada.start(GAME, grace);
  const moves = await times(9, (index) =>
    ada.on(nodeFor(index)).post(`/v1/matches/${id}/moves`, `${'abc'[index % 3]}${1 + Math.floor(index / 3)}`),
  );
  expect(statusesOf(moves)).toEqual([201, ...Array(8).fill(409)]);
  expect(await ada.readAll(`/v1/matches/${id}/moves`)).toHaveLength(1);
});

test('two throws sent to different nodes at the same moment both count', async () => {
  const { id } = await ada.start({ game: 'rock-paper-scissors', options: { rounds: 10 } }, grace);
  for (let turn = 1; turn <= 10; turn++)
    await Promise.all([ada.move(id, 'paper', `?turn=${turn}`), grace.move(id, 'rock', `?turn=${turn}`)]);
  const { seats } = await grace.read(`/v1/matches/${id}/result`);
  expect(seats.map(({ score }) => score)).toEqual([10, 0]);
});

test('a name that is asked for on both nodes goes to one', async () => {
  const signUps = await times(6, (index) => nodeFor(index).guest.post('/v1/players', { name: 'Hedy' }));
  expect(statusesOf(signUps)).toEqual([201, ...Array(5).fill(409)]);
});

test('twenty matchmaking calls make ten matches', async () => {
  const players = await crowd(20);
  const calls = await Promise.all(
    players.map((player) => player.post('/v1/matchmaking', { ...GAME, tag: 'club' })),
  );
  expect(statusesOf(calls)).toEqual([...Array(10).fill(200), ...Array(10).fill(201)]);
  const matches = await ada.readAll('/v1/matches?tag=club');
  expect(matches.flatMap(({ seats }) => seats.map(({ playerId }) => playerId)).sort()).toEqual(
    players.map(({ id }) => id).sort(),
  );
});

test('two rematch calls make one match', async () => {
  await times(5, async () => {
    const { id } = await ada.start(GAME, grace);
    await ada.resign(id);
    const calls = await Promise.all([ada, grace].map((player) => player.post(`/v1/matches/${id}/rematch`)));
    expect(statusesOf(calls)).toEqual([200, 201]);
    expect(calls[0].body.id).toBe(calls[1].body.id);
    expect((await ada.read(`/v1/matches/${calls[0].body.id}`)).status).toBe('active');
  });
});

test('a request that is repeated on both nodes at once takes effect once', async () => {
  const repeated = async (path, body) => {
    const calls = await times(6, (index) =>
      ada.on(nodeFor(index)).post(path, body).set('Idempotency-Key', path).expect(201),
    );
    for (const call of calls) expect(call.body).toEqual(calls[0].body);
    return calls[0].body;
  };
  const { id } = await repeated('/v1/matches', { game: 'pseudo-war', tag: 'once' });
  await repeated(`/v1/matches/${id}/moves`, 'c');
  expect(await ada.readAll('/v1/matches?tag=once')).toMatchObject([{ id, moveCount: 1 }]);
});

test('a stream hears the moves made on either node, each once and in order', async () => {
  const { id } = await ada.start({ game: 'pseudo-war', options: { rounds: 30 } }, grace);
  const stream = await grace.events(id, '?after=0');
  await times(30, (index) => ada.on(nodeFor(index)).move(id, 'c'));
  const numbers = [];
  while (numbers.at(-1) !== 30)
    numbers.push(...(await stream.next()).update.moves.map(({ number }) => number));
  stream.close();
  expect(numbers).toEqual(Array.from({ length: 30 }, (_, index) => index + 1));
});

test('a wait for a change of my turns hears that one has ended on the other node', async () => {
  const waiter = await two.signUp();
  const match = await waiter.start(GAME, ada);
  const { digest } = await waiter.read('/v1/players/me/turns?afterDigest=first');
  await holding(two, 0);
  const wait = waiter.read(`/v1/players/me/turns?afterDigest=${digest}&wait=50`);
  await holding(two, 1);
  await ada.resign(match.id);
  expect((await wait).items).toEqual([]);
});

test('waits hear a move made on the other node', async () => {
  const waiter = await two.signUp();
  const match = await ada.start(GAME, waiter);
  await holding(two, 0);
  const waits = Promise.all([nextVersion(waiter, match), waiter.read('/v1/players/me/turns?wait=50')]);
  await holding(two, 2);
  await ada.move(match.id, 'b2');
  expect(await waits).toMatchObject([{ moveCount: 1 }, { items: [{ id: match.id }] }]);
});

test.each([
  [
    'on the other node',
    async (player) => (await player.on(one).post('/v1/players/me/token').expect(201)).body.token,
  ],
  [
    'by parlor token',
    async ({ name }) =>
      (await runParlor(['token', name], { env: { DATABASE_URL: database.url } })).stdout.trim(),
  ],
])('a token that is replaced %s ends, and so do its streams', async (_, replace) => {
  const player = await two.signUp();
  const stream = await player.events((await player.create(GAME)).id);
  await stream.next();
  const token = await replace(player);
  expect(await stream.next()).toBeNull();
  await player.get('/v1/players/me').expect(401);
  expect((await new Client(two, { token }).read('/v1/players/me')).id).toBe(player.id);
});

test('clocks that both nodes watch fire once', async () => {
  const terms = { game: 'pseudo-war', options: { rounds: 2 }, clock: { seconds: 1, onTimeout: 'move' } };
  await times(10, async () => {
    let match = await ada.start(terms, grace);
    while (match.status === 'active') match = await nextVersion(grace, match);
    const moves = await ada.readAll(`/v1/matches/${match.id}/moves`);
    expect(moves.map(({ by }) => by)).toEqual(['clock', 'clock']);
    expect(Date.parse(moves[1].at) - Date.parse(moves[0].at)).toBeGreaterThanOrEqual(1000);
  });
  await expectWhole(one);
});
