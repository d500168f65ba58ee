import { query } from '../../releases/released-database';
import { tablesWith } from '../../support/tables';
import { pathOf, SECOND } from '../matches/requests';
import { pathTo } from '../tournaments/steps';
import { CLOCK_SECONDS } from './commands';

// What must hold after any course of events. It is worked out from the docs and the club's diary, with no code of the
// product's.

const DISQUALIFIED = ['removed', 'suspended', 'erased'];
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const isResignation = (move) => move?.type === 'resign';
const deedsOf = (club, playerId, ...deeds) =>
  club.deeds.filter((one) => one.playerId === playerId && deeds.includes(one.deed));

/** Every match, with its `moves`. */
export async function allMatches({ operator }) {
  const matches = await operator.readAll('/v1/matches');
  for (const match of matches) match.moves = await operator.readAll(pathOf(match, '/moves'));
  return matches;
}

/** Each resignation was its player's own doing, each time-out took the whole clock, and each removal happened. */
export function checkEnding(club, match) {
  const { id, tournamentId, seats, moves, abort } = match;
  const inIt = (deed) => tournamentId !== null && deed.tournamentId === tournamentId;
  const leftAt = (seat) =>
    deedsOf(club, seats[seat].playerId, 'resigned', 'left', 'cancelled', 'erased').filter(
      (deed) => deed.matchId === id || deed.themself || inIt(deed),
    );
  const wasTakenOut = (seat) =>
    deedsOf(club, seats[seat].playerId, ...DISQUALIFIED).some((deed) =>
      deed.deed === 'removed' ? inIt(deed) : !deed.themself,
    );
  for (const { seat, by, move, at } of moves) {
    if (by === 'player' && isResignation(move)) {
      const cause = leftAt(seat).find((deed) => deed.at === Date.parse(at));
      expect({ id, seat, resignedBy: cause?.deed }).toEqual({ id, seat, resignedBy: expect.any(String) });
      club.reach(`a resignation by one who ${cause.deed}`);
    }
    if (by === 'operator') expect([id, wasTakenOut(seat)]).toEqual([id, true]);
  }
  if (abort?.reason === 'removed') expect([id, abort.seats.every(wasTakenOut)]).toEqual([id, true]);
  if (abort?.reason === 'withdrawn') expect(leftAt(abort.seats[0])).not.toEqual([]);
  expect([id, abort?.reason]).not.toEqual([id, 'game-fault']);
  club.reach(`a match that ended as ${abort?.reason ?? match.result.reason}`);

  // In Rock Paper Scissors both seats have one turn, which begins with the match.
  for (const [index, { by, at }] of moves.entries()) {
    if (by !== 'clock') continue;
    const earlier = match.game === 'count-up' ? moves.slice(0, index) : [];
    const since = Date.parse(
      earlier.findLast(({ move }) => !isResignation(move))?.at ?? match.result?.startedAt ?? 0,
    );
    const playable = club.playableMs(match, since, Date.parse(at));
    expect([id, Math.min(playable, CLOCK_SECONDS * SECOND)]).toEqual([id, CLOCK_SECONDS * SECOND]);
    if (playable < Date.parse(at) - since) club.reach('a time-out after a gap');
  }
}

/** Whether somebody else had taken a player out of this match by the time that it finished. */
function wasKeptFrom(club, { tournamentId, moves, result }, { seat, playerId }) {
  const [started, finished] = [result.startedAt, result.finishedAt].map(Date.parse);
  const resigned = moves.find((one) => one.seat === seat && isResignation(one.move) && one.by !== 'operator');
  const end = resigned ? Date.parse(resigned.at) : finished;
  return deedsOf(club, playerId, ...DISQUALIFIED).some(
    ({ deed, at, racing, themself, ...about }) =>
      !themself &&
      (deed !== 'removed' || about.tournamentId === tournamentId) &&
      at >= started &&
      (racing ? at < end : at <= end),
  );
}

/** A rating moves only in a rated match that its player could play, and a profile shows where those have led. */
export async function checkRatings(club, matches) {
  const latest = new Map();
  for (const result of (await club.operator.readAll('/v1/results')).reverse()) {
    const match = matches.find(({ id }) => id === result.matchId);
    const rated = result.seats.filter(({ rating }) => rating);
    const kept = result.seats.filter((seat) => wasKeptFrom(club, match, seat));
    const unfair = result.seats.length - kept.length < 2 || !result.rated ? rated : kept;
    expect([match.id, unfair.filter(({ rating }) => rating)]).toEqual([match.id, []]);
    if (kept.length > 0 && rated.length > 0) club.reach('a rated table that somebody was taken from');

    const finished = Date.parse(result.finishedAt);
    expect([match.id, club.playableMs(match, finished - 1, finished + 1) > 0]).toEqual([match.id, true]);
    for (const { playerId, rating } of rated) {
      const key = `${playerId} ${result.game}`;
      const before = latest.get(key) ?? { rating: rating.before, played: 0 };
      expect([match.id, rating.before]).toEqual([match.id, before.rating]);
      latest.set(key, { rating: rating.after, played: before.played + 1 });
    }
  }
  for (const player of club.players) {
    const { standings } = await player.read('/v1/players/me');
    const shown = standings.map(({ game, rating, played }) => [`${player.id} ${game}`, { rating, played }]);
    expect(new Map(shown)).toEqual(new Map([...latest].filter(([key]) => key.startsWith(player.id))));
  }
}

/** Each player is as the diary says, and nothing is left of an erased one or of a name that was given up. */
export async function checkAccounts(club) {
  const { database } = club.server;
  const listed = await club.operator.readAll('/v1/players');
  expect(new Set(listed.map(({ id, name, suspended }) => [id, name, suspended]))).toEqual(
    new Set(club.players.map(({ id, name, status }) => [id, name, status === 'suspended'])),
  );
  const withStandings = (await query(database, 'SELECT "playerId" FROM "Standing"')).map(
    ({ playerId }) => playerId,
  );
  for (const erased of club.everyone.filter(({ status }) => status === 'erased')) {
    await erased.get('/v1/players/me').expect(401);
    expect(withStandings).not.toContain(erased.id);
  }
  const gone = [
    ...[...club.names].filter((name) => !club.players.some((player) => player.name === name)),
    ...[...club.titles].filter(([, { status }]) => status === 'erased').map(([title]) => title),
  ];
  if (gone.length > 0) expect(await tablesWith(database, gone.join('|'))).toEqual([]);
}

/** What a match is worth to each of a pairing's entrants. */
function pointsFrom({ seats, result, abort }, entrants) {
  return entrants.map(({ playerId }) => {
    const { seat } = seats.find((one) => one.playerId === playerId);
    if (result) return { win: 1, draw: 0.5, loss: 0 }[result.seats[seat].outcome];
    return Number(['removed', 'withdrawn'].includes(abort.reason) && !abort.seats.includes(seat));
  });
}

/** The points of each of a pairing's matches, and of the walkovers for those that were still owed. */
function legsOf({ format, matchesPerPairing }, pairing, entrants, matches) {
  const played = pairing.matchIds.map((id) => pointsFrom(matches.get(id), entrants));
  const isBye = entrants.length === 1;
  const counts = pairing.decidedBy !== null && (!isBye || format === 'swiss');
  const owed = counts ? Math.max(0, matchesPerPairing - played.length) : 0;
  // One who is out now may have been in at the time. Only the pairing says which of two went first.
  const walkover = entrants.map(({ withdrawn }, side) =>
    Number(!withdrawn || pairing.points[side] > sum(played.map((points) => points[side]))),
  );
  if (owed > 0) expect(sum(walkover)).toBeLessThan(2);
  return [...played, ...Array(owed).fill(walkover)];
}

function tableFrom({ format, entrants }, pairings) {
  const own = (entrant) =>
    pairings.flatMap((pairing) => {
      const side = pairing.entrants.indexOf(entrant);
      const legs = pairing.legs.map((points) => ({ scored: points[side], conceded: points[1 - side] }));
      return side === -1 ? [] : [{ ...pairing, legs, opponent: pairing.entrants[1 - side] }];
    });
  const scoredIn = ({ legs }) => sum(legs.map(({ scored }) => scored));
  const pointsOf = (entrant) => sum(own(entrant).map(scoredIn));
  const rows = entrants.map((entrant) => {
    const legs = own(entrant).flatMap((pairing) => pairing.legs);
    const met = own(entrant).filter((pairing) => pairing.opponent && pairing.legs.length > 0);
    const row = {
      player: entrant.player,
      points: pointsOf(entrant),
      wins: legs.filter(({ scored }) => scored === 1).length,
      draws: legs.filter(({ scored }) => scored === 0.5).length,
      losses: legs.filter(({ conceded }) => conceded === 1).length,
      buchholz: sum(met.map(({ opponent }) => pointsOf(opponent))),
      sonnebornBerger: sum(met.map((pairing) => scoredIn(pairing) * pointsOf(pairing.opponent))),
      withdrawn: entrant.withdrawn,
      withdrawnReason: entrant.withdrawnReason,
    };
    const last = own(entrant).at(-1);
    const figures = {
      'round-robin': [row.points, row.sonnebornBerger, row.wins],
      swiss: [row.points, row.buchholz, row.sonnebornBerger, row.wins],
      knockout: [last ? last.round + Number(last.winner === entrant.player) : 0],
    }[format];
    return { row, merit: [Number(!DISQUALIFIED.includes(entrant.withdrawnReason)), ...figures] };
  });
  const beats = (one, other) => one.map((figure, index) => figure - other[index]).find(Boolean) > 0;
  return rows.map(({ row, merit }) => ({
    ...row,
    rank: 1 + rows.filter((other) => beats(other.merit, merit)).length,
  }));
}

function latePlayers({ seats, moves, abort }) {
  const timedOut = moves.filter(({ by }) => by === 'clock').map(({ seat }) => seat);
  const late = ['no-show', 'all-late'].includes(abort?.reason) ? abort.seats : timedOut;
  return late.map((seat) => seats[seat].playerId);
}

/** An entrant is out for a reason that the diary has, and whoever left or was removed is out. */
function checkWithdrawals(club, { id, entrants }, matches) {
  for (const { playerId, withdrawnReason: reason } of entrants) {
    const deeds = deedsOf(club, playerId, 'left', ...DISQUALIFIED);
    const [own] = deeds.filter(({ tournamentId }) => tournamentId === id);
    const theirs = [...matches.values()].filter(({ seats }) =>
      seats.some((one) => one.playerId === playerId),
    );
    const lateIn = theirs.map(latePlayers).filter((late) => late.length > 0);
    const stayedAway = lateIn.length >= 2 && lateIn.flat().includes(playerId);
    const possible = [
      null,
      ...deeds.filter(({ tournamentId }) => !tournamentId).map(({ deed }) => deed),
      ...(stayedAway ? ['absent'] : []),
    ];
    expect(own ? [own.deed] : possible).toContain(reason);
    if (reason) club.reach(`an entrant who is out as ${reason}`);
  }
}

/** A tournament has ended, and its pairings, its table and its winners follow from its matches. */
export async function checkTournament(club, { id }, everyMatch) {
  const { operator } = club;
  const tournament = await operator.read(pathTo({ id }));
  const { status, format, entrants, winners, note } = tournament;
  const matches = new Map(everyMatch.filter((one) => one.tournamentId === id).map((one) => [one.id, one]));
  const pairings = await operator.readAll(pathTo({ id }, '/pairings'));
  club.note(`checking ${JSON.stringify({ tournament, pairings })}`);
  expect(['finished', 'cancelled']).toContain(status);
  expect(pairings.flatMap(({ matchIds }) => matchIds).sort()).toEqual([...matches.keys()].sort());
  for (const { rulesVersion } of matches.values()) expect(rulesVersion).toBe(tournament.rulesVersion);
  checkWithdrawals(club, tournament, matches);

  const meetings = pairings.map(({ players }) => players.toSorted().join());
  if (format !== 'knockout') expect([...new Set(meetings)]).toEqual(meetings);
  for (const pairing of pairings) {
    pairing.entrants = pairing.players.map((name) => entrants.find(({ player }) => player === name));
    pairing.legs = legsOf(tournament, pairing, pairing.entrants, matches);
    const points = pairing.players.map((_, side) => sum(pairing.legs.map((leg) => leg[side])));
    expect(pairing.points).toEqual(points);
    if (status === 'finished') expect(pairing.decidedBy).not.toBeNull();
    const ahead = points[0] === points[1] ? null : pairing.players[points[0] > points[1] ? 0 : 1];
    if (pairing.decidedBy === 'points') expect(pairing.winner).toBe(ahead);
    if (pairing.decidedBy === 'walkover') expect(pairing.entrants.some((one) => one.withdrawn)).toBe(true);
    if (pairing.decidedBy) club.reach(`a pairing decided by ${pairing.decidedBy}`);
  }

  const table = tableFrom(tournament, pairings);
  const standings = await operator.readAll(pathTo({ id }, '/standings'));
  const movers = [...matches.values()].flatMap(({ seats, moves }) =>
    moves
      .filter(({ by, move }) => by !== 'clock' && move.type !== 'resign')
      .map(({ seat }) => seats[seat].player),
  );
  const noElo = { elo: null, eloLow: null, eloHigh: null, aheadOfNext: null };
  expect(new Set(standings)).toEqual(
    new Set(table.map((row) => ({ ...row, ...noElo, moved: movers.includes(row.player) }))),
  );
  const first = table
    .filter(({ rank, withdrawnReason }) => rank === 1 && !DISQUALIFIED.includes(withdrawnReason))
    .filter(({ player, points }) => (format === 'knockout' ? player === pairings.at(-1)?.winner : points > 0))
    .map(({ player }) => player);
  const hasWinners = status === 'finished' && !note?.includes('no champion');
  expect(winners.toSorted()).toEqual(hasWinners ? first.sort() : []);
  if (winners.length === 0) expect(note).not.toBeNull();
  club.reach(status === 'finished' ? `a finished ${format}` : 'a cancelled tournament');
  if (tournament.rulesVersion === 2 && matches.size > 0) club.reach('a tournament of version 2');
}
