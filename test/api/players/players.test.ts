import { useServer } from '../../support/server';

const server = useServer();
const { guest } = server;
const signUp = (name) => guest.post('/v1/players', { name });
const profile = (name) => guest.get(`/v1/players/${encodeURIComponent(name)}`);

describe('signing up', () => {
  test('gives a player and a token that stands for them', async () => {
    const ada = await server.signUp('Ada');
    expect(await ada.read('/v1/players/me')).toEqual({
      id: ada.id,
      name: 'Ada',
      suspended: false,
      nameLocked: false,
      createdAt: new Date(server.now).toISOString(),
      standings: [],
    });
  });

  test('as text, gives the token alone', async () => {
    const { text } = await guest.post('/v1/players').set('Accept', 'text/plain').expect(201);
    expect(text).toMatch(/^\S+\n$/);
    await guest.get('/v1/players/me').set('Authorization', `Bearer ${text.trim()}`).expect(200);
  });

  test('without a name, generates one that can be looked up', async () => {
    const [first, second] = [await server.signUp(), await server.signUp()];
    expect(first.name).not.toBe(second.name);
    expect((await profile(first.name).expect(200)).body.id).toBe(first.id);
  });

  test('of many who ask for one name at once, one gets it', async () => {
    const answers = await Promise.all(['Rush', 'rush', 'RUSH', 'Rush', 'rUSH', ' Rush'].map(signUp));
    expect(answers.map(({ status }) => status).sort()).toEqual([201, 409, 409, 409, 409, 409]);
  });
});

describe('a name', () => {
  test.each(['李雷', 'Ольга', 'محمد', 'हिन्दी', 'น้ำ', "D'Arcy O.-N_2", '7', '𠮷'.repeat(32), 'constructor'])(
    'may be %s',
    async (name) => {
      expect((await signUp(name).expect(201)).body.name).toBe(name);
      expect((await profile(name).expect(200)).body.name).toBe(name);
    },
  );

  test('is trimmed', async () => {
    expect((await signUp('  Alan T\u00A0\n').expect(201)).body.name).toBe('Alan T');
  });

  test('has the same length however it is composed', async () => {
    await signUp('e\u0301'.repeat(32)).expect(201);
    await signUp('e\u0301'.repeat(33)).expect(400);
  });

  test.each([
    ...['', '  ', 'x'.repeat(33), '-Ada', '=1+1', '\u0301a', 'a/b', '<b>', '😀', 'a\nb', 'a\u001B[2J', 'a\0'],
    ...['a\u202Eb', '\u3164', 'a\uD800', 'bot:random', 'bot:mine', 'me', ' ME '],
  ])('may not be %j', async (name) => {
    expect((await signUp(name).expect(400)).body.errors).toEqual([
      { field: 'name', message: expect.stringMatching(/^must/) },
    ]);
  });

  test.each([
    ['Grace', 'gRACE'],
    ['Zoë', 'ZOE\u0308'],
    ['Jose\u0301', 'josé'],
    ['Straße', 'STRASSE'],
    ['Οδυσσεύς', 'ΟΔΥΣΣΕΎΣ'],
    ['한글', '한글'.normalize('NFD')],
  ])('%s is the same as %s, for signing up and for looking up', async (name, other) => {
    const { id } = await server.signUp(name);
    expect((await signUp(other).expect(409)).body.code).toBe('name-taken');
    expect((await profile(other).expect(200)).body).toMatchObject({ id, name });
  });

  test('differs from the same name without its accents', async () => {
    await signUp('Renée').expect(201);
    await signUp('Renee').expect(201);
  });

  test.each(['Nobody', 'a\0b', '%', '_', "' OR 1=1 --"])('that nobody has, such as %j, is a 404', (name) =>
    profile(name).expect(404),
  );
});

test.each(['bot:random', 'bot:casual', 'bot:expert'])('%s has a profile like anyone', async (name) => {
  expect((await profile(name.toUpperCase()).expect(200)).body).toMatchObject({ name, standings: [] });
});

test('me stands for the caller in any letter case, and needs a token', async () => {
  const player = await server.signUp();
  expect((await player.read('/v1/players/ME')).id).toBe(player.id);
  await guest.get('/v1/players/me').expect(401).expect('WWW-Authenticate', 'Bearer');
});

describe('a token', () => {
  test('stops working once replaced, and stays so after a restart', async () => {
    const player = await server.signUp();
    await player.read('/v1/players/me');
    const { body } = await player.post('/v1/players/me/token').expect(201);
    for (const restart of [false, true]) {
      if (restart) await server.restart();
      await player.get('/v1/players/me').expect(401);
      const me = await guest.get('/v1/players/me').set('Authorization', `Bearer ${body.token}`).expect(200);
      expect(me.body.id).toBe(player.id);
    }
  });

  test('can be replaced only once, even by requests that race', async () => {
    const player = await server.signUp();
    const answers = await Promise.all([1, 2, 3, 4].map(() => player.post('/v1/players/me/token')));
    expect(answers.map(({ status }) => status).sort()).toEqual([201, 401, 401, 401]);
  });

  test('is not taken from the URL', async () => {
    const { token } = await server.signUp();
    await guest.get(`/v1/players/me?token=${token}`).expect(401);
  });

  test('follows the word Bearer, in any letter case', async () => {
    const { token } = await server.signUp();
    const send = (header) => guest.get('/v1/games').set('Authorization', header);
    await send(`bearer ${token}`).expect(200);
    for (const header of [token, `Basic ${token}`, 'Bearer', '']) {
      expect((await send(header).expect(401)).body.detail).toContain('Bearer <token>');
    }
  });
});
