import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { contentOf } from '../../src/contract/openapi';
import { nameOfRef, referencesIn } from '../../src/contract/schema';
import { Validator } from '../../src/contract/validator';
import { expectToFit, operations, spec } from '../support/conformance';
import { useServer } from '../support/server';

const validator = new Validator(spec.components.schemas);

/** `[name, value]` for each example of a media type. */
const examplesOf = (media) =>
  Object.entries(media?.examples ?? {}).map(([name, { $ref }]) => [
    name,
    spec.components.examples[nameOfRef($ref)].value,
  ]);

const requestsOf = (operationId, type = 'application/json') =>
  examplesOf(
    operations.find(({ operation }) => operation.operationId === operationId).operation.requestBody.content[
      type
    ],
  );

describe.each(operations.map((entry) => [entry.operation.operationId, entry]))(
  '%s',
  (_id, { path, operation }) => {
    const { summary, description, parameters, requestBody, responses } = operation;
    const errors = Object.entries(responses).filter(([status]) => status >= 400);

    test('has a summary and a description', () => {
      expect([summary, description]).toEqual([expect.stringMatching(/\w/), expect.stringMatching(/\.$/)]);
    });

    test('describes each parameter, itself or through its type', () => {
      expect(
        parameters.filter(({ description, schema }) => !description && referencesIn(schema).length === 0),
      ).toEqual([]);
    });

    test('has an example of every body that it takes or gives, which fits its schema', () => {
      const bodies = Object.entries({ ...(requestBody && { request: requestBody }), ...responses });
      for (const [where, body] of bodies) {
        for (const [type, media] of Object.entries(contentOf(body))) {
          const examples = examplesOf(media);
          expect({ where, type, hasExample: examples.length > 0 }).toEqual({ where, type, hasExample: true });
          for (const [, value] of examples) {
            if (media.schema.$ref) expectToFit(nameOfRef(media.schema.$ref), value);
            else expect(value).toEqual(expect.any(String));
          }
        }
      }
    });

    test('has an example of every game, by its id, where its answer differs by game', () => {
      for (const { content } of Object.values(responses)) {
        const media = content?.['application/json'];
        const union = spec.components.schemas[nameOfRef(media?.schema.$ref ?? '')]?.discriminator;
        const shown = Object.fromEntries(examplesOf(media));
        for (const game of Object.keys(union?.mapping ?? {}))
          expect(shown[game]?.[union.propertyName]).toBe(game);
      }
    });

    test('lists its errors, with an example of each code under its own status', () => {
      expect(errors.map(([status]) => status)).toEqual(
        expect.arrayContaining(path.startsWith('/v1/') ? ['400', '401', '429', '503'] : ['400']),
      );
      for (const [status, { description: listed, content }] of errors) {
        const shown = examplesOf(content['application/problem+json']).map(([, problem]) => [
          problem.status,
          problem.code,
        ]);
        expect(shown).toEqual([...listed.matchAll(/`(.+?)`/g)].map(([, code]) => [Number(status), code]));
      }
    });

    test('fills in its required parameters for "Try it out", and no others', () => {
      for (const { name, required = false, example, schema } of parameters) {
        expect([name, example !== undefined]).toEqual([name, required]);
        for (const value of required ? [example] : (schema.examples ?? []))
          validator.checkOf(schema)(value, name);
      }
    });
  },
);

describe('the examples of requests, on a server that has never seen them', () => {
  const server = useServer();

  test('the first way of signing up works again and again, and the others once', async () => {
    const examples = requestsOf('signUp');
    for (const [, body] of [examples[0], ...examples])
      await server.guest.post('/v1/players', body).expect(201);
  });

  test('every match can be created, and every move played in the match of the same name', async () => {
    const player = await server.signUp();
    const matches = new Map();
    for (const [name, body] of requestsOf('createMatch')) matches.set(name, await player.create(body));
    for (const [name, move] of requestsOf('makeMove')) await player.move(matches.get(name).id, move);
    expect(requestsOf('makeMove')[0][0]).toBe(requestsOf('createMatch')[0][0]);
  });

  test('the notation is a move in the first match', async () => {
    const player = await server.signUp();
    const { id } = await player.create(requestsOf('createMatch')[0][1]);
    await player.post(`/v1/matches/${id}/moves`, requestsOf('makeMove', 'text/plain')[0][1]).expect(201);
  });

  test.each([
    ['findMatch', async () => '/v1/matchmaking'],
    ['simulate', async () => '/v1/simulations'],
    ['testFairness', async () => '/v1/games/rock-paper-scissors/fairness-tests'],
    [
      'playRounds',
      async (player) => `/v1/matches/${(await player.create({ game: 'pseudo-war' })).id}/rounds`,
    ],
    [
      'joinMatch',
      async (player) =>
        `/v1/matches/${(await player.create({ game: 'uno-express', seats: [{}, {}] })).id}/join`,
    ],
  ])('%s takes each of its own', async (operationId, pathFor) => {
    for (const [, body] of requestsOf(operationId)) {
      const player = await server.signUp();
      expect((await player.post(await pathFor(player), body)).ok).toBe(true);
    }
  });

  test('no token in the spec has the form of a real one', async () => {
    const form = /parlor_[0-9a-f]{48}/;
    expect((await server.signUp()).token).toMatch(form);
    expect(readFileSync(join(__dirname, '../../openapi/openapi.json'), 'utf8')).not.toMatch(form);
  });
});
