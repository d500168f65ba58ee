import {
  championText,
  isPartlyPlayed,
  matchName,
  ownDepartureText,
  pairingState,
  pairingText,
  pointsText,
  runEndText,
  sideOf,
  whyCalledOff,
} from '../../src/clients/sdk/wording';

const asGiven = (name) => name;

/** `out` gives the reasons of those who are withdrawn. */
function tournamentOf({ out = {}, ...fields } = {}) {
  const entrants = ['Ada', 'Ben', 'Cy'].map((player) => ({ player, withdrawnReason: out[player] ?? null }));
  const terms = { format: 'knockout', matchesPerPairing: 2, contest: null, round: 1, rounds: 2 };
  return { ...terms, status: 'running', paused: false, entrants, barred: [], winners: [], ...fields };
}

function pairingOf(fields) {
  const played = { players: ['Ada', 'Ben'], points: [2, 0], missed: [0, 0], matchCount: 2 };
  return { round: 1, ...played, winner: 'Ada', decidedBy: 'points', ...fields };
}

const UNDECIDED = { decidedBy: null, winner: null };
const BY_LOT = { decidedBy: 'lot', points: [3, 3], matchCount: 6 };
const WALKOVER = { decidedBy: 'walkover', matchCount: 0 };

describe('a match', () => {
  test.each([
    ['invited', ': Ben declined'],
    ['seated', ': Ben stopped waiting'],
  ])('that one who was %s has left is called off%s', (status, text) => {
    const match = { abort: { reason: 'declined', seats: [1] }, seats: [{}, { status }] };
    expect(whyCalledOff(match, () => 'Ben')).toBe(text);
  });

  test.each([
    ['clock', 3, 'active', 'You ran out of time, so you are out of this match. The others play on.'],
    ['player', 4, 'finished', 'You resigned, so you are out of this match.'],
    ['clock', 2, 'finished', undefined],
  ])('tells whoever the %s took out of %d seats, while it is %s', (by, length, status, text) => {
    const match = { you: 1, seats: Array(length), status };
    expect(ownDepartureText(match, [{ seat: 1, by, move: { type: 'resign' } }])).toBe(text);
    expect(ownDepartureText(match, [{ seat: 0, by, move: { type: 'resign' } }])).toBe(undefined);
  });
});

describe('a pairing', () => {
  test.each([
    [{}, {}, undefined, 'Ada wins the pairing 2–0.', ['✓', '']],
    [{ points: [1, 1], winner: null }, {}, undefined, 'The pairing ended level at 1–1.', ['', '']],
    [
      { points: [1.5, 2.5], winner: 'Ben', matchCount: 4 },
      {},
      'After tie-breaks',
      'Ben wins the pairing 2½–1½ after tie-breaks.',
      ['', '✓'],
    ],
    [
      BY_LOT,
      {},
      'By lot',
      'The pairing ended level at 3–3, so a lot was drawn. Ada wins the pairing by lot.',
      ['✓ by lot', ''],
    ],
    [
      { missed: [0, 2] },
      {},
      undefined,
      'Ada wins the pairing 2–0. Ben made no move in 2 matches.',
      ['✓', 'missed 2'],
    ],
    [
      WALKOVER,
      { out: { Ben: 'left' } },
      'Walkover',
      'Ada wins the pairing by walkover, as Ben withdrew.',
      ['✓ walkover', 'withdrawn'],
    ],
    [
      { ...WALKOVER, winner: null },
      { out: { Ada: 'absent', Ben: 'absent' } },
      'Walkover',
      'Nobody wins the pairing, as Ada was absent and Ben was absent.',
      ['absent', 'absent'],
    ],
    [{ ...WALKOVER, decidedBy: 'bye', players: ['Ada'] }, {}, 'Bye', 'Ada has a bye.', ['bye']],
    [{}, { out: { Ada: 'removed' } }, undefined, 'Ada wins the pairing 2–0.', ['removed', '']],
    [{}, { out: { Ada: 'left' } }, undefined, 'Ada wins the pairing 2–0.', ['✓', '']],
    [
      { points: [2, 1] },
      { out: { Ada: 'left' }, matchesPerPairing: 3 },
      undefined,
      'Ada wins the pairing 2–1. Not all of its matches were played.',
      ['✓ withdrawn', ''],
    ],
    [UNDECIDED, {}, 'In play', undefined, ['', '']],
    [UNDECIDED, { paused: true }, 'Paused', undefined, ['', '']],
    [UNDECIDED, { status: 'cancelled' }, 'Called off', 'The pairing was called off.', ['', '']],
    [
      { ...UNDECIDED, matchCount: 3 },
      {},
      'In tie-breaks',
      'The pairing was level after 2 matches, so it goes to tie-break matches.',
      ['', ''],
    ],
    [
      { players: ['Ada', 'Ben', 'Cy'], points: [2, 0, 1] },
      {},
      undefined,
      'Ada wins the table 2–1–0.',
      ['✓', '', ''],
    ],
  ])('%j in %j is %s: %s', (fields, terms, state, text, sides) => {
    const [tournament, pairing] = [tournamentOf(terms), pairingOf(fields)];
    const marks = pairing.players.map((player) => sideOf(tournament, pairing, player));
    expect([
      pairingState(tournament, pairing),
      pairingText(tournament, pairing, asGiven),
      marks.map(({ won, note = '' }) => `${won ? '✓' : ''} ${note}`.trim()),
    ]).toEqual([state, text, sides]);
  });

  test.each([
    [{}, {}, false],
    [BY_LOT, {}, false],
    [{ missed: [0, 1] }, {}, true],
    [WALKOVER, {}, true],
    [UNDECIDED, {}, false],
    [UNDECIDED, { status: 'cancelled' }, true],
    [{}, { matchesPerPairing: 10_000, contest: { sprt: {} } }, false],
  ])('%j in %j is partly played: %s', (fields, terms, partly) => {
    expect(isPartlyPlayed(tournamentOf(terms), pairingOf(fields))).toBe(partly);
  });

  test('names its tie-breaks, and counts the matches that it no longer lists', () => {
    const pairing = { matchIds: ['c', 'd', 'e'], matchCount: 5 };
    const names = pairing.matchIds.map((id) => matchName({ matchesPerPairing: 4 }, pairing, id));
    expect(names).toEqual(['Match 3', 'Match 4', 'Tie-break 1']);
  });

  test('shows halves and thirds of a point', () => {
    expect([0, 0.5, 2.5, 4 / 3, 0.125].map(pointsText)).toEqual(['0', '½', '2½', '1⅓', '0.13']);
  });
});

describe("Ben's run", () => {
  const standings = [
    { player: 'Ada', rank: 1 },
    { player: 'Ben', rank: 2 },
    { player: 'Cy', rank: 2 },
  ];
  const SWISS = { format: 'swiss', status: 'finished' };

  test.each([
    [{}, UNDECIDED, undefined],
    [{}, { winner: 'Ben' }, undefined],
    [{}, BY_LOT, /lot was drawn\. Ada wins the pairing by lot\. You are out of the tournament\.$/],
    [{ round: 2 }, { missed: [0, 2] }, /Ben made no move in 2 matches\. You are out/],
    [{ out: { Ben: 'absent' } }, {}, /your time ran out in your matches before you made a move/],
    [{ status: 'cancelled' }, UNDECIDED, /^The tournament was cancelled\.$/],
    [{ status: 'open', entrants: [], barred: ['Ben'] }, {}, /removed.*if the organiser readmits you/],
    [{ entrants: [] }, {}, undefined],
    [{ ...SWISS, winners: ['Ben'] }, {}, /^You have won the tournament!$/],
    [{ ...SWISS, winners: ['Ada', 'Ben'] }, {}, /^You share first place/],
    [{ ...SWISS, winners: ['Ada'] }, {}, /^Ada wins the tournament\. You share place 2 of 3\.$/],
  ])('in %j, after %j, ends with %s', (terms, fields, text) => {
    const run = { tournament: tournamentOf(terms), pairings: [pairingOf(fields)], standings };
    expect(runEndText(run, 'Ben', asGiven)).toEqual(text && expect.stringMatching(text));
  });
});

test.each([
  [[], 'Nobody wins the tournament'],
  [['Ada', 'Ben'], 'Ada and Ben share first place'],
  [[...'ABCDE'], '5 entrants share first place'],
])('the winners %j are told', (winners, text) => {
  expect(championText({ winners }, asGiven)).toBe(text);
});
