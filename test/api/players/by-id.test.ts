import { Client } from '../../support/client';
import { useServer } from '../../support/server';
import { idsOf, ME, signUps, verdictOf } from '../matches/requests';

const server = useServer({ OPERATOR_KEY: 'the-key' });
const operator = new Client(server, { token: 'the-key' });
const game = 'tic-tac-toe';
const byId = ({ id }) => `id:${id}`;
const pathTo = (player) => `/v1/players/${byId(player)}`;

test('an act by id reaches the same player after their name has passed to another', async () => {
  const [seven, eight] = [await server.signUp('Pupil 7'), await server.signUp('Pupil 8')];
  await operator.patch(pathTo(seven), { name: 'Sam A' }).expect(200);
  await operator.patch(pathTo(eight), { name: 'Pupil 7' }).expect(200);
  expect((await operator.post(`${pathTo(seven)}/token`).expect(201)).body.name).toBe('Sam A');
  await operator.request('delete', pathTo(seven)).expect(204);
  expect((await eight.read('/v1/players/me')).name).toBe('Pupil 7');
  expect((await operator.get(pathTo(seven)).expect(404)).body.detail).toContain('No player has the id');
});

test('an id stands for a player in every query and body that takes a name', async () => {
  const [ada, grace] = await signUps(server, 2);
  const { id } = await ada.create({ game, seats: [ME, { player: byId(grace) }] });
  await grace.join(id);
  await grace.resign(id);
  expect(idsOf(await ada.readAll(`/v1/matches?player=${byId(grace)}`))).toEqual([id]);
  expect(await ada.readAll(`/v1/results?player=${byId(ada)}&opponent=${byId(grace)}`)).toHaveLength(1);

  const terms = { name: 'Cup', game, format: 'swiss', players: [byId(grace), 'id:bot:expert'] };
  const { body: cup } = await ada.post('/v1/tournaments', terms).expect(201);
  await grace.post(`/v1/tournaments/${cup.id}/join`).expect(200);
  const found = () => ada.readAll(`/v1/tournaments?organiser=${byId(ada)}&player=${byId(grace)}`);
  expect(idsOf(await found())).toEqual([cup.id]);
  const { body } = await ada.post(`/v1/tournaments/${cup.id}/withdraw`, { player: byId(grace) }).expect(200);
  expect(body.entrants.map(({ player }) => player)).toEqual(['bot:expert']);
});

test('an id is found in any letter case, and a wrong one finds nobody', async () => {
  const ada = await server.signUp();
  expect((await ada.read(`/v1/players/${byId(ada).toUpperCase()}`)).name).toBe(ada.name);
  for (const wrong of ['id:', 'id:%00', 'id:me', `id:${ada.name}`, ada.id])
    expect([wrong, await verdictOf(ada.get(`/v1/players/${wrong}`))]).toEqual([wrong, 'not-found']);
});

test('no name begins with id:, or looks as if it did', async () => {
  for (const name of ['id:7', 'id\u02D07', 'ID\uA4FD7'])
    expect([name, await verdictOf(server.guest.post('/v1/players', { name }))]).toEqual([
      name,
      'invalid-request',
    ]);
  await server.signUp('Ida');
});
