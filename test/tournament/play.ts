import { founded } from '../../src/tournament/founding';
import { joined, started, withdrawn } from '../../src/tournament/entry';
import { legsToStart, matchOrders, scored, withStarted } from '../../src/tournament/legs';
import { roundIsOver, settled, withNextRound } from '../../src/tournament/progress';
import { bySeat } from '../../src/tournament/record';
import { nextSwissRound, swissDraw } from '../../src/tournament/swiss';
import { legCount } from '../../src/tournament/tally';

// A tournament with no server: the test says how each match ends. Entrants are '1', '2' and so on, in seeding order.

export const idsUpTo = (count) => Array.from({ length: count }, (_, index) => String(index + 1));

export const FIRST_WINS = { points: [1, 0], attendance: ['played', 'played'] };
export const SECOND_WINS = { points: [0, 1], attendance: ['played', 'played'] };
export const DRAW = { points: [0.5, 0.5], attendance: ['played', 'played'] };
export const BOTH_LATE = { points: [0, 0], attendance: ['missed', 'missed'] };
export const betterSeedWins = ([first, second]) =>
  Number(first) < Number(second) ? FIRST_WINS : SECOND_WINS;

const nextRound = (tournament) =>
  withNextRound(tournament, 0, async (swiss) => swissDraw(nextSwissRound(swiss)));

const GAME = { name: 'Any', rulesVersion: 1, seats: { min: 2, max: 16 } };

export function begun(format, count, terms = {}) {
  const founding = { id: 't', seed: 'seed', organiserId: 'o', options: {}, named: [], now: 0, game: GAME };
  if (terms.contest) founding.named = idsUpTo(count);
  const open = founded({ name: 'Cup', game: 'any', format, ...terms }, founding);
  return nextRound(started(idsUpTo(count).reduce(joined, open), () => 1500, 0));
}

/** As `[board, players by seat]`. */
export function inPlay({ pairings }) {
  return pairings
    .filter(({ legs }) => legs.at(-1)?.points === null)
    .map((pairing) => [
      {
        round: pairing.round,
        pairing: pairing.number,
        leg: legCount(pairing),
        matchId: pairing.legs.at(-1).matchId,
      },
      bySeat(legCount(pairing), pairing.players),
    ]);
}

export const left = (tournament, playerId) => withdrawn(tournament, playerId, { reason: 'left' });

export const ended = (tournament, board, ending) => settled(scored(tournament, [{ ...board, ...ending }]));

/** Takes every step that waits for no player. */
export async function advanced(given) {
  for (let tournament = given; ;) {
    const [forced] = matchOrders(tournament);
    const boards = legsToStart(tournament);
    if (forced) {
      const [board, players] = inPlay(tournament).find(([{ matchId }]) => matchId === forced.matchId);
      const points = players.map((id) => Number(forced.leaverId !== undefined && id !== forced.leaverId));
      tournament = ended(tournament, board, { points, attendance: ['idle', 'idle'] });
    } else if (roundIsOver(tournament)) tournament = await nextRound(tournament);
    else if (boards.length === 0) return tournament;
    else
      tournament = withStarted(
        tournament,
        boards.map((one) => ({ ...one, matchId: `${one.round}.${one.pairing}.${one.leg}` })),
      );
  }
}

/** `endingOf` is given the players by seat, and the board. */
export async function playedOut(given, endingOf) {
  let tournament = await advanced(await given);
  while (tournament.status === 'running') {
    for (const [board, players] of inPlay(tournament))
      tournament = ended(tournament, board, endingOf(players, board));
    tournament = await advanced(tournament);
  }
  return tournament;
}

export function drawText({ pairings, round: last }) {
  const roundText = (round) =>
    pairings.filter((one) => one.round === Number(round)).map(({ players }) => players.join('-'));
  return idsUpTo(last)
    .map((round) => roundText(round).join(' '))
    .join(' | ');
}
