import { Agent } from 'node:http';
import { pino } from 'pino';
import { specFor } from '../../src/contract/spec';
import { readSettings } from '../../src/server/settings';
import { startServer } from '../../src/server/start';
import { Client } from './client';
import { Contract } from './conformance';
import { emptyDatabase } from './database';

const START = Date.parse('2030-01-01T12:00:00Z');

/** The real app on a real database, in this process, on a loopback port, with a clock that the test moves. */
export class TestServer {
  now = START;
  /** Every log line so far, as text. */
  logs = [];
  /** Calls without a token. */
  guest = new Client(this);

  /** `env` holds settings, as the environment would, and `games` are loaded beside the built-in ones. */
  constructor(env = {}, games = []) {
    this.games = games;
    this.env = { PORT: '0', RATE_LIMIT: '1000000', SIGNUP_LIMIT: '1000000', ...env };
  }

  async start() {
    this.database ??= await emptyDatabase();
    const log = pino({}, { write: (line) => this.logs.push(line) });
    const settings = readSettings({ DATABASE_URL: this.database.url, ...this.env });
    this.running = await startServer({ ...settings, games: this.games }, log, () => this.now);
    this.url = this.running.url;
    // A new connection would be a fifth of each request's cost. These end when this run of the server does.
    this.connections = new Agent({ keepAlive: true });
    const { registry } = this.running.services;
    if (this.games.length + registry.absent.length > 0)
      this.contract = Contract.of(specFor(registry.games, registry.absent));
    return this;
  }

  signUp(name) {
    return this.guest.signUp(name);
  }

  /** Lets time pass with the server up, and fires what falls due. */
  async advance(ms) {
    this.now += ms;
    // Stands for all the heartbeats of that time, without which it would count as an outage.
    await this.running.store.uptime.beat(this.now, Infinity);
    await this.running.services.upkeep.tick();
  }

  /** Stops the server, lets `downMs` pass, and starts it again on the same database. */
  async restart(downMs = 0) {
    await this.running.close();
    this.now += downMs;
    await this.start();
  }

  async stop() {
    await this.running.close();
    await this.database.drop();
    expect(this.logs.filter((line) => JSON.parse(line).level >= 50)).toEqual([]);
  }
}

/** One server for the tests of this file or `describe` block. No test may make it log an error. */
export function useServer(env, games) {
  const server = new TestServer(env, games);
  beforeAll(() => server.start());
  afterAll(() => server.stop());
  return server;
}
