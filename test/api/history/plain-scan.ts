// What each question should come to, worked out the slow and obvious way.

export function scan(results, filters) {
  const { game, player, opponent, outcome, label, rated, tag, since, until, reason } = filters;
  const options = Object.entries(filters).filter(([name]) => name.startsWith('options.'));
  const holdsSeat = ({ seats }) =>
    seats.some(
      (mine) =>
        mine.player === player &&
        (!outcome || mine.outcome === outcome) &&
        (!opponent || seats.some((other) => other !== mine && other.player === opponent)),
    );
  return results.filter(
    (result) =>
      (!game || result.game === game) &&
      (!player || holdsSeat(result)) &&
      (!label || result.seats.some((seat) => seat.label.toLowerCase() === label.toLowerCase())) &&
      (rated === undefined || result.rated === rated) &&
      (!reason || result.reason === reason) &&
      (!filters.seats || result.seats.length === filters.seats) &&
      options.every(([name, value]) => result.options[name.slice('options.'.length)] === value) &&
      (!tag || result.tag === tag) &&
      (!since || new Date(result.finishedAt) >= new Date(since)) &&
      (!until || new Date(result.finishedAt) < new Date(until)),
  );
}

/** One player's outcomes in these results, in their order. */
export function outcomesOf(results, name) {
  return results.flatMap(({ seats }) =>
    seats.filter(({ player }) => player === name).map((seat) => seat.outcome),
  );
}

export function recordOf(outcomes) {
  const count = (wanted) => outcomes.filter((outcome) => outcome === wanted).length;
  return { played: outcomes.length, wins: count('win'), losses: count('loss'), draws: count('draw') };
}

export function playersOf(results) {
  return [...new Set(results.flatMap(({ seats }) => seats.map(({ player }) => player)))];
}

export function seatsAPlayerTwice(result) {
  return playersOf([result]).length < result.seats.length;
}

export function recount(results) {
  const wonBy = (seat) => results.filter(({ winner }) => winner === seat).length;
  const mean = (figure) =>
    expect.closeTo(
      results.reduce((sum, result) => sum + figure(result) / results.length, 0),
      1.9,
    );
  const countedFor = (player) => results.filter((result) => outcomesOf([result], player).length === 1);
  return {
    matches: results.length,
    draws: wonBy(null),
    winsBySeat: Array.from({ length: Math.max(2, ...results.map(({ seats }) => seats.length)) }, (_, seat) =>
      wonBy(seat),
    ),
    meanMoves: mean(({ moveCount }) => moveCount),
    meanSeconds: mean(({ startedAt, finishedAt }) => (new Date(finishedAt) - new Date(startedAt)) / 1000),
    players: playersOf(results)
      .filter((player) => countedFor(player).length > 0)
      .map((player) => {
        const outcomes = outcomesOf(countedFor(player), player);
        const streaks = outcomes
          .map(([initial]) => initial)
          .join('')
          .split(/[ld]/);
        return {
          player,
          ...recordOf(outcomes),
          longestWinStreak: Math.max(...streaks.map(({ length }) => length)),
        };
      }),
    truncated: false,
  };
}

/** Each of a transcript's moves with the milliseconds since its seat could first have made it. */
export function thinkingOf({ game, moves, result }) {
  let began = result.startedAt;
  let thrown = 0;
  return moves.map((move) => {
    const thinkingMs = new Date(move.at) - new Date(began);
    if (game !== 'rock-paper-scissors' || ++thrown % 2 === 0) began = move.at;
    return { ...move, thinkingMs };
  });
}
