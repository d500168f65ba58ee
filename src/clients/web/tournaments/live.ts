// Follows a tournament. A large one changes many times a second, so it is read whole, at a pace, and
// not change by change.
import { useState } from 'preact/hooks';
import type { Api } from '../../sdk/api';
import { entrantOf } from '../../sdk/state';
import type { Pairing, Schemas, Tournament } from '../../sdk/types';
import { api, pause } from '../api/client';
import { session } from '../api/session';
import { type FeedStatus, useFeed } from '../ui/feed';
import type { RankedBy, Standing } from './terms';

/** A connection that is silent for this long is taken for dead. */
const SILENCE_MS = 40_000;
const LEAST_REST_MS = 500;
const REST_MS_PER_ENTRANT = 4;

/** What an entrant needs to know between two matches. */
export interface Progress {
  tournament: Tournament;
  /** The pairings of the current round, and perhaps of earlier ones. A knockout has them all. */
  pairings: Pairing[];
  /** It may be empty until the tournament has finished. */
  standings: Standing[];
  /** The player's match in play. */
  ownMatchId?: string;
}

export interface TournamentDetails extends Progress {
  rankedBy: RankedBy[];
  sprt: Schemas['SprtResult'] | null;
}

type Reader<State> = (server: Api, tournament: Tournament, last?: State) => Promise<State>;

interface LiveTournament<State> {
  state?: State;
  status: FeedStatus;
  /** Reads it at once, as after a change of the player's own. */
  refresh(): void;
}

export function useLiveTournament<State extends Progress>(
  id: string,
  read: Reader<State>,
): LiveTournament<State> {
  const [state, setState] = useState<State>();
  const [refreshes, setRefreshes] = useState(0);

  async function* open(signal: AbortSignal, last?: State): AsyncGenerator<State> {
    const server = api.with({ signal, timeoutMs: SILENCE_MS });
    let tournament = await server.tournament(id);
    for (;;) {
      if (last?.tournament.version !== tournament.version) last = await read(server, tournament, last);
      yield last;
      await pause(Math.max(LEAST_REST_MS, tournament.entrantCount * REST_MS_PER_ENTRANT), signal);
      tournament = await server.waitForTournament(id, tournament.version);
    }
  }

  const status = useFeed({ open, onValue: setState }, [id, session.value?.id, refreshes]);
  return { state, status, refresh: () => setRefreshes((count) => count + 1) };
}

export function readProgress(server: Api, tournament: Tournament, last?: Progress): Promise<Progress> {
  const { format, status } = tournament;
  return readParts(server, tournament, last, {
    earlierRounds: format === 'knockout',
    table: status === 'finished',
  });
}

/** At larger tables, two entrants may meet several times, and have no score of their own against each other. */
export function hasCrossTable({ format, seats }: Tournament): boolean {
  return format === 'round-robin' && seats === 2;
}

/** A bracket and a cross-table need the pairings of every round. Otherwise one round is shown at a time. */
export function readDetails(
  server: Api,
  tournament: Tournament,
  last?: Progress,
): Promise<TournamentDetails> {
  const earlierRounds = tournament.format === 'knockout' || hasCrossTable(tournament);
  return readParts(server, tournament, last, { earlierRounds, table: true });
}

async function readParts(
  server: Api,
  tournament: Tournament,
  last: Progress | undefined,
  wanted: { earlierRounds: boolean; table: boolean },
): Promise<TournamentDetails> {
  const { id, round } = tournament;
  const noTable = { standings: [], rankedBy: [], sprt: null };
  if (round === 0) return { tournament, pairings: [], ...noTable };
  const [current, earlier, table, ownMatchId] = await Promise.all([
    server.pairings(id, round),
    wanted.earlierRounds ? readEarlierRounds(server, tournament, last) : [],
    wanted.table ? readStandings(server, id) : noTable,
    readOwnMatch(server, tournament),
  ]);
  return { tournament, pairings: [...earlier, ...current], ...table, ownMatchId };
}

/** A round that is over changes only when a player is renamed. */
async function readEarlierRounds(server: Api, tournament: Tournament, last?: Progress): Promise<Pairing[]> {
  const { id, round, entrants } = tournament;
  if (round === 1) return [];
  const sameNames = last?.tournament.entrants.every(
    ({ player }, place) => player === entrants[place]?.player,
  );
  if (!last || !sameNames || last.tournament.round < round - 1)
    return (await server.pairings(id)).filter((pairing) => pairing.round < round);
  const known = last.pairings.filter((pairing) => pairing.round < last.tournament.round);
  return last.tournament.round < round ? [...known, ...(await server.pairings(id, round - 1))] : known;
}

async function readStandings(
  server: Api,
  id: string,
): Promise<Pick<TournamentDetails, 'standings' | 'rankedBy' | 'sprt'>> {
  const { items: rows, rankedBy, sprt } = await server.standings(id);
  // A row that moved while the pages were read may be on two of them.
  const once = new Map(rows.map((row) => [row.player, row]));
  return { rankedBy, sprt, standings: [...once.values()].sort((one, other) => one.rank - other.rank) };
}

async function readOwnMatch(server: Api, tournament: Tournament): Promise<string | undefined> {
  const player = ownEntry(tournament)?.player;
  if (!player || tournament.status !== 'running') return undefined;
  const query = { tournament: tournament.id, player, status: 'active', limit: 1 } as const;
  return (await server.matches(query)).items[0]?.id;
}

export function ownEntry(tournament: Tournament): Tournament['entrants'][number] | undefined {
  return entrantOf(tournament, session.value?.id);
}
