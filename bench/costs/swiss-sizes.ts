// How the cost of a Swiss round grows with its field. Every match is resigned at once, so that little is play.
import type { MatchPage, Tournament } from '../../src/contract/types';
import { at } from '../../src/engine/at';
import { Connection } from '../support/connection';
import type { Running } from '../support/processes';
import { median, printHeading, printRow, printTarget, timed } from '../support/report';

const [SMALL, LARGE] = [50, 500];
const ROUNDS = 7;

interface Turn {
  entrant: Connection;
  matchId: string;
}

/** In milliseconds, the median over a tournament's rounds. */
interface Times {
  whole: number;
  /** From the last result of a round until everyone has their next match. */
  between: number;
}

async function turnOf(entrant: Connection): Promise<Turn> {
  const { items } = await entrant.get<MatchPage>('/v1/players/me/turns?wait=60');
  return { entrant, matchId: at(items, 0).id };
}

const resign = ({ entrant, matchId }: Turn): Promise<unknown> =>
  entrant.post(`/v1/matches/${matchId}/resign`, {});

async function timesOf({ url }: Running, count: number): Promise<Times> {
  const entrants = await Promise.all(Array.from({ length: count }, () => Connection.signedUp(url)));
  const organiser = at(entrants, 0);
  const { id } = await organiser.post<Tournament>('/v1/tournaments', {
    name: 'Open',
    game: 'rock-paper-scissors',
    format: 'swiss',
    rounds: ROUNDS + 1,
    matchesPerPairing: 1,
  });
  await Promise.all(entrants.map((entrant) => entrant.post(`/v1/tournaments/${id}/join`, {})));
  await organiser.post(`/v1/tournaments/${id}/start`, {});

  const rounds: Times[] = [];
  let turns = await Promise.all(entrants.map(turnOf));
  while (rounds.length < ROUNDS) {
    const shuffled = turns.toSorted(() => Math.random() - 0.5);
    const losers = [...new Map(shuffled.map((turn) => [turn.matchId, turn])).values()];
    const ending = await timed(() => Promise.all(losers.slice(1).map(resign)));
    const between = await timed(async () => {
      await resign(at(losers, 0));
      turns = await Promise.all(entrants.map(turnOf));
    });
    rounds.push({ whole: ending + between, between });
  }
  await organiser.post(`/v1/tournaments/${id}/cancel`, {});
  for (const entrant of entrants) entrant.close();
  return medianOf(rounds);
}

function medianOf(all: readonly Times[]): Times {
  return { whole: median(all.map(({ whole }) => whole)), between: median(all.map(({ between }) => between)) };
}

/** The small field plays before and after the large one, as a machine's speed drifts. */
export async function measureSwissSizes(server: Running): Promise<void> {
  // These warm the server up, and start its worker thread.
  for (let runs = 0; runs < 3; runs++) await timesOf(server, SMALL);
  const before = [await timesOf(server, SMALL), await timesOf(server, SMALL)];
  const large = await timesOf(server, LARGE);
  const small = medianOf([...before, await timesOf(server, SMALL)]);
  printHeading('A round of a Swiss', 'Entrants', 'Whole, ms', 'Between rounds, ms');
  printRow(SMALL, small.whole, small.between);
  printRow(LARGE, large.whole, large.between);
  printTarget(`A whole round of ${LARGE} over one of ${SMALL}`, large.whole / small.whole, 'at most', 15);
  printTarget('The same between rounds', large.between / small.between, 'at most', 15);
}
