import fc from 'fast-check';
import { pathOf, SECOND } from '../matches/requests';
import { pathTo } from '../tournaments/steps';
import { allMatches, checkAccounts, checkEnding, checkRatings, checkTournament } from './checks';
import { Club } from './club';
import { CLOCK_SECONDS, COMMANDS } from './commands';

// For a longer search: MODEL_RUNS=200 MODEL_SEED=7 npx jest test/api/model
// The seed fixes the commands. Lots, a clock's moves and races are left to chance, so a failure prints all that happened.
const RUNS = Number(process.env.MODEL_RUNS ?? 2);
const SEED = Number(process.env.MODEL_SEED ?? 2);
const STEPS = 120;
const PLAYERS = 6;
/** More time-outs than the longest tournament of these players can take. */
const MOST_TIME_OUTS = 300;

/** The test proves nothing unless its runs come to each of these. */
const CASES = [
  ...['round-robin', 'swiss', 'knockout'].map((format) => `a finished ${format}`),
  ...['played-out', 'no-show', 'removed'].map((reason) => `a match that ended as ${reason}`),
  ...['left', 'removed', 'absent', 'suspended', 'erased'].map((why) => `an entrant who is out as ${why}`),
  ...['resigned', 'left', 'erased'].map((deed) => `a resignation by one who ${deed}`),
  ...['post', 'patch', 'delete'].map((method) => `a repeated ${method}`),
  'a pairing decided by walkover',
  'a cancelled tournament',
  'a tournament of version 2',
  'a readmission',
  'restored',
];

const step = fc.record({
  command: fc.constantFrom(...COMMANDS.flatMap(([command, weight]) => Array(weight).fill(command))),
  numbers: fc.infiniteStream(fc.nat()),
});

/** Brings every game back, starts or cancels what is open, and leaves all the rest to the clocks. */
async function windUp(club) {
  const { operator, server } = club;
  await club.restart([1, 2], 0);
  for (const open of await operator.readAll('/v1/tournaments?status=open'))
    await operator.post(pathTo(open, open.entrantCount < 2 ? '/cancel' : '/start')).expect(200);
  for (const match of await operator.readAll('/v1/matches?status=waiting'))
    await operator.post(pathOf(match, '/abort')).expect(200);
  const inPlay = async () => (await operator.read('/v1/matches?status=active&limit=1')).items;
  await server.advance(1);
  for (let count = 0; count < MOST_TIME_OUTS && (await inPlay()).length > 0; count++)
    await server.advance(CLOCK_SECONDS * SECOND);
  expect(await inPlay()).toEqual([]);
}

async function run(club, steps) {
  for (let count = 0; count < PLAYERS; count++) await club.signUp();
  for (const { command, numbers } of steps) {
    await command(club, (choices) => choices[numbers.next().value % choices.length]);
    // Each step has an instant of its own, by which the checks know what a move or a result followed from.
    await club.settle();
    await club.server.advance(1);
  }
  await windUp(club);

  const matches = await allMatches(club);
  for (const match of matches) checkEnding(club, match);
  await checkRatings(club, matches);
  await checkAccounts(club);
  for (const tournament of await club.operator.readAll('/v1/tournaments'))
    await checkTournament(club, tournament, matches);
}

test(
  'whatever happens, every tournament ends, and its table, the ratings and the records say what happened',
  async () => {
    const reached = {};
    const steps = fc.array(step, { minLength: STEPS, maxLength: STEPS });
    // Wrapped, or a failure would print every number that was drawn.
    const course = steps.map((list) => ({ list, [fc.toStringMethod]: () => 'see the log below' }));
    const holds = fc.asyncProperty(course, async ({ list }) => {
      const club = new Club((name) => (reached[name] = (reached[name] ?? 0) + 1));
      await club.open();
      try {
        await run(club, list).finally(() => club.server.stop());
      } catch (error) {
        throw new Error(`${club.log.join('\n')}\n\n${error.stack}`, { cause: error });
      }
    });
    await fc.assert(holds, {
      seed: SEED,
      numRuns: RUNS,
      endOnFailure: true,
      unbiased: true,
      includeErrorInReport: true,
    });
    if (process.env.MODEL_RUNS)
      process.stdout.write(`${JSON.stringify(reached, Object.keys(reached).sort(), 2)}\n`);
    expect(CASES.filter((name) => !reached[name])).toEqual([]);
  },
  RUNS * 300 * SECOND,
);
