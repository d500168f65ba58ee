import { useServer } from '../../support/server';
import { BOT, CUSTOM_TEAM, ME, OPEN, pathOf, verdictOf } from './requests';

const server = useServer();
let ada, grace, alan;
beforeAll(
  async () =>
    ([ada, grace, alan] = await Promise.all(['Ada', 'Grace', 'Alan'].map((name) => server.signUp(name)))),
);

const asking = (player, match) => player.post(pathOf(match, '/rematch'));
const rematchOf = async (match) => (await asking(ada, await ada.resign(match.id)).expect(201)).body;

test('the first to ask makes it on the same terms, and the other joins by asking', async () => {
  const terms = {
    game: 'tic-tac-toe',
    options: { level: 'advanced' },
    clock: { seconds: 30, onTimeout: 'move' },
    tag: 'cup',
    listed: false,
  };
  const old = await ada.create({ ...terms, seats: [{ ...ME, label: 'Countess' }, OPEN] });
  await grace.join(old.id, { setup: { symbol: '✓' }, entropy: 'once' });
  await ada.resign(old.id);

  const { body: offer, headers } = await asking(ada, old).expect(201);
  expect(headers.location).toBe(pathOf(offer));
  expect(offer).toMatchObject({ ...terms, status: 'waiting', rated: true, you: 1 });
  expect(offer.seats).toMatchObject([
    { player: 'Grace', status: 'invited', setup: { symbol: '✓' } },
    { player: 'Ada', status: 'seated', label: 'Countess', setup: null },
  ]);
  expect(offer.fairness.commitment).not.toBe(old.fairness.commitment);
  expect(await server.guest.read(pathOf(old))).toMatchObject({ rematchId: offer.id, result: { winner: 1 } });

  expect((await asking(ada, old).expect(200)).body).toEqual(offer);
  expect((await asking(grace, old).expect(200)).body).toMatchObject({
    id: offer.id,
    status: 'active',
    you: 0,
    fairness: { entropy: [null, null] },
  });
});

test('three people rotate by one, and may accept by joining', async () => {
  const old = await ada.start({ game: 'uno-express' }, grace, alan);
  await grace.resign(old.id);
  const { id, seats } = await rematchOf(old);
  expect(seats.map(({ player }) => player)).toEqual(['Grace', 'Alan', 'Ada']);
  expect((await asking(grace, old).expect(200)).body.status).toBe('waiting');
  expect((await alan.join(id)).status).toBe('active');
});

test('with a bot the seats stay, and it starts at once', async () => {
  const rematch = await rematchOf(await ada.create({ game: 'tic-tac-toe', seats: [BOT, ME] }));
  expect(rematch).toMatchObject({ status: 'active', you: 1, moveCount: 1, rated: true });
});

test('numbered labels go round with the people that they tell apart', async () => {
  const { seats } = await rematchOf(await ada.create({ game: 'tic-tac-toe', seats: [ME, ME] }));
  expect(seats.map(({ label }) => label)).toEqual(['Ada 2', 'Ada 1']);
});

test('a chosen seed is not used again, and the rematch stays unrated', async () => {
  const rematch = await rematchOf(await ada.create({ game: 'tic-tac-toe', seed: 'again' }));
  expect(rematch).toMatchObject({ rated: false, fairness: { seed: null } });
});

test('custom heroes come back at full health', async () => {
  const old = await ada.create({
    game: 'battle-arena',
    seed: 'ox',
    seats: [{ ...ME, setup: CUSTOM_TEAM }, BOT],
  });
  await ada.move(old.id, 'c');
  expect((await rematchOf(old)).view).toEqual(old.view);
});

test('only a player of a finished match may ask', async () => {
  const match = await ada.start({ game: 'tic-tac-toe' }, grace);
  expect(await verdictOf(asking(ada, match))).toBe('match-not-ended');
  await rematchOf(match);
  expect(await verdictOf(asking(alan, match))).toBe('forbidden');

  const aborted = await ada.resign((await ada.create({ game: 'tic-tac-toe', seats: [ME, OPEN] })).id);
  expect(await verdictOf(asking(ada, aborted))).toBe('match-not-ended');
});

test('a rematch that was declined stays declined', async () => {
  const old = await ada.start({ game: 'tic-tac-toe' }, grace);
  const { id } = await rematchOf(old);
  await grace.resign(id);
  expect((await asking(grace, old).expect(200)).body).toMatchObject({ id, status: 'aborted' });
});
