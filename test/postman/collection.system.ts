import collection from '../../openapi/parlor.postman_collection.json';
import { useServer } from '../support/server';
import { newman } from './newman';

const [first, ...reference] = collection.item;

describe('on an open server', () => {
  const server = useServer({ OPERATOR_KEY: 'key' });

  test('the first folder signs up and plays a whole match, again and again', async () => {
    for (const played of [1, 2, 3]) {
      expect(await newman(collection, [first.name], { baseUrl: server.url })).toMatchObject({
        code: 0,
        failures: [],
      });
      const results = await server.guest.readAll('/v1/results');
      expect(results.map(({ reason }) => reason)).toEqual(Array(played).fill('played-out'));
    }
  });

  test('every other request is well formed, and finds the token and match that were kept', async () => {
    await server.signUp('Alan');
    const names = reference.flatMap(({ item }) => item.map(({ name }) => name));
    const ending = names.filter((name) => name !== 'Follow a match live');
    const { failures, statuses } = await newman(collection, ending, {
      baseUrl: server.url,
      operatorKey: 'key',
    });
    expect(failures).toEqual([]);
    expect(statuses.map(([name]) => name).sort()).toEqual(ending.sort());
    // One match cannot be at the right stage, or of the right game, for them all.
    expect(statuses.filter(([, status]) => ![200, 201, 204, 403, 409, 422].includes(status))).toEqual([]);
  });
});

describe('on a server with a sign-up key', () => {
  const server = useServer({ SIGNUP_KEY: 'open-sesame' });

  test('the first folder plays once signupKey is set', async () => {
    const run = await newman(collection, [first.name], { baseUrl: server.url, signupKey: 'open-sesame' });
    expect(run).toMatchObject({ code: 0, failures: [] });
    expect(await server.guest.readAll('/v1/results')).toHaveLength(1);
  });

  test('without the key, the run fails and stops at its first step', async () => {
    const run = await newman(collection, [first.name], { baseUrl: server.url });
    expect(run).toMatchObject({ code: 1, statuses: [[first.item[0].name, 401]] });
  });
});
