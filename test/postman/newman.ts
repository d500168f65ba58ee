import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../support/database';

const NEWMAN = require.resolve('newman/bin/newman.js');

/** Runs these folders or requests with newman's own command: its exit code, failures, and what each request got. */
export async function newman(collection, names, variables) {
  const folder = scratchFolder();
  const [file, report] = ['collection.json', 'report.json'].map((name) => join(folder.path, name));
  const args = [
    ...[NEWMAN, 'run', file, '--reporters', 'json', '--reporter-json-export', report],
    ...names.flatMap((name) => ['--folder', name]),
    ...Object.entries(variables).flatMap(([name, value]) => ['--env-var', `${name}=${value}`]),
  ];
  try {
    writeFileSync(file, JSON.stringify(collection));
    const code = await new Promise((resolve) => {
      execFile(process.execPath, args, { env: {} }, (error) => resolve(error?.code ?? 0));
    });
    const { failures, executions } = JSON.parse(readFileSync(report, 'utf8')).run;
    return {
      code,
      failures: failures.map(({ error }) => error.message),
      statuses: executions.map(({ item, response }) => [item.name, response?.code]),
      bodies: executions.map(({ response }) => Buffer.from(response?.stream ?? '').toString()),
    };
  } finally {
    folder.remove();
  }
}
