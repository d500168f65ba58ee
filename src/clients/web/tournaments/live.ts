// Follows a tournament. A large one changes many times a second, so it is read whole, at a pace, and not change by change.
import { useEffect, useRef, useState } from 'preact/hooks';
import { allItems, answer, Failure, pause } from '../api/calls';
import { api } from '../api/client';
import { session } from '../api/session';
import { useCell } from '../ui/cell';
import type { Pairing, RankedBy, Standing, Tournament } from './terms';

const PAGE = 200;
const WAIT_SECONDS = 25;
const SILENCE_MS = 40_000;
const RETRY_MS = 1500;
const BACKGROUND_MS = 10_000;
const LEAST_REST_MS = 500;
const REST_MS_PER_ENTRANT = 4;

/** What an entrant needs to know between two matches. */
export interface Progress {
  tournament: Tournament;
  /** Those of the current round, at least. */
  pairings: Pairing[];
  /** The player's match in play. */
  ownMatchId?: string;
}

export interface Tables extends Progress {
  standings: Standing[];
  rankedBy: RankedBy[];
}

type Reader<State> = (tournament: Tournament, signal: AbortSignal, last?: State) => Promise<State>;

export interface Live<State> {
  state?: State;
  connected: boolean;
  refusal?: Failure;
  /** Reads it at once, as after a change of the player's own. */
  refresh(): void;
}

export function useLiveTournament<State extends Progress>(id: string, read: Reader<State>): Live<State> {
  const player = useCell(session)?.id;
  const [live, setLive] = useState<Omit<Live<State>, 'refresh'>>({ connected: true });
  const [attempt, setAttempt] = useState(0);
  const last = useRef<State>();

  async function follow(stop: AbortSignal): Promise<void> {
    let version: number | undefined;
    while (!stop.aborted) {
      const line = new AbortController();
      const { signal } = line;
      const hangUp = (): void => line.abort();
      const watchdog = setTimeout(hangUp, SILENCE_MS);
      stop.addEventListener('abort', hangUp, { signal });
      // A browser allows six connections to a server, so a tab in the background holds none open.
      document.addEventListener('visibilitychange', () => document.hidden && hangUp(), { signal });
      const query =
        version === undefined || document.hidden ? {} : { afterVersion: version, wait: WAIT_SECONDS };
      let rest = RETRY_MS;
      try {
        const params = { path: { id }, query };
        const tournament = await answer(api.GET('/v1/tournaments/{id}', { params, signal }));
        if (tournament.version !== version) last.current = await read(tournament, signal, last.current);
        if (stop.aborted) return;
        version = tournament.version;
        setLive({ state: last.current, connected: true });
        rest = Math.max(LEAST_REST_MS, tournament.entrantCount * REST_MS_PER_ENTRANT);
      } catch (error) {
        if (stop.aborted) return;
        const failure = error instanceof Failure ? error : undefined;
        if (failure && failure.status < 500 && !failure.passing)
          return setLive({ connected: true, refusal: failure });
        if (!document.hidden) setLive({ state: last.current, connected: false });
        // So that the next try does not wait for a change before it says that the connection is back.
        version = undefined;
        rest = Math.max(rest, failure?.retryAfterMs ?? 0);
      } finally {
        clearTimeout(watchdog);
        hangUp();
      }
      await pause(document.hidden ? BACKGROUND_MS : rest, stop);
    }
  }

  useEffect(() => {
    const stop = new AbortController();
    void follow(stop.signal);
    return () => stop.abort();
  }, [id, player, attempt]);
  return { ...live, refresh: () => setAttempt((count) => count + 1) };
}

export async function readProgress(tournament: Tournament, signal: AbortSignal): Promise<Progress> {
  const { id, round } = tournament;
  const [pairings, ownMatchId] = await Promise.all([
    round > 0 ? readPairings(id, round, signal) : [],
    readOwnMatch(tournament, signal),
  ]);
  return { tournament, pairings, ownMatchId };
}

/** With the pairings of every round, except in a Swiss, which shows one round at a time. */
export async function readTables(
  tournament: Tournament,
  signal: AbortSignal,
  last?: Tables,
): Promise<Tables> {
  if (tournament.round === 0) return { tournament, pairings: [], standings: [], rankedBy: [] };
  const [progress, earlier, table] = await Promise.all([
    readProgress(tournament, signal),
    tournament.format === 'swiss' ? [] : readEarlierRounds(tournament, signal, last),
    readStandings(tournament.id, signal),
  ]);
  return { ...progress, ...table, pairings: [...earlier, ...progress.pairings] };
}

export function readPairings(id: string, round: number | undefined, signal: AbortSignal): Promise<Pairing[]> {
  return allItems((cursor) =>
    answer(
      api.GET('/v1/tournaments/{id}/pairings', {
        params: { path: { id }, query: { round, cursor, limit: PAGE } },
        signal,
      }),
    ),
  );
}

/** A round that is over changes only when a player is renamed. */
async function readEarlierRounds(
  tournament: Tournament,
  signal: AbortSignal,
  last?: Tables,
): Promise<Pairing[]> {
  const { id, round, entrants } = tournament;
  if (round === 1) return [];
  const sameNames = last?.tournament.entrants.every(
    ({ player }, place) => player === entrants[place]?.player,
  );
  if (!last || !sameNames || last.tournament.round < round - 1)
    return (await readPairings(id, undefined, signal)).filter((pairing) => pairing.round < round);
  const known = last.pairings.filter((pairing) => pairing.round < last.tournament.round);
  return last.tournament.round < round ? [...known, ...(await readPairings(id, round - 1, signal))] : known;
}

async function readStandings(
  id: string,
  signal: AbortSignal,
): Promise<Pick<Tables, 'standings' | 'rankedBy'>> {
  let rankedBy: RankedBy[] = [];
  const rows = await allItems(async (cursor) => {
    const params = { path: { id }, query: { cursor, limit: PAGE } };
    const page = await answer(api.GET('/v1/tournaments/{id}/standings', { params, signal }));
    rankedBy = page.rankedBy;
    return page;
  });
  // A row that moved while the pages were read may be on two of them.
  const once = new Map(rows.map((row) => [row.player, row]));
  return { rankedBy, standings: [...once.values()].sort((one, other) => one.rank - other.rank) };
}

async function readOwnMatch(tournament: Tournament, signal: AbortSignal): Promise<string | undefined> {
  const player = ownEntry(tournament)?.player;
  if (!player || tournament.status !== 'running') return undefined;
  const query = { tournament: tournament.id, player, status: 'active', limit: 1 } as const;
  return (await answer(api.GET('/v1/matches', { params: { query }, signal }))).items[0]?.id;
}

export function ownEntry({ entrants }: Tournament): Tournament['entrants'][number] | undefined {
  return entrants.find(({ playerId }) => playerId === session.value?.id);
}
