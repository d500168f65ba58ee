import { Scheduler } from '../../src/services/concurrency/scheduler';

// Work takes no real time here: it moves the clock that the scheduler reads.
let time;
beforeEach(() => {
  time = 0;
  jest.spyOn(performance, 'now').mockImplementation(() => time);
});
afterEach(() => jest.restoreAllMocks());

function recorder() {
  const order = [];
  const costing = (name, ms) => () => {
    time += ms;
    order.push(name);
  };
  return { order, costing };
}

test('a caller who has used the thread waits in line, and one who has not goes ahead', async () => {
  const scheduler = new Scheduler();
  const { order, costing } = recorder();
  const heavy = [1, 2, 3].map((number) => scheduler.step('heavy', costing(`heavy ${number}`, 5)));
  await scheduler.step('light', costing('light', 0.1));
  await Promise.all(heavy);
  expect(order).toEqual(['heavy 1', 'light', 'heavy 2', 'heavy 3']);
});

test('callers in line take turns, however much each has asked for', async () => {
  const scheduler = new Scheduler();
  const { order, costing } = recorder();
  const ask = (who, count) => Array.from({ length: count }, () => scheduler.step(who, costing(who, 50)));
  await Promise.all([...ask('a', 5), ...ask('b', 3)]);
  expect(order.join('')).toBe('ababab' + 'aa');
});

test("a move waits for one turn of a crowd's other work, and not for them all", async () => {
  const scheduler = new Scheduler();
  const { order, costing } = recorder();
  const inDebt = (who, options) => [
    scheduler.step(who, costing('', 90)),
    scheduler.step(who, costing(who[0], 1), options),
  ];
  const crowd = ['c1', 'c2', 'c3', 'c4'].flatMap((who) => inDebt(who));
  await Promise.all([...crowd, ...inDebt('m1', { urgent: true }), ...inDebt('m2', { urgent: true })]);
  expect(order.join('')).toBe('mcmccc');
});

test('a long computation lets the event loop run between its slices', async () => {
  let passes = 0;
  const counting = setInterval(() => passes++, 0);
  function* computation() {
    for (let step = 0; step < 40; step++) yield void (time += 5);
    return 'done';
  }
  expect(await new Scheduler().through('a', computation()).finally(() => clearInterval(counting))).toBe(
    'done',
  );
  expect(passes).toBeGreaterThan(0);
});

test('a step that throws fails its own caller, and the line goes on', async () => {
  const scheduler = new Scheduler();
  const steps = [() => (time += 9), () => JSON.parse('{'), () => 'after'].map((work) =>
    scheduler.step('a', work),
  );
  expect((await Promise.allSettled(steps)).map(({ status }) => status)).toEqual([
    'fulfilled',
    'rejected',
    'fulfilled',
  ]);
});

test('long jobs run one at a time for a caller and three in all, and past 500 are refused', async () => {
  const scheduler = new Scheduler();
  const begun = [];
  let release;
  const gate = new Promise((resolve) => (release = resolve));
  const job = (who) => scheduler.long(who, () => (begun.push(who), gate));
  const jobs = [...Array(500).fill('a'), 'b', 'c', 'd'].map(job);
  await expect(job('a')).rejects.toMatchObject({ code: 'rate-limited', particulars: { retryAfter: 5 } });
  expect(begun).toEqual(['a', 'b', 'c']);
  release();
  await Promise.all(jobs);
  expect(begun.slice(3, 5)).toEqual(['d', 'a']);
});
