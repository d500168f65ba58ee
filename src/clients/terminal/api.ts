import { randomBytes, randomUUID } from 'node:crypto';
import createClient, { type Client } from 'openapi-fetch';
import type { paths } from '../generated/api';
import { type Connection, isRefusal } from './connection';
import type { GameInfo, Match, MoveRecord, Schemas, Tournament } from './shapes';

/** Naming the media types keeps the text renderings out of the answers' types. */
type Json = 'application/json' | 'application/problem+json';

type QueryOf<Path extends '/v1/matches' | '/v1/tournaments' | '/v1/leaderboards/{game}'> =
  paths[Path]['get']['parameters']['query'];

const ME = { path: { name: 'me' } };
const WAIT_SECONDS = 25;
const PAGE = 200;
const AS_TEXT = { headers: { Accept: 'text/plain' }, parseAs: 'text' } as const;

/** Made once for a request and sent with each try, so that it takes effect once. */
function freshKey(): { 'Idempotency-Key': string } {
  return { 'Idempotency-Key': randomUUID() };
}

/** The operations that the terminal uses, as one caller. */
export class Api {
  private readonly client: Client<paths, Json>;

  constructor(
    readonly connection: Connection,
    bearer?: string,
  ) {
    const headers = bearer ? { Authorization: `Bearer ${bearer}` } : {};
    this.client = createClient<paths, Json>({ baseUrl: connection.url, headers });
  }

  async games(): Promise<GameInfo[]> {
    const params = { query: { limit: PAGE } };
    const page = await this.connection.call((signal) => this.client.GET('/v1/games', { params, signal }));
    if (!Array.isArray(page?.items)) throw this.connection.stranger('it lists no games');
    return page.items;
  }

  signUp(name?: string): Promise<Schemas['Credentials']> {
    const params = { header: freshKey() };
    return this.connection.call((signal) =>
      this.client.POST('/v1/players', { params, body: { name }, signal }),
    );
  }

  me(): Promise<Schemas['Profile']> {
    return this.connection.call((signal) => this.client.GET('/v1/players/me', { signal }));
  }

  rename(name: string): Promise<Schemas['Profile']> {
    return this.connection.call((signal) =>
      this.client.PATCH('/v1/players/{name}', { params: ME, body: { name }, signal }),
    );
  }

  replaceToken(): Promise<Schemas['Credentials']> {
    const params = { header: freshKey() };
    return this.connection.call((signal) => this.client.POST('/v1/players/me/token', { params, signal }));
  }

  async erase(): Promise<void> {
    let tries = 0;
    try {
      await this.connection.call((signal) => {
        tries++;
        return this.client.DELETE('/v1/players/{name}', { params: ME, signal });
      });
    } catch (error) {
      // The try whose answer was lost has killed the token.
      if (tries === 1 || !isRefusal(error, 'unauthenticated')) throw error;
    }
  }

  players(search: string | undefined, limit: number): Promise<Schemas['PlayerPage']> {
    const params = { query: { search, limit } };
    return this.connection.call((signal) => this.client.GET('/v1/players', { params, signal }));
  }

  leaderboard(
    game: Schemas['GameId'],
    query: QueryOf<'/v1/leaderboards/{game}'>,
  ): Promise<Schemas['LeaderboardPage']> {
    const params = { path: { game }, query };
    return this.connection.call((signal) => this.client.GET('/v1/leaderboards/{game}', { params, signal }));
  }

  /** The newest. */
  async matches(query: QueryOf<'/v1/matches'>): Promise<Schemas['MatchSummary'][]> {
    const params = { query };
    return (await this.connection.call((signal) => this.client.GET('/v1/matches', { params, signal }))).items;
  }

  create(body: Schemas['MatchRequest']): Promise<Match> {
    const params = { header: freshKey() };
    return this.connection.call((signal) => this.client.POST('/v1/matches', { params, body, signal }));
  }

  meet(body: Schemas['MatchmakingRequest']): Promise<Match> {
    const params = { header: freshKey() };
    return this.connection.call((signal) => this.client.POST('/v1/matchmaking', { params, body, signal }));
  }

  /** Adds entropy where the match takes it, so that the server cannot have picked the deal. */
  join({ id, fairness }: Match, wishes: Schemas['JoinRequest']): Promise<Match> {
    const params = { path: { id }, header: freshKey() };
    const body = { ...wishes, entropy: fairness.seed === null ? randomBytes(16).toString('hex') : undefined };
    return this.connection.call((signal) =>
      this.client.POST('/v1/matches/{id}/join', { params, body, signal }),
    );
  }

  match(id: string): Promise<Match> {
    const params = { path: { id } };
    return this.connection.call((signal) => this.client.GET('/v1/matches/{id}', { params, signal }));
  }

  matchText(id: string): Promise<string> {
    const params = { path: { id } };
    return this.connection.call((signal) =>
      this.client.GET('/v1/matches/{id}', { ...AS_TEXT, params, signal }),
    );
  }

  /** The match once it has changed, or as it stands after a while. */
  later({ id, version }: Match, until: AbortSignal): Promise<Match> {
    const params = { path: { id }, query: { afterVersion: version, wait: WAIT_SECONDS } };
    return this.connection.call((signal) => this.client.GET('/v1/matches/{id}', { params, signal }), {
      signal: until,
      heldMs: WAIT_SECONDS * 1000,
    });
  }

  /** The next page of the moves that led to this state of the match. */
  async movesAfter({ id, moveCount }: Match, after: number): Promise<MoveRecord[]> {
    const params = { path: { id }, query: { after, limit: Math.min(PAGE, moveCount - after) } };
    const page = await this.connection.call((signal) =>
      this.client.GET('/v1/matches/{id}/moves', { params, signal }),
    );
    return page.items;
  }

  /** Counts only for the turn that the player saw. A string is the game's notation. */
  move({ id, turn, you }: Match, move: Schemas['GameMove'] | string): Promise<Schemas['Update']> {
    const params = { path: { id }, query: { turn, seat: you ?? undefined }, header: freshKey() };
    const notation = typeof move === 'string' && {
      headers: { 'Content-Type': 'text/plain' },
      bodySerializer: () => move,
    };
    return this.connection.call((signal) =>
      this.client.POST('/v1/matches/{id}/moves', { ...notation, params, body: move, signal }),
    );
  }

  async hint({ id, you }: Match): Promise<Schemas['GameMove']> {
    const params = { path: { id }, query: { seat: you ?? undefined } };
    return (
      await this.connection.call((signal) => this.client.GET('/v1/matches/{id}/hint', { params, signal }))
    ).move;
  }

  /** Plays that many rounds, and returns them as the server prints them. */
  roundsText({ id, turn }: Match, count: number): Promise<string> {
    const params = { path: { id }, query: { turn }, header: freshKey() };
    return this.connection.call((signal) =>
      this.client.POST('/v1/matches/{id}/rounds', { ...AS_TEXT, params, body: { count }, signal }),
    );
  }

  resign(id: string): Promise<Match> {
    const params = { path: { id }, header: freshKey() };
    return this.connection.call((signal) => this.client.POST('/v1/matches/{id}/resign', { params, signal }));
  }

  rematch(id: string): Promise<Match> {
    const params = { path: { id }, query: { again: true }, header: freshKey() };
    return this.connection.call((signal) => this.client.POST('/v1/matches/{id}/rematch', { params, signal }));
  }

  /** Never loses the match. */
  abort(id: string): Promise<Match> {
    const params = { path: { id }, header: freshKey() };
    return this.connection.call((signal) => this.client.POST('/v1/matches/{id}/abort', { params, signal }));
  }

  /** Leaves a match that waits. One that has started meanwhile, or ended, is returned as it is. */
  async withdraw(id: string): Promise<Match> {
    try {
      return await this.abort(id);
    } catch (error) {
      if (isRefusal(error, 'match-started', 'match-not-active')) return this.match(id);
      throw error;
    }
  }

  /** The matches that wait for us, once there are any, or none after a while. */
  async turns(query: { invitations?: boolean; perCreator?: number }, until: AbortSignal): Promise<Match[]> {
    const params = { query: { ...query, wait: WAIT_SECONDS, limit: PAGE } };
    const page = await this.connection.call(
      (signal) => this.client.GET('/v1/players/me/turns', { params, signal }),
      {
        signal: until,
        heldMs: WAIT_SECONDS * 1000,
      },
    );
    return page.items;
  }

  /** The newest. */
  async tournaments(query: QueryOf<'/v1/tournaments'>): Promise<Schemas['TournamentSummary'][]> {
    const params = { query };
    return (await this.connection.call((signal) => this.client.GET('/v1/tournaments', { params, signal })))
      .items;
  }

  createTournament(body: Schemas['TournamentRequest']): Promise<Tournament> {
    const params = { header: freshKey() };
    return this.connection.call((signal) => this.client.POST('/v1/tournaments', { params, body, signal }));
  }

  actOnTournament(id: string, deed: 'join' | 'withdraw' | 'start' | 'cancel'): Promise<Tournament> {
    const params = { path: { id }, header: freshKey() };
    return this.connection.call((signal) =>
      this.client.POST(`/v1/tournaments/{id}/${deed}`, { params, signal }),
    );
  }

  tournament(id: string): Promise<Tournament> {
    const params = { path: { id } };
    return this.connection.call((signal) => this.client.GET('/v1/tournaments/{id}', { params, signal }));
  }

  /** The tournament once it is past this version, or with none once it has ended, or as it stands after a while. */
  laterTournament(id: string, afterVersion: number | undefined, until: AbortSignal): Promise<Tournament> {
    const params = { path: { id }, query: { afterVersion, wait: WAIT_SECONDS } };
    return this.connection.call((signal) => this.client.GET('/v1/tournaments/{id}', { params, signal }), {
      signal: until,
      heldMs: WAIT_SECONDS * 1000,
    });
  }

  /** The whole table, as one page. */
  async standings(id: string): Promise<Schemas['StandingPage']> {
    const items: Schemas['TournamentStanding'][] = [];
    for (let cursor: string | undefined; ;) {
      const params = { path: { id }, query: { limit: PAGE, cursor } };
      const page = await this.connection.call((signal) =>
        this.client.GET('/v1/tournaments/{id}/standings', { params, signal }),
      );
      items.push(...page.items);
      if (page.nextCursor === null) return { ...page, items };
      cursor = page.nextCursor;
    }
  }

  /** The whole table, as the server prints it. */
  async standingsText(id: string): Promise<string> {
    const pages: string[] = [];
    for (let cursor: string | undefined, more = true; more; more = cursor !== undefined) {
      const params = { path: { id }, query: { limit: PAGE, cursor } };
      const text = await this.connection.call((signal) =>
        this.client.GET('/v1/tournaments/{id}/standings', { ...AS_TEXT, params, signal }),
      );
      const [, page = '', next] = /^([^]*?)(?:\n\nFor more, add cursor=(\S+))?\n$/.exec(text) ?? [];
      pages.push(page);
      cursor = next;
    }
    return pages.join('\n\n');
  }

  /** The first page of a round's. */
  async pairings(id: string, round: number): Promise<Schemas['Pairing'][]> {
    const params = { path: { id }, query: { round, limit: PAGE } };
    return (
      await this.connection.call((signal) =>
        this.client.GET('/v1/tournaments/{id}/pairings', { params, signal }),
      )
    ).items;
  }
}
