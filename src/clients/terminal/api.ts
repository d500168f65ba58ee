import { randomBytes, randomUUID } from 'node:crypto';
import createClient, { type Client } from 'openapi-fetch';
import type { paths } from '../generated/api';
import type { Connection } from './connection';
import type { GameInfo, Match, MoveRecord, Schemas } from './shapes';

/** Naming the media types keeps the text renderings out of the answers' types. */
type Json = 'application/json' | 'application/problem+json';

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
    return this.connection.call((signal) => this.client.POST('/v1/players', { body: { name }, signal }));
  }

  me(): Promise<Schemas['Profile']> {
    return this.connection.call((signal) => this.client.GET('/v1/players/me', { signal }));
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
  async move({ id, turn, you }: Match, move: Schemas['GameMove'] | string): Promise<void> {
    const params = { path: { id }, query: { turn, seat: you ?? undefined }, header: freshKey() };
    const notation = typeof move === 'string' && {
      headers: { 'Content-Type': 'text/plain' },
      bodySerializer: () => move,
    };
    await this.connection.call((signal) =>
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
    const params = { path: { id }, header: freshKey() };
    return this.connection.call((signal) => this.client.POST('/v1/matches/{id}/rematch', { params, signal }));
  }
}
