import { Api } from '../../src/clients/sdk/api';
import { ApiError, retry, sendOnce, Watchdog } from '../../src/clients/sdk/transport';

const URL = 'http://parlor.test';
const busy = (retryAfterMs) => new ApiError('Busy.', 503, { retryAfterMs });

/** An `Api` whose requests are answered by a function. */
const apiOf = (answer, send = (attempt) => attempt()) =>
  new Api({ url: URL, send: (operation, options) => send(() => sendOnce(URL, operation, options, answer)) });

/** The pauses that `retry` asks for between these attempts, of which the last succeeds. */
async function pausesBetween(attempts) {
  const pauses = [];
  await retry(async (resetBackoff) => attempts.shift()?.(resetBackoff), {
    shouldRetry: () => true,
    pause: async (ms) => void pauses.push(ms),
  });
  return pauses;
}

afterEach(() => {
  jest.restoreAllMocks();
  jest.useRealTimers();
});

describe('retrying', () => {
  beforeEach(() => jest.spyOn(Math, 'random').mockReturnValue(0));
  const fail = () => Promise.reject(busy());

  test('the pauses double up to two seconds', async () => {
    expect(await pausesBetween(Array(6).fill(fail))).toEqual([200, 400, 800, 1600, 2000, 2000]);
  });

  test('an attempt that has heard from the server starts them over', async () => {
    const breakLater = (resetBackoff) => (resetBackoff(), fail());
    expect(await pausesBetween([fail, fail, breakLater, fail])).toEqual([200, 400, 200, 400]);
  });

  test('a longer Retry-After is kept to', async () => {
    expect(await pausesBetween([() => Promise.reject(busy(7000))])).toEqual([7000]);
  });

  test('a bug is not retried', async () => {
    await expect(pausesBetween([() => Promise.reject(new TypeError('A bug.'))])).rejects.toThrow('A bug.');
  });
});

test('each change has a key of its own, which all its attempts share, and a read has none', async () => {
  const keys = [];
  const answer = async ({ headers }) => (keys.push(headers.get('Idempotency-Key')), Response.json({}));
  const api = apiOf(answer, (attempt) => attempt().then(attempt));
  await api.resign('one');
  await api.resign('one');
  await api.match('one');
  expect(keys).toEqual([keys[0], keys[0], keys[2], keys[2], null, null]);
  expect(keys[0]).not.toBe(keys[2]);
});

test("a proxy's error page is a temporary failure, and none of it is shown", async () => {
  const page = () =>
    new Response('<h1>Bad Gateway</h1>', {
      status: 502,
      headers: { 'Content-Type': 'text/html', 'Retry-After': '3' },
    });
  await expect(apiOf(async () => page()).me()).rejects.toMatchObject({
    message: 'The server is having trouble (error 502). Try again soon.',
    temporary: true,
    retryAfterMs: 3000,
  });
});

describe('a request that gets no answer', () => {
  const silence = (_request, { signal }) =>
    new Promise((_, reject) => {
      signal.throwIfAborted();
      signal.addEventListener('abort', () => reject(signal.reason));
    });

  test('times out as a temporary failure', async () => {
    await expect(apiOf(silence).with({ timeoutMs: 1 }).me()).rejects.toMatchObject({
      status: 0,
      temporary: true,
    });
  });

  test("throws the caller's own reason once the caller cancels it", async () => {
    const cancel = new AbortController();
    const resigning = apiOf(silence).with({ signal: cancel.signal }).resign('one');
    cancel.abort(new Error('Cancelled.'));
    await expect(resigning).rejects.toBe(cancel.signal.reason);
  });
});

test('a watchdog aborts only after a whole period without a reset', () => {
  jest.useFakeTimers();
  const watchdog = new Watchdog(1000);
  jest.advanceTimersByTime(999);
  watchdog.reset();
  jest.advanceTimersByTime(999);
  expect(watchdog.signal.aborted).toBe(false);
  jest.advanceTimersByTime(1);
  expect(watchdog.signal.aborted).toBe(true);
});
