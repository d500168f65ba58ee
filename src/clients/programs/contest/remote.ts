// A contest with `--url`: its matches are on a server, and the runner plays all the programs' seats over HTTP.
import type { Api } from '../../sdk/api';
import { hasEnded } from '../../sdk/state';
import type { Match, MoveRecord } from '../../sdk/types';
import type { ProgramError } from '../faults';
import { playTournament } from '../finding-matches';
import { resignFor, sendMove } from '../runner';
import type { Table } from './table';

/** Plays each match that awaits one of the programs, until `stop`. `apis` are by the player's id. */
export function remoteMatches(
  id: string,
  apis: ReadonlyMap<string, Api>,
  play: (table: Table) => Promise<void>,
  stop: AbortSignal,
): Promise<void>[] {
  const playing = new Map<string, Promise<void>>();
  const playOnce = async (api: Api, matchId: string): Promise<void> => {
    // Another program's list of turns may have brought us this match already, and it may have ended since.
    const match = await api.match(matchId);
    if (!hasEnded(match)) await play(new RemoteTable(match, api.with({ signal: stop }), apis));
  };
  return [...apis.values()].map((api) =>
    playTournament(api, id, stop, ({ id: matchId }) => {
      const played = playing.get(matchId) ?? playOnce(api, matchId).finally(() => playing.delete(matchId));
      playing.set(matchId, played);
      return played;
    }),
  );
}

class RemoteTable implements Table {
  readonly id: string;
  readonly players: { id: string }[];
  /** By seat: the match as it was last sent to the program, and the moves that we have read for it since. */
  private readonly seen = new Map<number, { match: Match; moves: MoveRecord[] }>();

  constructor(
    /** As one of the programs sees it. */
    private latest: Match,
    private readonly watcher: Api,
    private readonly apis: ReadonlyMap<string, Api>,
  ) {
    this.id = latest.id;
    this.players = latest.seats.map(({ playerId }) => ({ id: playerId ?? '' }));
  }

  async awaiting(): Promise<number[]> {
    for (; !hasEnded(this.latest); this.latest = await this.watcher.waitForMatch(this.latest)) {
      const ours = this.latest.awaiting.filter((seat) => this.apis.has(this.players[seat]?.id ?? ''));
      if (ours.length > 0) return ours;
    }
    return [];
  }

  async update(seat: number): Promise<{ game: string; match: Match; moves: MoveRecord[] }> {
    const api = this.apiOf(seat);
    const match = this.latest.you === seat ? this.latest : await api.match(this.id);
    const { match: before, moves: read = [] } = this.seen.get(seat) ?? {};
    const moves = [...read, ...(await api.movesAfter(match, (before?.moveCount ?? 0) + read.length))];
    this.seen.set(seat, { match, moves: [] });
    return { game: match.game, match, moves };
  }

  async move(seat: number, line: string): Promise<string | null> {
    const seen = this.seen.get(seat) ?? { match: this.latest, moves: [] };
    const update = await sendMove(this.apiOf(seat), seen.match, line);
    if (typeof update === 'string') return update;
    this.latest = update.match;
    // While another seat has yet to answer this turn, some moves are still hidden. We read them again later.
    const isWhole =
      update.moves[0]?.number === seen.match.moveCount + 1 && update.match.turn > seen.match.turn;
    if (isWhole) seen.moves = [...update.moves];
    return null;
  }

  async resign(seat: number, fault: ProgramError['stored']): Promise<void> {
    this.latest = await resignFor(this.apiOf(seat), this.id, fault);
  }

  private apiOf(seat: number): Api {
    return this.apis.get(this.players[seat]?.id ?? '') ?? this.watcher;
  }
}
