import { games } from '../../src/games';
import { afterMatch, NEWCOMER } from '../../src/ratings/glicko';
import { GameRegistry } from '../../src/services/games';
import { Verifier } from '../../src/services/proof/verify';

const verifier = new Verifier(new GameRegistry(games));
const idsOf = (items, key) => items.map((item) => item[key]).sort();

/** Every match has all its moves, every ended one verifies, and the standings equal a recount of the results. */
export async function expectWhole({ guest }) {
  const matches = await guest.readAll('/v1/matches?limit=200');
  const stored = new Map();
  for (const { id, status, moveCount } of matches) {
    const transcript = status === 'finished' ? await guest.read(`/v1/matches/${id}/transcript`) : null;
    if (transcript) verifier.verify(transcript);
    const moves = transcript?.moves ?? (await guest.readAll(`/v1/matches/${id}/moves`));
    expect(moves).toHaveLength(moveCount);
    stored.set(id, { moves, result: transcript?.result ?? null });
  }
  const results = await guest.readAll('/v1/results?limit=200');
  const finished = matches.filter(({ status }) => status === 'finished');
  expect(idsOf(results, 'matchId')).toEqual(idsOf(finished, 'id'));
  for (const game of new Set(results.map((result) => result.game))) {
    const rated = results.filter((result) => result.game === game && result.rated);
    expectRecount(await guest.readAll(`/v1/leaderboards/${game}`), rated.reverse());
  }
  return stored;
}

/** Ends the traffic. The server must then hold exactly what was acknowledged: nothing lost, nothing twice. */
export async function expectExactly(traffic, server) {
  await traffic.finish();
  expect(Object.fromEntries(await expectWhole(server))).toEqual(Object.fromEntries(traffic.acknowledged));
}

function expectRecount(board, results) {
  const standings = new Map();
  for (const { seats } of results) {
    const after = afterMatch(
      seats.map(({ player }) => standings.get(player) ?? NEWCOMER),
      seats.map(({ outcome }) => outcome),
    );
    for (const { seat, player, rating } of seats) {
      expect(rating.after).toBeCloseTo(after[seat].rating, 1);
      standings.set(player, after[seat]);
    }
  }
  expect(idsOf(board, 'player')).toEqual([...standings.keys()].sort());
  for (const row of board) {
    const { rating, played, wins, losses, draws } = standings.get(row.player);
    expect(row).toMatchObject({ rating: expect.closeTo(rating, 1), played, wins, losses, draws });
  }
}
