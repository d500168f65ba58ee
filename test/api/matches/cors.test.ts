import { useServer } from '../../support/server';
import { pathOf } from './requests';

const server = useServer();
const ORIGIN = { Origin: 'https://front-end.example' };

const namesIn = (header) => header.toLowerCase().split(/, */);

test.each(['/moves', '/events'])(
  'a preflight of …%s needs no token, and allows what clients send',
  async (route) => {
    const { status, headers } = await server.guest
      .request('options', pathOf({ id: 'any' }, route))
      .set({ ...ORIGIN, 'Access-Control-Request-Method': 'POST' });
    expect([status, headers['access-control-allow-origin']]).toEqual([204, '*']);
    expect(namesIn(headers['access-control-allow-headers'])).toEqual(
      expect.arrayContaining(['authorization', 'content-type', 'idempotency-key', 'last-event-id']),
    );
  },
);

test('a page on another origin can read answers, errors and streams, with Location and Retry-After', async () => {
  const ada = await server.signUp();
  const created = await ada.post('/v1/matches', { game: 'tic-tac-toe' }).set(ORIGIN);
  const moves = pathOf(created.body, '/moves');
  const stream = await ada.events(created.body.id, '', ORIGIN);
  stream.close();
  const refusals = await Promise.all(
    [
      ada.post(moves, '{'),
      server.guest.post(moves, 'b2'),
      ada.post(`${moves}?seat=1`, 'b2'),
      ada.get(pathOf({ id: 'nothing' })),
      ada.request('delete', moves),
      ada.post(`${moves}?turn=9`, 'b2'),
      ada.post(moves, 'z9'),
    ].map((request) => request.set(ORIGIN)),
  );
  expect(refusals.map(({ status }) => status)).toEqual([400, 401, 403, 404, 405, 409, 422]);
  for (const { headers } of [created, stream, ...refusals]) {
    expect(headers['access-control-allow-origin']).toBe('*');
    expect(namesIn(headers['access-control-expose-headers'])).toEqual(
      expect.arrayContaining(['location', 'retry-after']),
    );
  }
});
