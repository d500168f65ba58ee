import { query } from '../../releases/released-database';
import { useServer } from '../../support/server';
import { ME, pathOf, tallyOf, verdictOf } from '../matches/requests';

const server = useServer();
const signUp = (name) => verdictOf(server.guest.post('/v1/players', { name }));
const foundAs = async (name) => (await server.guest.read(`/v1/players/${encodeURIComponent(name)}`)).name;
beforeAll(() => Promise.all(['Mara', 'Ann Lee', 'O’Neil', 'Ian', 'Amie'].map((name) => server.signUp(name))));

test.each([
  'Mara\uFE0F',
  'Ma\u034Fra',
  'M\u0430ra',
  '\u041Cara',
  'MAR\u0410',
  'Ｍａｒａ',
  '𝐌ara',
  'Ann  Lee',
  "O'Neil",
  'o‘neil',
  '\u0406an',
  '\u0456an',
])('%j could pose as somebody, and is refused', async (name) =>
  expect(await signUp(name)).toBe('name-taken'),
);

test.each(['me\uFE0F', 'm\u0435', 'bot\uA4FDexpert', 'Bot\uA4FDnew', 'anonymous\uA4FDabcd', 'Ma\u200Cra'])(
  '%j is no name',
  async (name) => {
    expect(await signUp(name)).toBe('invalid-request');
  },
);

test.each(['Arnie', 'lan', '1an', 'rne', 'Mára', 'Mara2', 'Hard Bot', 'علی\u200Cرضا', 'दुःख'])(
  '%j is a name of its own',
  async (name) => {
    expect([await signUp(name), await foundAs(name)]).toEqual([201, name]);
  },
);

test('a name is found however its apostrophe, spaces and joiners are typed', async () => {
  await server.signUp('محمد\u200Cرضا');
  expect(await Promise.all(["o'neil", 'Ann   Lee', 'محمدرضا'].map(foundAs))).toEqual([
    'O’Neil',
    'Ann Lee',
    'محمد\u200Cرضا',
  ]);
});

test('of doubles that ask at once, one gets the name; a rename is held to the same, but may change the case of its own', async () => {
  expect(
    await tallyOf(
      ['Pace', '\u0420ace', 'P\u0430ce', 'Pa\u0441e'].map((name) =>
        server.guest.post('/v1/players', { name }),
      ),
    ),
  ).toEqual({ 201: 1, 'name-taken': 3 });
  const own = await server.signUp('quiet');
  expect([
    await verdictOf(own.patch('/v1/players/me', { name: 'M\u0430ra' })),
    await verdictOf(own.patch('/v1/players/me', { name: 'Quiet' })),
  ]).toEqual(['name-taken', 200]);
});

test('doubles from an earlier release keep their names, are each found by their spelling, and keep new ones out', async () => {
  const names = ['Cora', 'C\u043Era', 'Cora\uFE0F', 'Jo Ng', 'Jo  Ng', 'me\uFE0F'];
  for (const [index, name] of names.entries())
    await query(
      server.database,
      `INSERT INTO "Player" ("id", "name", "nameKey", "createdAt") VALUES ('old${index}', '${name}', '${name.toLowerCase()}', '2026-01-01T00:00:00.000+00:00')`,
    );
  await server.restart();
  expect(await Promise.all(names.map(foundAs))).toEqual(names);
  expect(await signUp('Cor\u0430')).toBe('name-taken');
});

test('players are listed by the start of the name, in pages, with no wildcards and no bots unless asked', async () => {
  for (const name of ['Bo_b', 'Bob', 'bobby', 'Bo b', 'Οδυσσέας']) await server.signUp(name);
  const found = async (start) =>
    (await server.guest.readAll(`/v1/players?limit=2&search=${encodeURIComponent(start)}`)).map(
      ({ name }) => name,
    );
  expect(await found('BO')).toEqual(['Bo b', 'Bo_b', 'Bob', 'bobby']);
  expect([
    await found('bo_'),
    await found('bo '),
    await found('%'),
    await found('ΟΔΥΣ'),
    await found('bot:e'),
  ]).toEqual([['Bo_b'], ['Bo b'], [], ['Οδυσσέας'], ['bot:expert']]);
});

test('a label does not hide who plays', async () => {
  const ben = await server.signUp('Ben');
  const match = await ben.create({
    game: 'tic-tac-toe',
    seats: [{ ...ME, label: 'Ada' }, { player: 'bot:random' }],
  });
  const shown = [
    await ben.text(pathOf(match)),
    await ben.text('/v1/players/me/turns'),
    await ben.text('/v1/matches?player=Ben'),
  ];
  await ben.resign(match.id);
  for (const text of [...shown, await ben.text('/v1/results?player=Ben')])
    expect(text).toContain('Ada (Ben) vs bot:random');
});
