import { randomUUID } from 'node:crypto';
import { games } from '../../../src/games';
import { Client, playOut } from '../../support/client';
import { expectVerified } from '../../support/proof';
import { useServer } from '../../support/server';
import { tablesWith } from '../../support/tables';
import { countUp } from '../games/count-up';
import { BOT, ME, OPEN, pathOf, signUps, verdictOf } from '../matches/requests';

const namesInState = countUp({
  id: 'named',
  start: ({ options, labels }) => ({ count: 0, goal: options.goal, seat: 0, labels }),
  view: ({ count, labels }) => ({ count, labels }),
  schemas: {
    ...countUp().schemas,
    view: { type: 'object', properties: { count: { type: 'integer' }, labels: { type: 'array' } } },
  },
});
const server = useServer({ OPERATOR_KEY: 'the-key' }, [namesInState]);
const TIC_TAC_TOE = { game: 'tic-tac-toe' };
const rename = (player, name) => player.patch('/v1/players/me', { name });
function keyed(player, path, body) {
  const key = randomUUID();
  return () => player.post(path, body).set('Idempotency-Key', key);
}
const textsOf = async (id) =>
  (await server.guest.readAll(pathOf({ id }, '/moves'))).flatMap(({ events }) =>
    events.map(({ text }) => text),
  );

/** Matches at every stage, and the requests whose answers are kept. `labels` is put before each one that the player chooses. */
async function history(player, rival, labels) {
  const ids = [];
  for (const { id: game } of [...games, namesInState])
    ids.push((await playOut((await player.start({ game }, rival)).id, player, rival)).id);
  const twice = await player.resign((await player.create({ ...TIC_TAC_TOE, seats: [ME, ME] })).id);
  const again = await player.post(pathOf(twice, '/rematch'));
  const [playing, named] = [
    await player.start({ game: 'uno-express' }, rival),
    await rival.start({ game: 'named' }, player),
  ];
  const left = await rival.create({ game: 'uno-express', seats: [ME, OPEN, OPEN] });
  const labelled = await rival.create({ ...TIC_TAC_TOE, seats: [ME, OPEN] });
  const repeats = [
    keyed(player, pathOf(playing, '/moves'), playing.legalMoves[0]),
    keyed(rival, pathOf(named, '/moves'), '1'),
    keyed(player, pathOf(left, '/join'), { label: `${labels} one` }),
    keyed(player, pathOf(labelled, '/join'), { label: `${labels} two` }),
    keyed(rival, pathOf(labelled, '/resign')),
    keyed(rival, '/v1/matches', { ...TIC_TAC_TOE, seats: [ME, { player: player.name }] }),
    keyed(player, '/v1/matches', { game: 'pseudo-war', seats: [{ ...BOT, label: `${labels} three` }, BOT] }),
  ];
  for (const repeat of repeats) ids.push(await repeat().then(({ body }) => body.id ?? body.match.id));
  await player.resign(left.id);
  ids.push(twice.id, again.body.id, (await rival.post(pathOf(labelled, '/rematch'))).body.id);
  return { ids, repeats };
}

async function allThatIsShown(viewer, ids) {
  const paths = [
    ...ids.flatMap((id) =>
      ['', '/moves', '/rounds', '/result', '/transcript', '/replay'].map((rest) => pathOf({ id }, rest)),
    ),
    ...[
      '/v1/matches',
      '/v1/results',
      '/v1/results/export',
      '/v1/stats',
      '/v1/players',
      '/v1/leaderboards/tic-tac-toe',
    ],
  ];
  const answers = [];
  for (const path of paths) answers.push((await viewer.get(path)).text);
  return answers.join('\n');
}

test('after a rename, the old name is in no answer and no table, and all else is as it was', async () => {
  const [rude, rival] = [await server.signUp('Rudename'), await server.signUp('Rival')];
  const { ids, repeats } = await history(rude, rival, 'Chosen');
  const repeated = async () =>
    (await Promise.all(repeats.map((repeat) => repeat()))).map(({ text }) => text).join('\n');
  const shown = async () =>
    `${await allThatIsShown(rival, ids)}${await repeated()}`.replace(/"version":\d+/g, '');
  const [before, profile] = [await shown(), await rude.read('/v1/players/me')];

  // It sorts where the old one did.
  expect((await rename(rude, 'Rosemary').expect(200)).body).toEqual({ ...profile, name: 'Rosemary' });
  expect(await shown()).toBe(before.replaceAll('Rudename', 'Rosemary'));
  expect(await tablesWith(server.database, 'Rudename')).toEqual([]);
  for (const { matchId } of await rival.readAll('/v1/results?player=rosemary'))
    await expectVerified(server, matchId);
  expect(await rival.readAll('/v1/results?label=Rosemary')).toHaveLength(games.length + 1);
  await server.signUp('Rudename');
});

test('after an erasure, the name and the labels are in no answer and no table, and opponents keep what they won', async () => {
  const [gone, rival] = [await server.signUp('Goner'), await server.signUp('Stayer')];
  const { ids } = await history(gone, rival, 'Private');
  const won = await rival.readAll('/v1/results?player=me');
  await gone.request('delete', '/v1/players/me').expect(204);

  expect(await allThatIsShown(rival, ids)).not.toMatch(/Goner|Private/);
  expect([await tablesWith(server.database, 'Goner'), await tablesWith(server.database, 'Private')]).toEqual([
    [],
    [],
  ]);
  const kept = await rival.readAll('/v1/results?player=me');
  const figuresOf = ({ matchId, seats }) => [matchId, seats.map(({ outcome, rating }) => [outcome, rating])];
  expect(kept.slice(2).map(figuresOf)).toEqual(won.map(figuresOf));
  expect(kept.slice(0, 2).map(({ reason }) => reason)).toEqual(['resignation', 'resignation']);
  expect(kept[0].seats.find(({ playerId }) => playerId === gone.id).player).toMatch(/^anonymous:/);
  for (const { matchId } of kept) await expectVerified(server, matchId);

  expect([
    await verdictOf(gone.get('/v1/players/me')),
    await verdictOf(rival.get('/v1/players/Goner')),
  ]).toEqual(['unauthenticated', 'not-found']);
  expect(await verdictOf(rival.post(pathOf({ id: kept[0].matchId }, '/rematch')))).toBe('forbidden');
  expect((await (await server.signUp('Goner')).read('/v1/players/me')).standings).toEqual([]);
});

test("after the operator has cleared a player's labels, those are in no table, and their matches go on", async () => {
  const [rude, rival] = await signUps(server, 2);
  const { ids } = await history(rude, rival, 'Poopface');
  const labelled = (label) => rude.create({ ...TIC_TAC_TOE, seats: [{ ...ME, label }, BOT] });
  const playing = await labelled('Poopface four');
  await rude.move(playing.id, 'b2');
  const others = await rival.create({ ...TIC_TAC_TOE, seats: [{ ...ME, label: 'Polite' }, OPEN] });
  await rude.join(others.id);
  const clear = (caller) => caller.patch(`/v1/players/${rude.name}`, { clearLabels: true });
  expect(await verdictOf(clear(rude))).toBe('forbidden');
  expect((await clear(new Client(server, { token: 'the-key' })).expect(200)).body.name).toBe(rude.name);

  expect(await allThatIsShown(rival, ids)).not.toContain('Poopface');
  expect(await tablesWith(server.database, 'Poopface')).toEqual([]);
  expect((await textsOf(playing.id))[0]).toContain(rude.name);
  await expectVerified(server, (await playOut(playing.id, rude)).id);
  expect((await rival.read(pathOf(others))).seats[0].label).toBe('Polite');
  const later = await labelled('Sorry');
  await rename(rude, 'Reformed').expect(200);
  expect((await rude.read(pathOf(later))).seats[0].label).toBe('Sorry');
});

test("the labels that an erased player gave to others go from those players' rematches too, and their own stay", async () => {
  const [teacher, ada, ben] = await signUps(server, 3);
  const seats = [ada, ben].map(({ name }) => ({ player: name, label: 'Nickname' }));
  const { id } = await teacher.create({ ...TIC_TAC_TOE, seats });
  await ada.join(id);
  await ben.join(id, { label: 'Own choice' });
  const { body: rematch } = await ada.post(pathOf(await ada.resign(id), '/rematch'));
  await teacher.request('delete', '/v1/players/me').expect(204);
  expect(await tablesWith(server.database, 'Nickname')).toEqual([]);
  expect((await ada.read(pathOf(rematch))).seats.map(({ label }) => label)).toEqual(['Own choice', ada.name]);
});

test("a name that is part of another's, or a word of the game, is changed only where it is the name", async () => {
  const [x, rival] = [await server.signUp('X'), await server.signUp('X places')];
  const { id } = await x.start(TIC_TAC_TOE, rival);
  await x.move(id, 'a1');
  await rival.move(id, 'b2');
  await rename(x, 'Xavier').expect(200);
  await x.move(id, 'c3');
  expect(await textsOf(id)).toEqual([
    'Xavier places X on a1',
    'X places places O on b2',
    'Xavier places X on c3',
  ]);
});

test('a match made with a name that has just been changed elsewhere gets the new one', async () => {
  const stale = await server.signUp('Stale');
  await stale.read('/v1/players/me');
  await server.running.store.queue.run('editPlayer', {
    playerId: stale.id,
    name: 'Fresh',
    stamp: 'x',
    now: server.now,
  });
  expect((await stale.create(TIC_TAC_TOE)).seats[0]).toMatchObject({ player: 'Fresh', label: 'Fresh' });
});

test('a rename that a kill cut short is finished by itself, even while the game is not loaded', async () => {
  const [ann, annLee] = [await server.signUp('Ann'), await server.signUp('Ann Lee')];
  const { id } = await ann.start({ game: 'named' }, annLee);
  await ann.move(id, '1');
  await annLee.move(id, '2');
  await server.running.store.players.edit({ playerId: ann.id, name: 'Bea', stamp: 'x', now: server.now });
  server.games = [];
  await server.restart(5000);
  await server.advance(0);
  expect(await textsOf(id)).toEqual(['Bea adds 1', 'Ann Lee adds 2']);
  server.games = [namesInState];
  await server.restart();
  expect((await ann.read(pathOf({ id }))).view.labels).toEqual(['Bea', 'Ann Lee']);
});

test('a long answer that was shared is made anew', async () => {
  const player = await server.signUp('Verbose');
  const { id } = await player.create({ game: 'pseudo-war', options: { rounds: 1000 } });
  const rounds = keyed(player, pathOf({ id }, '/rounds'), { count: 1000 });
  const shown = async () => (await rounds()).text + (await player.get(pathOf({ id }, '/transcript'))).text;
  expect(await shown()).toContain('Verbose gets');
  await rename(player, 'Terse').expect(200);
  expect(await shown()).not.toContain('Verbose');
});

test('after an edit of the rules that kept their version, a rename changes the name and nothing else', async () => {
  const [old, rival] = [await server.signUp('Oldname'), await server.signUp('Opponent')];
  const match = await old.start({ game: 'named', options: { goal: 20 } }, rival);
  await old.move(match.id, '2');
  await rival.move(match.id, '1');
  const play = (state, seat, { amount }, { labels }) => ({
    state: { ...state, count: state.count + 2 * amount, seat: 1 - seat },
    events: [{ type: 'added', text: `${labels[seat]} ${seat === 0 ? 'puts on' : 'adds'} ${amount}` }],
  });
  server.games = [{ ...namesInState, play }];
  await server.restart();

  await rename(old, 'Newname').expect(200);
  expect(await textsOf(match.id)).toEqual(['Newname adds 2', 'Opponent adds 1']);
  expect((await old.read(pathOf(match))).view).toEqual({ count: 3, labels: ['Newname', 'Opponent'] });
});

test('a game that decides by the labels keeps its position through a rename', async () => {
  const start = (terms) => ({ ...namesInState.start(terms), count: terms.labels[0].length });
  server.games = [{ ...namesInState, start }];
  await server.restart();
  const [short, rival] = [await server.signUp('Al'), await server.signUp('Other one')];
  const match = await short.start({ game: 'named', options: { goal: 20 } }, rival);
  await rename(short, 'Alexandra').expect(200);
  expect((await short.read(pathOf(match))).view).toEqual({ count: 2, labels: ['Alexandra', 'Other one'] });
});
