import supertest from 'supertest';
import { builtIn } from './conformance';
import { openEvents } from './events';

/**
 * A caller of the API, with a token or without. Every response is checked against the spec.
 * `get` and `post` return supertest's request, so `.set(…)` and `.expect(201)` chain onto them.
 * `server.url` is read at each call, so a client outlives a restart.
 */
export class Client {
  constructor(server, { token, id, name } = {}) {
    Object.assign(this, { server, token, id, name });
  }

  get headers() {
    return this.token ? { Authorization: `Bearer ${this.token}` } : {};
  }

  request(method, path) {
    const agent = supertest(this.server.url);
    return agent[method](path)
      .agent(this.server.connections ?? false)
      .set(this.headers)
      .expect((response) =>
        (this.server.contract ?? builtIn).expectToConform(method.toUpperCase(), path, response),
      );
  }

  get(path) {
    return this.request('get', path);
  }

  /** An object goes as JSON, and a string as `curl -d` would send it. */
  post(path, body = '') {
    return this.request('post', path).send(body);
  }

  patch(path, body) {
    return this.request('patch', path).send(body);
  }

  /** The body of a 200. */
  async read(path) {
    return (await this.get(path).expect(200)).body;
  }

  async text(path) {
    return (await this.get(path).set('Accept', 'text/plain').expect(200)).text;
  }

  /** The items of every page. */
  async readAll(path) {
    const items = [];
    for (let cursor = ''; cursor !== null;) {
      const page = await this.read(
        cursor ? `${path}${path.includes('?') ? '&' : '?'}cursor=${cursor}` : path,
      );
      items.push(...page.items);
      cursor = page.nextCursor;
    }
    return items;
  }

  events(matchId, query = '', headers = {}) {
    return openEvents(
      `${this.server.url}/v1/matches/${matchId}/events${query}`,
      {
        ...this.headers,
        ...headers,
      },
      this.server.contract,
    );
  }

  /** A new player on the same server. */
  async signUp(name) {
    const { body } = await this.post('/v1/players', { name }).expect(201);
    return new Client(this.server, body);
  }

  /** The same player, calling another node. */
  on(server) {
    return new Client(server, this);
  }

  async create(request) {
    return (await this.post('/v1/matches', request).expect(201)).body;
  }

  async join(matchId, request = {}) {
    return (await this.post(`/v1/matches/${matchId}/join`, request).expect(200)).body;
  }

  /** A started match in which this player has seat 0, and the others follow in order. */
  async start(request, ...others) {
    const { id } = await this.create({ seats: [{ player: 'me' }, ...others.map(() => ({}))], ...request });
    for (const other of others) await other.join(id);
    return this.read(`/v1/matches/${id}`);
  }

  /** The Update of an accepted move. */
  async move(matchId, move, query = '') {
    return (await this.post(`/v1/matches/${matchId}/moves${query}`, move).expect(201)).body;
  }

  async resign(matchId, query = '') {
    return (await this.post(`/v1/matches/${matchId}/resign${query}`).expect(200)).body;
  }
}

/** Has these players take their first legal move until the match has ended, and returns it. */
export async function playOut(matchId, ...players) {
  for (;;) {
    for (const player of players) {
      let match = await player.read(`/v1/matches/${matchId}`);
      while (match.legalMoves.length > 0) ({ match } = await player.move(matchId, match.legalMoves[0]));
      if (match.status !== 'active') return match;
    }
  }
}

/** Polls until the condition holds. Jest's timeout bounds it. */
export async function eventually(condition) {
  while (!(await condition())) await new Promise((resolve) => setTimeout(resolve, 10));
}
