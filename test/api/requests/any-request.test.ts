// FUZZ_RUNS and FUZZ_SEED make a longer or another run.
import { once } from 'node:events';
import { request as open } from 'node:http';
import { text as textOf } from 'node:stream/consumers';
import fc from 'fast-check';
import { games } from '../../../src/games';
import { Client } from '../../support/client';
import { expectToConform, operations } from '../../support/conformance';
import { useServer } from '../../support/server';
import { begin, create } from '../tournaments/steps';
import { aim, plansFor } from './generated-requests';
import { PLAYERS } from './generated-values';

const RUNS = Number(process.env.FUZZ_RUNS ?? 2000);
const SEED = Number(process.env.FUZZ_SEED ?? 1);
const RESTOCK_EVERY = 250;

const server = useServer({ OPERATOR_KEY: 'key' });
const operator = new Client(server, { token: 'key' });

async function send({ body, ...options }) {
  const request = open(server.url, options).end(body);
  const [response] = await once(request, 'response');
  const type = response.headers['content-type']?.split(';')[0];
  const text = type === 'text/event-stream' ? void request.destroy() : await textOf(response);
  return { status: response.statusCode, type, body: /[/+]json$/.test(type) ? JSON.parse(text) : text };
}

/** The ids of new matches of every game: waiting, in play against a person and against a bot, and over. */
async function stock([ada, grace]) {
  const ids = [];
  for (const { id: game, seats } of games) {
    const bots = Array(seats.max - 1).fill({ player: 'bot:casual' });
    const made = [
      await ada.create({ game, seats: [{ player: 'me' }, {}], clock: { seconds: 1, onTimeout: 'move' } }),
      await ada.start({ game, rated: false }, grace),
      await grace.create({ game, seats: [{ player: 'me' }, ...bots], seed: 'any' }),
      await grace.resign((await ada.start({ game }, grace)).id),
    ];
    ids.push(...made.map(({ id }) => id));
  }
  return ids;
}

/** The ids of new tournaments: open, and running. */
async function tournaments([ada, grace]) {
  const players = ['bot:random', 'bot:casual'];
  return [
    await create(ada, { players }),
    await create(grace, { players }),
    await begin(ada, [ada, grace], { format: 'swiss', rounds: 3 }),
  ].map(({ id }) => id);
}

test(
  'no request, however mangled, gets a 500 or an answer that the spec lacks',
  async () => {
    const players = await Promise.all(PLAYERS.map((name) => server.signUp(name)));
    const untried = new Set(operations.map(({ operation }) => operation.operationId));
    let ids = [];
    let tournamentIds = [];
    let sent = 0;

    // Writes have more ways to go wrong, and fewer of them succeed.
    const plans = operations.map((entry) => ({
      arbitrary: plansFor(entry),
      weight: !/post|patch/.test(entry.method) ? 1 : entry.path.includes('{') ? 4 : 2,
    }));
    const answered = fc.asyncProperty(fc.oneof(...plans), async (plan) => {
      if (sent++ % RESTOCK_EVERY === 0) {
        // Clocks fire, and what the last requests left unfinished expires.
        await server.advance(31 * 86_400_000);
        ids = [...ids.slice(0, 4), ...(await stock(players))];
        tournamentIds = await tournaments(players);
      }
      const callers = [...players, ...players.slice(0, 2), server.guest];
      const { operationId, security } = plan.entry.operation;
      const asOperator = plan.caller % 2 === 0 && security.some((schemes) => schemes.operator);
      // These could leave a player without their name or their token, so they get one who is not needed again.
      const spare =
        /^(changePlayer|erasePlayer|replaceLostToken)$/.test(operationId) && (await server.signUp());
      if (spare) plan.path.name = spare.name;
      const caller = asOperator ? operator : spare || callers[plan.caller % callers.length];
      const aimedAt = plan.entry.path.startsWith('/v1/tournaments') ? tournamentIds : ids;
      // Chance alone would seldom find a match in which a move can succeed.
      const moves =
        /^(makeMove|playRounds|getHint)$/.test(operationId) && caller.token && plan.match % 2 === 0;
      if (moves) Object.assign(plan, { query: {}, ownHeaders: {} });
      const id = moves
        ? (await caller.create({ game: 'pseudo-war', rated: false })).id
        : aimedAt[plan.match % aimedAt.length];
      const match = plan.form === 'legal' ? await caller.read(`/v1/matches/${id}`) : { id, legalMoves: [] };

      const request = aim(plan, match, caller.token);
      const response = await send(request);
      try {
        expect(response.status).toBeLessThan(500);
        expectToConform(request.method, request.path, response);
      } catch (cause) {
        throw new Error(JSON.stringify({ ...request, body: String(request.body), response }), { cause });
      }

      if (response.status >= 300) return;
      untried.delete(operationId);
      if (operationId === 'replaceToken') caller.token = response.body.token ?? response.body.trim();
      if (request.method === 'POST' && Array.isArray(response.body?.seats))
        ids[plan.match % 4] = response.body.id;
    });
    // A request may change the server, so a failure is reported as it was found, not shrunk.
    await fc.assert(answered, { seed: SEED, numRuns: RUNS, endOnFailure: true, unbiased: true });
    expect([...untried]).toEqual([]);
  },
  RUNS * 100,
);
