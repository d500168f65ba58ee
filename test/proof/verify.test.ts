import fc from 'fast-check';
import { commitmentOf } from '../../src/engine/random';
import { games } from '../../src/games';
import { GameRegistry } from '../../src/services/games';
import { Flaw, readTranscript } from '../../src/services/proof/transcript-file';
import { Verifier } from '../../src/services/proof/verify';
import { useServer } from '../support/server';
import { recordTranscripts } from './transcripts';

const server = useServer();
const verifier = new Verifier(new GameRegistry(games));
let transcripts;
beforeAll(async () => void (transcripts = await recordTranscripts(server)));

/** The first difference, or `null`. Anything else that is thrown would reach the user as a stack trace. */
function flawIn(text) {
  try {
    verifier.verify(readTranscript(Buffer.from(text), games));
    return null;
  } catch (error) {
    if (error instanceof Flaw) return error.message;
    throw error;
  }
}

function flawAfter(name, change) {
  const copy = JSON.parse(JSON.stringify(transcripts[name]));
  change(copy);
  return flawIn(JSON.stringify(copy));
}

function pathsIn(value, path = []) {
  if (typeof value !== 'object' || value === null) return [path];
  return [path, ...Object.entries(value).flatMap(([key, item]) => pathsIn(item, [...path, key]))];
}

const valueAt = (value, path) => path.reduce((part, key) => part[key], value);
const setAt = (value, path, item) => void (valueAt(value, path.slice(0, -1))[path.at(-1)] = item);

test('every transcript that the server writes verifies', () => {
  for (const name of Object.keys(transcripts))
    expect([name, flawAfter(name, () => {})]).toEqual([name, null]);
});

test('wording, and fields that a later release adds, are not compared', () => {
  const reworded = flawAfter('uno', (transcript) => {
    for (const part of [transcript.result, ...transcript.moves.flatMap(({ events }) => events)]) {
      Object.assign(part, { text: 'Other words', added: 1 });
    }
  });
  expect(reworded).toBeNull();
});

const reseed = ({ fairness }) =>
  Object.assign(fairness, { seed: 'other', commitment: commitmentOf('other') });
const relabel = (by, index) => (transcript) => (transcript.moves[index].by = by);
const callAborted = (kept) => (transcript) =>
  Object.assign(transcript, { moves: transcript.moves.slice(0, kept), result: null });

test.each([
  ['another seed', 'war', (t) => (t.fairness.seed = 'other'), /^Fairness: .*seed is not the commitment/],
  ['no seed', 'war', (t) => (t.fairness.seed = null), /^Fairness: the seed is missing/],
  ['another seed and commitment', 'war', reseed, /^Move 1: events\[0\]\.numbers/],
  ['dropped entropy', 'withEntropy', (t) => (t.fairness.entropy[1] = null), /^Move \d: events/],
  ['another event', 'war', (t) => (t.moves[2].events[0].numbers[1] = 53), /^Move 3: .*numbers\[1\] is 53 in/],
  ['a missing event', 'teams', (t) => t.moves[1].events.pop(), /^Move 2: events\[\d+\] is absent/],
  ['an added event', 'war', ({ moves: [{ events }] }) => events.push(events[0]), /^Move 1: events\[1\]/],
  [
    "another of a person's moves",
    'throws',
    (t) => (t.moves[0].move.shape = 'paper'),
    /^Move 2: .*shapes\[0\]/,
  ],
  ['an illegal move', 'marks', (t) => (t.moves[2].move = t.moves[0].move), /^Move 3: .*square-taken/],
  ["another of bot:random's moves", 'marks', (t) => t.moves[1].move.row++, /^Move 2, chosen by bot:random/],
  [
    "another of the clock's moves",
    'movedByClock',
    (t) => t.moves[0].move.row++,
    /^Move 1, chosen by the clock/,
  ],
  ["a bot's move passed off as a person's", 'marks', relabel('player', 1), /^Move 2: by/],
  [
    "a person's move passed off as a bot's",
    'marks',
    relabel('bot', 0),
    /^Move 1: seat 0 is not a bot's seat/,
  ],
  ['a move by a clock that is not there', 'marks', relabel('clock', 0), /^Move 1: .*no clock/],
  ['a bot that throws first', 'throws', (t) => t.moves.shift(), /^Move 1: a bot/],
  ['a move out of turn', 'marks', (t) => (t.moves[0].seat = 1), /^Move 1: seat 1 could not move/],
  ['a move after the end', 'war', (t) => t.moves.push(t.moves[0]), /^Move 8: the match had ended/],
  ['a missing last move', 'war', (t) => t.moves.pop(), /^Result: the match had not ended/],
  ['another winner', 'forfeited', (t) => (t.result.winner = 0), /^Result: winner is 0 .* should be 1/],
  ['no result', 'war', (t) => (t.result = null), /^Result: /],
  ['a loss passed off as aborted', 'marks', callAborted(2), /^Result: .*aborted/],
  ['an abort while a bot was to move', 'marks', callAborted(1), /^Result: .*aborted/],
  ['an empty seat', 'war', (t) => (t.seats[1].status = 'open'), /^Seats: /],
  ['options left out', 'war', (t) => (t.options = {}), /options\.rounds is required/],
  ['one symbol for both', 'marks', (t) => (t.seats[1].setup = t.seats[0].setup), /^The terms: /],
  ['a later rules version', 'war', (t) => (t.rulesVersion = 99), /version 99 .* Upgrade/],
  ['a later format', 'war', (t) => (t.format = 2), /format "2".* Upgrade/],
])('%s is named', (_, name, change, flaw) => {
  expect(flawAfter(name, change)).toMatch(flaw);
});

test('an added event is named however deeply it is nested', () => {
  const deep = `{"type":"seat-resigned","text":"","seat":0,"x":${'['.repeat(50_000)}${']'.repeat(50_000)}}`;
  const text = JSON.stringify(transcripts.war).replace(/\],"at"/, `,${deep}],"at"`);
  expect(flawIn(text)).toMatch(/^Move 1: events\[1\]/);
});

describe('at random', () => {
  const CHECKED = /^(moves\.\d+\.(?!at$)|result\.(?!text|tag|rated|\w+At|seats\.\d\.rating))(?!.*\btext$)/;
  const places = (wanted) =>
    fc.constantFrom(
      ...Object.entries(transcripts).flatMap(([name, transcript]) =>
        pathsIn(transcript)
          .filter((path) => path.length > 0 && wanted(path, valueAt(transcript, path)))
          .map((path) => ({ name, path })),
      ),
    );

  test('a change to any field of a move, an event or the result is found', () => {
    const isChecked = (path, value) => CHECKED.test(path.join('.')) && Object(value) !== value;
    const changed = (value) => (typeof value === 'string' ? `${value}x` : Number(value) + 1);
    const found = fc.property(places(isChecked), ({ name, path }) => {
      // Either seat may send `continue`, so which did is not a matter of the rules.
      fc.pre(path[2] !== 'seat' || valueAt(transcripts[name], path.slice(0, 2)).move?.type !== 'continue');
      expect(flawAfter(name, (copy) => setAt(copy, path, changed(valueAt(copy, path))))).not.toBeNull();
    });
    fc.assert(found, { seed: 1, numRuns: 600 });
  });

  test('whatever is put wherever, the answer is a verdict or one short line', () => {
    const junk = fc.constantFrom(
      undefined,
      null,
      -1,
      0,
      1,
      3,
      1e9,
      '',
      '\u001B[2J\n',
      'bot:random',
      'clock',
      [],
      {},
      [null],
      { type: 'resign' },
    );
    const anywhere = fc.oneof(
      places(() => true),
      places((path) => path[0] !== 'moves' || path.length < 4),
    );
    const answered = fc.property(anywhere, junk, ({ name, path }, value) => {
      expect(flawAfter(name, (copy) => setAt(copy, path, value)) ?? 'Verified').toMatch(/^\P{Cc}{1,300}$/u);
    });
    fc.assert(answered, { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 1500) });
  });
});
