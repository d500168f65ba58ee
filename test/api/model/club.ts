import { randomUUID } from 'node:crypto';
import { specFor } from '../../../src/contract/spec';
import { games } from '../../../src/games';
import { Client } from '../../support/client';
import { Contract } from '../../support/conformance';
import { TestServer } from '../../support/server';
import { countUp } from '../games/count-up';

const nextAfter = (seat, playing) => playing.find((other) => other > seat) ?? playing[0];
const firstMove = ({ legalMoves }) => legalMoves[0];

/** Count Up for two or three, with a goal that `goalOf` reads from the options. */
function version(rulesVersion, goalOf, changes) {
  return countUp({
    rulesVersion,
    seats: { min: 2, max: 3 },
    start: ({ options, labels }) => ({
      count: 0,
      goal: goalOf(options),
      playing: [...labels.keys()],
      seat: 0,
      last: null,
      seats: labels.length,
    }),
    play: (state, seat, { amount }, { labels }) => ({
      state: { ...state, count: state.count + amount, seat: nextAfter(seat, state.playing), last: seat },
      events: [{ type: 'added', text: `${labels[seat]} adds ${amount}` }],
    }),
    withdraw(state, seat) {
      const playing = state.playing.filter((other) => other !== seat);
      return { ...state, playing, seat: state.seat === seat ? nextAfter(seat, playing) : state.seat };
    },
    progress: ({ count, goal, seat, last }) =>
      count >= goal ? { winner: last } : { awaiting: [seat], round: 1 },
    scores: (state) => Array(state.seats).fill(0),
    bots: { memory: 0, casual: firstMove, expert: firstMove },
    ...changes,
  });
}

const { schemas } = countUp();
const reshaped = { type: 'object', properties: { reach: { type: 'integer' } }, required: ['reach'] };

/** By version. Each throws if it is given the other's options. */
const RULES = {
  1: version(1, ({ goal }) => Number(goal.toFixed()), { defaultOptions: { goal: 3 } }),
  2: version(2, ({ goal }) => Number(goal.reach.toFixed()), {
    defaultOptions: { goal: { reach: 4 } },
    schemas: { ...schemas, options: { type: 'object', properties: { goal: reshaped }, required: ['goal'] } },
  }),
};

/** A server describes only the versions that it has, though it lists the matches of all. */
const CONTRACT = Contract.of(specFor([...games, RULES[1], RULES[2]], []));

/** A server and its players, with a diary of what the test did to them. The checks trust only the diary. */
export class Club {
  server = new TestServer({ OPERATOR_KEY: 'key' }, [RULES[1]]);
  operator = new Client(this.server, { token: 'key' });
  /** The versions of Count Up that are loaded. */
  versions = [1];
  /** All who ever signed up. Each has a `status`. */
  everyone = [];
  /** Every name that was ever given, and each tournament's title with its organiser. */
  names = new Set();
  titles = new Map();
  /** The requests that took effect, for repeating. */
  requests = [];
  /** What was done to whom: `{ deed, playerId, at }`, and a `tournamentId` or a `matchId` if it was about one. */
  deeds = [];
  /** The spans in which nobody could play: `{ from, to }`, with the `versions` that were loaded if the server was up. */
  gaps = [];
  /** Several requests are under way, so the diary cannot say which came first. */
  racing = false;
  /** What happened, as a failure prints it. */
  log = [];

  constructor(reach) {
    this.reach = reach;
  }

  async open() {
    await this.server.start();
    this.server.contract = CONTRACT;
  }

  get players() {
    return this.everyone.filter(({ status }) => status !== 'erased');
  }

  newName() {
    const name = `Name${this.names.size}x`;
    this.names.add(name);
    return name;
  }

  async signUp(name = this.newName()) {
    this.everyone.push(Object.assign(await this.server.signUp(name), { status: 'active' }));
  }

  /** Returns the answer's body, or `null` if it was refused. The client has checked it against the spec. */
  async send(client, method, path, body) {
    const request = { client, method, path, body, key: randomUUID() };
    const answer = await this.deliver(request);
    if (answer.ok) this.requests.push({ ...request, answer });
    return answer.ok ? answer.body : null;
  }

  async deliver({ client, method, path, body, key }) {
    const answer = await client.request(method, path).set('Idempotency-Key', key).send(body);
    const request = `${client.name ?? 'The operator'}: ${method} ${path} ${JSON.stringify(body) ?? ''}`;
    this.note(`${request} -> ${answer.body.code ?? answer.status}`);
    return answer;
  }

  note(line) {
    this.log.push(`${new Date(this.server.now).toISOString().slice(11)} ${line}`);
  }

  did(deed, playerId, about = {}) {
    this.deeds.push({ deed, playerId, at: this.server.now, racing: this.racing, ...about });
    this.reach(deed);
  }

  /** Waits for all that the server does by itself after a request. */
  settle() {
    return this.server.running.services.upkeep.settle();
  }

  async restart(versions, downMs) {
    const { server, gaps } = this;
    this.note(`restart after ${downMs} ms with versions [${versions}]`);
    if (gaps.length > 0) gaps.at(-1).to = server.now;
    gaps.push(
      { from: server.now, to: server.now + downMs },
      { from: server.now + downMs, to: Infinity, versions },
    );
    this.versions = versions;
    server.games = versions.map((number) => RULES[number]);
    await server.restart(downMs);
    server.contract = CONTRACT;
  }

  /** How much of the time between two instants a match could be played in. */
  playableMs({ game, rulesVersion }, from, to) {
    const stopped = this.gaps.filter(
      ({ versions }) => !versions || (game === 'count-up' && !versions.includes(rulesVersion)),
    );
    const overlap = (gap) => Math.max(0, Math.min(to, gap.to) - Math.max(from, gap.from));
    return stopped.reduce((left, gap) => left - overlap(gap), to - from);
  }
}
