import { createHash, createHmac } from 'node:crypto';
import { joined } from '../../src/tournament/entry';
import { standingsOf } from '../../src/tournament/standings';
import { pointsIn } from '../../src/tournament/tally';
import {
  advanced,
  begun,
  betterSeedWins,
  BOTH_LATE,
  DRAW,
  drawText,
  ended,
  FIRST_WINS,
  idsUpTo,
  inPlay,
  left,
  playedOut,
  SECOND_WINS,
} from './play';

const rowOf = (tournament, id) => standingsOf(tournament).find(({ playerId }) => playerId === id);
const ranksOf = (tournament) =>
  standingsOf(tournament)
    .map(({ playerId, rank }) => `${rank}:${playerId}`)
    .join(' ');
const ONE = { matchesPerPairing: 1 };

describe('a round robin', () => {
  test('of six follows the Berger table', async () => {
    expect(drawText(await playedOut(begun('round-robin', 6), () => DRAW))).toBe(
      '1-6 2-5 3-4 | 6-4 5-3 1-2 | 2-6 3-1 4-5 | 6-5 1-4 2-3 | 3-6 4-2 5-1',
    );
  });

  test('of five gives each a bye, which scores nothing, and equals share a rank', async () => {
    const tournament = await playedOut(begun('round-robin', 5), () => DRAW);
    expect(drawText(tournament)).toBe('1 2-5 3-4 | 4 5-3 1-2 | 2 3-1 4-5 | 5 1-4 2-3 | 3 4-2 5-1');
    expect(standingsOf(tournament).map(({ rank, points, draws }) => [rank, points, draws])).toEqual(
      Array(5).fill([1, 4, 8]),
    );
  });

  test('one who withdraws forfeits the match in play, and all that they still owed', async () => {
    let tournament = await advanced(await begun('round-robin', 4, { matchesPerPairing: 3 }));
    tournament = await advanced(ended(tournament, inPlay(tournament)[0][0], FIRST_WINS));
    tournament = await playedOut(left(tournament, '1'), () => DRAW);
    expect(rowOf(tournament, '1')).toMatchObject({ points: 1, wins: 1, losses: 8, withdrawn: true });
    const own = tournament.pairings.filter(({ players }) => players.includes('1'));
    expect(
      own.map(({ decidedBy, winnerId, legs }) => [
        decidedBy,
        winnerId,
        legs.filter(({ matchId }) => matchId).length,
      ]),
    ).toEqual([
      ['walkover', '4', 2],
      ['walkover', '2', 0],
      ['walkover', '3', 0],
    ]);
  });

  test('one who lets two pairings running go by is withdrawn, and one move starts the count again', async () => {
    const absent =
      (rounds) =>
      (players, { round }) =>
        players.includes('1') && rounds.includes(round)
          ? {
              points: players.map((id) => Number(id !== '1')),
              attendance: players.map((id) => (id === '1' ? 'missed' : 'idle')),
            }
          : DRAW;
    const stayed = await playedOut(begun('round-robin', 6), absent([1, 3, 5]));
    expect(stayed.entrants.filter((one) => one.withdrawn)).toEqual([]);
    const gone = await playedOut(begun('round-robin', 6), absent([2, 3]));
    expect(gone.entrants.filter((one) => one.withdrawn)).toEqual([
      { playerId: '1', withdrawn: true, reason: 'absent' },
    ]);
    expect(rowOf(gone, '1')).toMatchObject({ points: 1, draws: 2, losses: 8 });
  });
});

describe('standings', () => {
  const pairing = (players, ...points) => ({
    round: 1,
    players,
    legs: points.map((one) => ({ matchId: 'm', points: one })),
  });
  const halves = (id, count) => pairing([id, 'filler'], ...Array(count).fill([0.5, 0.5]));
  const tableOf = (format, ids, pairings) => ({
    format,
    terms: {},
    entrants: ids.map((playerId) => ({ playerId, withdrawn: false })),
    pairings,
  });

  test('wins over 1, 1.5 and 3.5 and draws with two on 3.5 give Buchholz 13 and Sonneborn-Berger 9.5, and a bye adds to neither', () => {
    const pairings = [
      ...['a', 'b', 'c'].map((id) => pairing(['me', id], [1, 0])),
      ...['d', 'e'].map((id) => pairing([id, 'me'], [0.5, 0.5])),
      pairing(['me'], [1]),
      ...Object.entries({ a: 2, b: 3, c: 7, d: 6, e: 6 }).map(([id, count]) => halves(id, count)),
    ];
    const tournament = tableOf('swiss', ['me', 'a', 'b', 'c', 'd', 'e', 'filler'], pairings);
    expect(rowOf(tournament, 'me')).toMatchObject({ points: 5, buchholz: 13, sonnebornBerger: 9.5 });
  });

  test('Buchholz breaks a tie in a Swiss alone', () => {
    const pairings = [
      pairing(['a', 'x'], [1, 0]),
      pairing(['b', 'y'], [1, 0]),
      pairing(['b', 'z'], [0, 1], [0, 1]),
    ];
    const ids = ['a', 'b', 'x', 'y', 'z'];
    expect(ranksOf(tableOf('swiss', ids, pairings))).toMatch(/^1:z 2:b 3:a/);
    expect(ranksOf(tableOf('round-robin', ids, pairings))).toMatch(/^1:z 2:a 2:b/);
  });
});

describe('a Swiss', () => {
  test('of eight has three rounds: the upper half against the lower, and then equals', async () => {
    expect(drawText(await playedOut(begun('swiss', 8), betterSeedWins))).toMatch(
      /^1-5 2-6 3-7 4-8 \| 1-3 2-4 5-7 6-8 \| 1-2 [^|]+ 7-8$/,
    );
  });

  test('gives the bye to the last, which scores as a pairing won', async () => {
    const tournament = await advanced(await begun('swiss', 5, { matchesPerPairing: 3 }));
    expect(tournament.pairings.at(-1)).toMatchObject({ players: ['5'], decidedBy: 'bye', winnerId: '5' });
    expect(rowOf(tournament, '5')).toMatchObject({ points: 3, buchholz: 0, sonnebornBerger: 0 });
  });

  test('finishes early when everyone has met', async () => {
    expect(await playedOut(begun('swiss', 4, { rounds: 9 }), () => DRAW)).toMatchObject({
      status: 'finished',
      round: 3,
      endReason: 'no-pairing',
    });
  });

  test('takes a late joiner into the next round, with no points', async () => {
    const tournament = await playedOut(
      joined(await advanced(await begun('swiss', 3)), 'late'),
      () => SECOND_WINS,
    );
    expect(
      tournament.pairings.filter(({ players }) => players.includes('late')).map(({ round }) => round),
    ).toEqual([2]);
    expect(tournament.rounds).toBe(2);
  });
});

describe('a knockout', () => {
  test('of eight keeps the best apart, and ranks by the round reached', async () => {
    const tournament = await playedOut(begun('knockout', 8), betterSeedWins);
    expect(drawText(tournament)).toBe('1-8 4-5 2-7 3-6 | 1-4 2-3 | 1-2');
    expect(ranksOf(tournament)).toBe('1:1 2:2 3:3 3:4 5:5 5:6 5:7 5:8');
  });

  test('of five gives its byes to the top three', async () => {
    expect(drawText(await playedOut(begun('knockout', 5), betterSeedWins))).toBe('1 4-5 2 3 | 1-4 2-3 | 1-2');
  });

  test('a level pairing plays on, two matches at a time', async () => {
    const { pairings } = await playedOut(begun('knockout', 2), (_, { leg }) =>
      leg === 3 ? SECOND_WINS : DRAW,
    );
    expect([
      pairings[0].legs.length,
      pointsIn(pairings[0]),
      pairings[0].winnerId,
      pairings[0].decidedBy,
    ]).toEqual([4, [1.5, 2.5], '2', 'points']);
  });

  test.each([DRAW, { ...BOTH_LATE, attendance: DRAW.attendance }])(
    'after four more, the lot is the one that the manual specifies',
    async (ending) => {
      const { pairings } = await playedOut(begun('knockout', 16, ONE), () => ending);
      const key = createHash('sha256').update('seed').digest();
      for (const { number, players, legs, winnerId, decidedBy } of pairings.slice(0, 8)) {
        const word = createHmac('sha256', key).update(`lot:1:${number}:0`).digest().readUInt32BE(0);
        expect([legs.length, decidedBy, winnerId]).toEqual([5, 'lot', players[word % 2]]);
      }
    },
  );

  test('if both leave a pairing, the next opponent has a bye', async () => {
    const both = ['1', '4'].reduce(left, await advanced(await begun('knockout', 4)));
    const tournament = await playedOut(both, betterSeedWins);
    expect([drawText(tournament), ranksOf(tournament)]).toEqual(['1-4 2-3 | 2', '1:2 2:1 2:3 2:4']);
  });
});

describe.each(['round-robin', 'swiss'])('with one match to a pairing, a %s', (format) => {
  test.each([7, 8, 13, 20, 32])(
    'of %i gives nobody a seat three times running, and balances the first seats',
    async (count) => {
      const { pairings } = await playedOut(begun(format, count, ONE), betterSeedWins);
      for (const id of idsUpTo(count)) {
        const seats = pairings
          .filter(({ players }) => players.length === 2 && players.includes(id))
          .map(({ players }) => players.indexOf(id))
          .join('');
        expect(seats).not.toMatch(/000|111/);
        expect(Math.abs(2 * seats.replaceAll('0', '').length - seats.length)).toBeLessThanOrEqual(
          format === 'swiss' ? 2 : 1,
        );
      }
    },
  );
});
