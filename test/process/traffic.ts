import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { eventually } from '../support/client';
import { plainRequest } from '../support/plain-request';

const PLAYERS = 4;
const TABLES = 12;
const MOVES = {
  'tic-tac-toe': [
    ['a1', 'a2', 'b1', 'b2', 'c1'],
    ['a1', 'b2', 'c1', 'b1', 'a3', 'b3'],
    ['b2', 'a1', 'c1', 'a3', 'a2', 'c2', 'b1', 'b3', 'c3'],
  ],
  'pseudo-war': [Array(7).fill('c')],
};
const SCRIPTS = Object.entries(MOVES).flatMap(([game, scripts]) => scripts.map((moves) => ({ game, moves })));

/**
 * A few players in many rated matches at once. Like any careful client, they repeat a request under its
 * Idempotency-Key until it is answered, each time on the next node. They note all that is acknowledged.
 */
export class Traffic {
  /** By match id: `{ moves, result }`. */
  acknowledged = new Map();
  answers = 0;
  unavailable = 0;
  cutOff = 0;
  #calls = 0;
  #stopping = false;

  static async on(...nodes) {
    const players = await Promise.all(Array.from({ length: PLAYERS }, () => nodes[0].signUp()));
    return new Traffic(nodes, players);
  }

  constructor(nodes, players) {
    Object.assign(this, { nodes, players });
    const tables = Array.from({ length: TABLES }, (_, table) =>
      this.#keepPlaying(table).catch((error) => (this.failure ??= error)),
    );
    this.ended = Promise.all(tables);
  }

  /** Waits for the condition, unless an answer is wrong first. */
  async until(condition) {
    await eventually(() => this.failure || condition());
    if (this.failure) throw this.failure;
  }

  /** Waits until this many more requests have succeeded. */
  advance(answers) {
    const target = this.answers + answers;
    return this.until(() => this.answers >= target);
  }

  /** Plays the open matches to their ends. */
  async finish() {
    this.#stopping = true;
    await this.ended;
    if (this.failure) throw this.failure;
  }

  abandon() {
    this.failure ??= new Error('The traffic was abandoned.');
    return this.ended;
  }

  async #keepPlaying(table) {
    for (let count = table; !this.#stopping; count++) {
      const { game, moves } = SCRIPTS[count % SCRIPTS.length];
      const pair = [table, table + 1 + (count % (PLAYERS - 1))].map((index) => this.players[index % PLAYERS]);
      const request = JSON.stringify({ game, seats: [{ player: 'me' }, {}] });
      const { id } = await this.#post(pair[0], '/v1/matches', request);
      const noted = { moves: [], result: null };
      this.acknowledged.set(id, noted);
      await this.#post(pair[1], `/v1/matches/${id}/join`, '');
      for (const [index, move] of moves.entries()) {
        const update = await this.#post(pair[index % 2], `/v1/matches/${id}/moves`, move);
        noted.moves.push(...update.moves);
        noted.result = update.match.result;
      }
    }
  }

  async #post({ headers }, path, body) {
    const request = { method: 'POST', body, headers: { ...headers, 'Idempotency-Key': randomUUID() } };
    while (!this.failure) {
      const { url } = this.nodes[this.#calls++ % this.nodes.length];
      const answer = await plainRequest(url + path, request).catch(() => null);
      if (answer?.status < 300) {
        this.answers++;
        return JSON.parse(answer.text);
      }
      if (!answer) this.cutOff++;
      else if (answer.status === 503) this.unavailable++;
      else throw new Error(`POST ${path} "${body}" was answered ${answer.text}`);
      await sleep(50);
    }
    throw this.failure;
  }
}
