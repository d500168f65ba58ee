import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../support/database';
import { useServer } from '../support/server';

const COLLECTION = join(__dirname, '../../openapi/parlor.postman_collection.json');
const NEWMAN = require.resolve('newman/bin/newman.js');
const [first, ...reference] = JSON.parse(readFileSync(COLLECTION, 'utf8')).item;

/** Runs these folders or requests with newman's own command: its exit code, failures and each request's status. */
async function newman(names, variables) {
  const folder = scratchFolder();
  const report = join(folder.path, 'report.json');
  const args = [
    ...[NEWMAN, 'run', COLLECTION, '--reporters', 'json', '--reporter-json-export', report],
    ...names.flatMap((name) => ['--folder', name]),
    ...Object.entries(variables).flatMap(([name, value]) => ['--env-var', `${name}=${value}`]),
  ];
  try {
    const code = await new Promise((resolve) => {
      execFile(process.execPath, args, { env: {} }, (error) => resolve(error?.code ?? 0));
    });
    const { failures, executions } = JSON.parse(readFileSync(report, 'utf8')).run;
    const statuses = executions.map(({ item, response }) => [item.name, response?.code]);
    return { code, failures: failures.map(({ error }) => error.message), statuses };
  } finally {
    folder.remove();
  }
}

describe('on an open server', () => {
  const server = useServer();

  test('the first folder signs up and plays a whole match, again and again', async () => {
    for (const played of [1, 2, 3]) {
      expect(await newman([first.name], { baseUrl: server.url })).toMatchObject({ code: 0, failures: [] });
      const results = await server.guest.readAll('/v1/results');
      expect(results.map(({ reason }) => reason)).toEqual(Array(played).fill('played-out'));
    }
  });

  test('every other request is well formed, and finds the token and match that were kept', async () => {
    const names = reference.flatMap(({ item }) => item.map(({ name }) => name));
    const ending = names.filter((name) => name !== 'Follow a match live');
    const { failures, statuses } = await newman(ending, { baseUrl: server.url });
    expect(failures).toEqual([]);
    expect(statuses.map(([name]) => name).sort()).toEqual(ending.sort());
    // One match cannot be at the right stage, or of the right game, for them all.
    expect(statuses.filter(([, status]) => ![200, 201, 403, 409, 422].includes(status))).toEqual([]);
  });
});

describe('on a server with a sign-up key', () => {
  const server = useServer({ SIGNUP_KEY: 'open-sesame' });

  test('the first folder plays once signupKey is set', async () => {
    const run = await newman([first.name], { baseUrl: server.url, signupKey: 'open-sesame' });
    expect(run).toMatchObject({ code: 0, failures: [] });
    expect(await server.guest.readAll('/v1/results')).toHaveLength(1);
  });

  test('without the key, the run fails and stops at its first step', async () => {
    const run = await newman([first.name], { baseUrl: server.url });
    expect(run).toMatchObject({ code: 1, statuses: [[first.item[0].name, 401]] });
  });
});
