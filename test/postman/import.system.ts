import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { operations } from '../support/conformance';
import { scratchFolder } from '../support/database';
import { useServer } from '../support/server';
import { newman } from './newman';

jest.setTimeout(240_000);

const SPEC = join(__dirname, '../../openapi/openapi.json');
const IMPORTER = join(__dirname, 'tools/node_modules/.bin/openapi2postmanv2');

/** Those that a player's token opens, with nothing to fill in. */
const READS = operations
  .filter(({ method, operation }) => method === 'get' && !operation.parameters.some((one) => one.required))
  .filter(({ operation: { security } }) => security.length === 0 || security.some((one) => one.bearer))
  .map(({ operation }) => operation.operationId);

const requestsIn = (folder) => folder.item?.flatMap(requestsIn) ?? [folder];

// Postman takes a parameter's value from its examples or from its schema, as the import's settings say.
describe.each(['Example', 'Schema'])('the spec, imported by %s', (resolution) => {
  const server = useServer();
  let collection;
  let ada;

  beforeAll(async () => {
    const folder = scratchFolder();
    const file = join(folder.path, 'imported.json');
    try {
      await promisify(execFile)(IMPORTER, [
        '-s',
        SPEC,
        '-o',
        file,
        '-O',
        `parametersResolution=${resolution}`,
      ]);
      collection = JSON.parse(readFileSync(file, 'utf8'));
    } finally {
      folder.remove();
    }
    ada = await server.signUp();
  });

  /** Sends these operations as they were imported, but for the match's id. Each must succeed. */
  async function send(operationIds, id) {
    const item = operationIds.map((operationId) => {
      const { summary } = operations.find((one) => one.operation.operationId === operationId).operation;
      const { name, request } = structuredClone(requestsIn(collection).find((one) => one.name === summary));
      for (const variable of request.url.variable) if (variable.key === 'id') variable.value = id;
      return { name, request };
    });
    const variables = { baseUrl: server.url, bearerToken: ada.token };
    const { statuses, bodies } = await newman({ ...collection, item }, [], variables);
    expect(bodies).toHaveLength(operationIds.length);
    expect(
      statuses.map((one, index) => [...one, bodies[index]]).filter(([, status]) => !(status < 300)),
    ).toEqual([]);
    return bodies;
  }

  test('calls the address at which the server starts by default', () => {
    expect(collection.variable).toEqual([
      expect.objectContaining({ key: 'baseUrl', value: 'http://localhost:3000' }),
    ]);
  });

  test('has lists that work as they stand, and filter nothing out', async () => {
    const { id } = await ada.create({ game: 'tic-tac-toe' });
    await ada.post(`/v1/matches/${id}/resign`).expect(200);
    const bodies = await send(READS);
    for (const list of ['listMatches', 'listResults', 'exportResults'])
      expect(bodies[READS.indexOf(list)]).toContain(id);
  });

  test('sends the token where it is optional, and no Idempotency-Key that a second POST would clash with', async () => {
    const { id } = await ada.create({ game: 'tic-tac-toe' });
    const [match] = await send(['getMatch', 'listMoves', 'listRounds', 'getReplay', 'resign', 'rematch'], id);
    expect(JSON.parse(match).you).toBe(0);
  });

  if (resolution !== 'Example') return;

  test('has bodies that work as they stand, again and again', async () => {
    const made = await send([
      'createMatch',
      'createMatch',
      'signUp',
      'findMatch',
      'simulate',
      'testFairness',
    ]);
    const [first, second] = made.map((body) => JSON.parse(body).id);
    expect(first).not.toBe(second);
    await send(['makeMove'], first);
  });
});
