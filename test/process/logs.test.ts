import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from '../support/client';
import { plainRequest } from '../support/plain-request';
import { testOnPosix } from '../support/platform';
import { useStage } from './stage';

const stage = useStage();

/** Far more lines than a pipe holds. */
async function fillLog({ url }, requests = 1500) {
  const headers = { 'X-Request-Id': 'x'.repeat(64) };
  const caller = async () => {
    for (let sent = 0; sent < requests / 10; sent++) await plainRequest(`${url}/v1/none`, { headers });
  };
  await Promise.all(Array.from({ length: 10 }, caller));
}

async function expectToServeAndStop(server) {
  await server.signUp();
  server.child.kill('SIGTERM');
  expect(await once(server.child, 'exit')).toEqual([0, null]);
  expect(server.output.stderr).toBe('');
}

testOnPosix('a log that nobody reads holds up neither requests nor the exit', async () => {
  const server = await stage.serve(stage.sqlite());
  stage.kept(server.child.stdout.pause(), (stdout) => stdout.destroy());
  await fillLog(server, 3000);
  await expectToServeAndStop(server);
});

testOnPosix('a reader who falls behind for a while gets every line whole', async () => {
  const server = await stage.serve(stage.sqlite());
  server.child.stdout.pause();
  await fillLog(server);
  server.child.stdout.resume();
  const lines = (await server.stop()).stdout.split('\n').filter((line) => line.startsWith('{'));
  expect(lines.filter((line) => JSON.parse(line).msg === 'request')).toHaveLength(1500);
});

testOnPosix('a log whose reader has gone does not end the server', async () => {
  const server = await stage.serve(stage.sqlite());
  server.child.stdout.destroy();
  await fillLog(server, 200);
  await expectToServeAndStop(server);
});

testOnPosix('a log file that can grow no more does not end the server', async () => {
  const log = join(stage.folder(), 'log');
  // The file starts just under the limit, which leaves the database room. POSIX counts blocks of 512 bytes.
  writeFileSync(log, ' '.repeat(4000 * 512 - 2000));
  const script = 'ulimit -S -f 4000; exec "$@" >>"$0"';
  const server = stage.server(stage.sqlite(), {}, { wrap: ['sh', '-c', script, log] });
  // The harness looks for the address in a pipe, which stays empty here.
  server.start().catch(() => {});
  await eventually(() => (server.url = /serving at (\S+)\n/.exec(readFileSync(log, 'utf8'))?.[1]));
  await fillLog(server, 200);
  await expectToServeAndStop(server);
});
