// The server's operations, for the web client, the terminal client and the runner of programs alike.
import { readEvents } from './events';
import {
  ApiError,
  type Connection,
  isRefusal,
  noAnswer,
  type Operation,
  type RequestOptions,
  Watchdog,
} from './transport';
import type {
  GameId,
  GameInfo,
  GameMove,
  Match,
  MatchRequest,
  MatchSummary,
  MoveRecord,
  Page,
  Pairing,
  QueryOf,
  Result,
  ResultFilters,
  Schemas,
  Tournament,
  TournamentSummary,
} from './types';

/** The most items that the server puts on a page. */
export const MAX_PAGE = 200;
/** How long the server may take over a request that it was not asked to hold. */
export const ANSWER_MS = 15_000;
/** How long the server is asked to hold a request until something changes. */
const WAIT_SECONDS = 25;
/** A stream has a heartbeat every 15 seconds, so one that is silent for this long is dead. */
const STREAM_SILENCE_MS = 40_000;
const AS_TEXT = { headers: { Accept: 'text/plain' }, parseAs: 'text' } as const;

export class Api {
  constructor(
    readonly connection: Connection,
    private readonly options: RequestOptions = {},
  ) {}

  /** The same operations with another token, a signal that cancels them, or a key of the caller's own. */
  with(options: RequestOptions): Api {
    return new Api(this.connection, { ...this.options, ...options });
  }

  // Games

  games(): Promise<Page<GameInfo>> {
    return this.send((http) => http.GET('/v1/games', { params: { query: { limit: MAX_PAGE } } }));
  }

  testFairness(game: GameId, samples: number): Promise<Schemas['FairnessReport']> {
    const request = { params: { path: { game } }, body: { samples } };
    return this.send((http) => http.POST('/v1/games/{game}/fairness-tests', request));
  }

  // Players. Wherever a name is taken, `me` stands for the caller, and `byId` gives a reference that outlasts a rename.

  signUp(name?: string): Promise<Schemas['Credentials']> {
    return this.change((http) => http.POST('/v1/players', { body: { name } }));
  }

  me(): Promise<Schemas['Profile']> {
    return this.player('me');
  }

  player(name: string): Promise<Schemas['Profile']> {
    return this.send((http) => http.GET('/v1/players/{name}', { params: { path: { name } } }));
  }

  players(query: QueryOf<'/v1/players'>): Promise<Schemas['PlayerPage']> {
    return this.send((http) => http.GET('/v1/players', { params: { query } }));
  }

  changePlayer(name: string, body: Schemas['PlayerChange']): Promise<Schemas['Profile']> {
    return this.send((http) => http.PATCH('/v1/players/{name}', { params: { path: { name } }, body }));
  }

  /** Only the operator may name another player than `me`. */
  replaceToken(name: string): Promise<Schemas['Credentials']> {
    return this.change((http) => http.POST('/v1/players/{name}/token', { params: { path: { name } } }));
  }

  async erase(name: string): Promise<void> {
    let attempts = 0;
    try {
      await this.send((http) => {
        attempts++;
        return http.DELETE('/v1/players/{name}', { params: { path: { name } } });
      });
    } catch (error) {
      // If a repeat finds the token dead, then the attempt whose answer was lost has succeeded.
      if (attempts === 1 || !isRefusal(error, 'unauthenticated')) throw error;
    }
  }

  /** The matches that await the caller. With `wait`, the server holds the request while there are none, or none is new. */
  turns(query: Omit<QueryOf<'/v1/players/me/turns'>, 'wait'>, wait = true): Promise<Schemas['MatchPage']> {
    const params = { query: { ...query, limit: MAX_PAGE, wait: wait ? WAIT_SECONDS : 0 } };
    return this.longPoll((http) => http.GET('/v1/players/me/turns', { params }));
  }

  // Matches

  matches(query: QueryOf<'/v1/matches'>): Promise<Page<MatchSummary>> {
    return this.send((http) => http.GET('/v1/matches', { params: { query } }));
  }

  match(id: string): Promise<Match> {
    return this.send((http) => http.GET('/v1/matches/{id}', { params: { path: { id } } }));
  }

  matchText({ id, you }: Match): Promise<string> {
    const params = { path: { id }, query: { seat: you ?? undefined } };
    return this.send((http) => http.GET('/v1/matches/{id}', { ...AS_TEXT, params }));
  }

  /** The match once it has changed, or as it stands after a while. */
  waitForMatch({ id, version }: Match): Promise<Match> {
    const params = { path: { id }, query: { afterVersion: version, wait: WAIT_SECONDS } };
    return this.longPoll((http) => http.GET('/v1/matches/{id}', { params }));
  }

  /** The updates of a match from its first move, or from after `lastId`, until the connection ends. */
  async *updates(id: string, lastId?: string): AsyncGenerator<{ id: string; update: Schemas['Update'] }> {
    const params = { path: { id }, query: { after: 0 }, header: { 'Last-Event-ID': lastId } };
    const watchdog = new Watchdog(STREAM_SILENCE_MS, this.options.signal);
    try {
      const body = await this.with({ signal: watchdog.signal }).send((http) =>
        http.GET('/v1/matches/{id}/events', { params, parseAs: 'stream' }),
      );
      if (!body) return;
      for await (const { id, event, data } of readEvents(body, () => watchdog.reset()))
        if (event === 'update') yield { id, update: JSON.parse(data) };
    } catch (error) {
      throw error instanceof ApiError ? error : noAnswer(error);
    } finally {
      watchdog.stop();
    }
  }

  createMatch(body: MatchRequest): Promise<Match> {
    return this.change((http) => http.POST('/v1/matches', { body }));
  }

  /** Joins a match that waits on the same terms, or else makes an offer. With `renew`, it never makes one. */
  findMatch(body: Schemas['MatchmakingRequest']): Promise<Match> {
    return this.change((http) => http.POST('/v1/matchmaking', { body }));
  }

  /** Adds entropy where the match takes it, so that the server cannot have picked the deal. */
  join({ id, fairness }: MatchSummary, seat: Schemas['JoinRequest']): Promise<Match> {
    const body = { ...seat, entropy: fairness.seed === null ? randomHex() : undefined };
    return this.change((http) => http.POST('/v1/matches/{id}/join', { params: { path: { id } }, body }));
  }

  /** Starts a waiting match without those who have not come. */
  startMatch(id: string): Promise<Match> {
    return this.change((http) => http.POST('/v1/matches/{id}/start', { params: { path: { id } } }));
  }

  /** `fault` says how the seat's program failed. A detail that is too long is cut, so that it is not refused. */
  resign(id: string, fault?: Schemas['ProgramFault'], seat?: number): Promise<Match> {
    const detail = fault?.detail && [...fault.detail].slice(0, 200).join('');
    const body = fault && { fault: { kind: fault.kind, detail } };
    return this.change((http) =>
      http.POST('/v1/matches/{id}/resign', { params: { path: { id }, query: { seat } }, body }),
    );
  }

  /** Calls a match off, which nobody then loses. */
  abort(id: string): Promise<Match> {
    return this.change((http) => http.POST('/v1/matches/{id}/abort', { params: { path: { id } } }));
  }

  /** Leaves a match that waits for players. One that has started meanwhile, or ended, is returned as it is. */
  async withdraw(id: string): Promise<Match> {
    try {
      return await this.abort(id);
    } catch (error) {
      if (isRefusal(error, 'match-started', 'match-not-active')) return this.match(id);
      throw error;
    }
  }

  rematch(id: string): Promise<Match> {
    const params = { path: { id }, query: { again: true } };
    return this.change((http) => http.POST('/v1/matches/{id}/rematch', { params }));
  }

  // Moves. Each names the turn that the player saw, so that it cannot land on a later one.

  /** A string is the game's notation. */
  move({ id, you, turn }: Match, body: GameMove | string): Promise<Schemas['Update']> {
    const params = { path: { id }, query: { seat: you ?? undefined, turn } };
    const notation = typeof body === 'string' && {
      headers: { 'Content-Type': 'text/plain' },
      bodySerializer: () => body,
    };
    return this.change((http) => http.POST('/v1/matches/{id}/moves', { ...notation, params, body }));
  }

  playRounds({ id, you, turn }: Match, count: number): Promise<Schemas['Update']> {
    const params = { path: { id }, query: { seat: you ?? undefined, turn } };
    return this.change((http) => http.POST('/v1/matches/{id}/rounds', { params, body: { count } }));
  }

  /** Plays that many rounds, and returns them as the server prints them. */
  playRoundsAsText({ id, turn }: Match, count: number): Promise<string> {
    const params = { path: { id }, query: { turn } };
    return this.change((http) =>
      http.POST('/v1/matches/{id}/rounds', { ...AS_TEXT, params, body: { count } }),
    );
  }

  async hint({ id, you }: Match): Promise<GameMove> {
    const params = { path: { id }, query: { seat: you ?? undefined } };
    return (await this.send((http) => http.GET('/v1/matches/{id}/hint', { params }))).move;
  }

  /** The moves that led to this version of the match, but for the first `after` of them. */
  async movesAfter({ id, moveCount }: MatchSummary, after: number): Promise<MoveRecord[]> {
    const moves: MoveRecord[] = [];
    for (let read = after; read < moveCount;) {
      const params = { path: { id }, query: { after: read, limit: Math.min(MAX_PAGE, moveCount - read) } };
      const { items } = await this.send((http) => http.GET('/v1/matches/{id}/moves', { params }));
      moves.push(...items);
      read = items.at(-1)?.number ?? moveCount;
    }
    return moves;
  }

  replay(id: string, move: number): Promise<Schemas['Replay']> {
    return this.send((http) =>
      http.GET('/v1/matches/{id}/replay', { params: { path: { id }, query: { move } } }),
    );
  }

  replayText(id: string, move: number): Promise<string> {
    const params = { path: { id }, query: { move } };
    return this.send((http) => http.GET('/v1/matches/{id}/replay', { ...AS_TEXT, params }));
  }

  transcript(id: string): Promise<Schemas['Transcript']> {
    return this.send((http) => http.GET('/v1/matches/{id}/transcript', { params: { path: { id } } }));
  }

  // Results

  results(query: QueryOf<'/v1/results'>): Promise<Page<Result>> {
    return this.send((http) => http.GET('/v1/results', { params: { query } }));
  }

  stats(query: ResultFilters): Promise<Schemas['Stats']> {
    return this.send((http) => http.GET('/v1/stats', { params: { query } }));
  }

  statsGroups(query: QueryOf<'/v1/stats/groups'>): Promise<Page<Schemas['StatsGroup']>> {
    return this.send((http) => http.GET('/v1/stats/groups', { params: { query } }));
  }

  leaderboard(game: GameId, query: QueryOf<'/v1/leaderboards/{game}'>): Promise<Schemas['LeaderboardPage']> {
    return this.send((http) => http.GET('/v1/leaderboards/{game}', { params: { path: { game }, query } }));
  }

  // Tournaments

  tournaments(query: QueryOf<'/v1/tournaments'>): Promise<Page<TournamentSummary>> {
    return this.send((http) => http.GET('/v1/tournaments', { params: { query } }));
  }

  tournament(id: string): Promise<Tournament> {
    return this.send((http) => http.GET('/v1/tournaments/{id}', { params: { path: { id } } }));
  }

  /** The tournament once it is past a version or, with none, once it has ended. After a while, as it stands. */
  waitForTournament(id: string, afterVersion?: number): Promise<Tournament> {
    const params = { path: { id }, query: { afterVersion, wait: WAIT_SECONDS } };
    return this.longPoll((http) => http.GET('/v1/tournaments/{id}', { params }));
  }

  createTournament(body: Schemas['TournamentRequest']): Promise<Tournament> {
    return this.change((http) => http.POST('/v1/tournaments', { body }));
  }

  actOnTournament(id: string, action: 'join' | 'start' | 'pause' | 'resume' | 'cancel'): Promise<Tournament> {
    return this.change((http) => http.POST(`/v1/tournaments/{id}/${action}`, { params: { path: { id } } }));
  }

  /** Withdraws the caller, unless the organiser names another entrant. */
  withdrawFromTournament(id: string, player?: string): Promise<Tournament> {
    const request = { params: { path: { id } }, body: { player } };
    return this.change((http) => http.POST('/v1/tournaments/{id}/withdraw', request));
  }

  /** Lets a player who was removed before the start join again. */
  readmit(id: string, player: string): Promise<Tournament> {
    const request = { params: { path: { id } }, body: { player } };
    return this.change((http) => http.POST('/v1/tournaments/{id}/join', request));
  }

  /** All those of one round, or of every round. */
  pairings(id: string, round?: number): Promise<Pairing[]> {
    return allItems((cursor) => {
      const params = { path: { id }, query: { round, limit: MAX_PAGE, cursor } };
      return this.send((http) => http.GET('/v1/tournaments/{id}/pairings', { params }));
    });
  }

  /** The whole table, as one page. */
  async standings(id: string, cursor?: string): Promise<Schemas['StandingPage']> {
    const params = { path: { id }, query: { limit: MAX_PAGE, cursor } };
    const page = await this.send((http) => http.GET('/v1/tournaments/{id}/standings', { params }));
    if (!page.nextCursor) return page;
    const rest = await this.standings(id, page.nextCursor);
    return { ...rest, items: [...page.items, ...rest.items] };
  }

  /** The whole table, as the server prints it. */
  async standingsText(id: string, cursor?: string): Promise<string> {
    const params = { path: { id }, query: { limit: MAX_PAGE, cursor } };
    const text = await this.send((http) =>
      http.GET('/v1/tournaments/{id}/standings', { ...AS_TEXT, params }),
    );
    const [, page = '', next] = /^([^]*?)(?:\n\nFor more, add cursor=(\S+))?\n$/.exec(text) ?? [];
    return next ? `${page}\n\n${await this.standingsText(id, next)}` : page;
  }

  standingsCsv(id: string): Promise<ArrayBuffer> {
    const params = { path: { id }, query: { format: 'csv' } } as const;
    // Read as text, it would lose the byte order mark that makes Excel read UTF-8.
    return this.send((http) =>
      http.GET('/v1/tournaments/{id}/standings', { params, parseAs: 'arrayBuffer' }),
    );
  }

  private send<T>(operation: Operation<T>): Promise<T> {
    return this.connection.send(operation, { ...this.options, key: null });
  }

  /** Every attempt at a change has the same key, so the change takes effect at most once. */
  private change<T>(operation: Operation<T>): Promise<T> {
    return this.connection.send(operation, { key: randomUuid(), timeoutMs: ANSWER_MS, ...this.options });
  }

  private longPoll<T>(operation: Operation<T>): Promise<T> {
    return this.with({ timeoutMs: WAIT_SECONDS * 1000 + ANSWER_MS }).send(operation);
  }
}

/** Stands for a player wherever a name goes. A name may pass to another player, but an id never does. */
export function byId(playerId: string): string {
  return `id:${playerId}`;
}

export async function allItems<Item>(
  load: (cursor?: string) => Promise<Page<Item>>,
  mostPages = Infinity,
): Promise<Item[]> {
  let page = await load();
  const items = [...page.items];
  for (let pages = 1; page.nextCursor && pages < mostPages; pages++) {
    page = await load(page.nextCursor);
    items.push(...page.items);
  }
  return items;
}

/** A browser has no `crypto.randomUUID` over plain HTTP. */
export function randomUuid(): string {
  return randomHex().replace(/^(.{8})(.{4}).(.{3}).(.{3})/, '$1-$2-4$3-8$4-');
}

/** 128 random bits. */
export function randomHex(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}
