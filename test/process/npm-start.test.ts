import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { eventually } from '../support/client';
import { testOnPosix } from '../support/platform';
import { runParlor } from '../support/process';
import { expectRefusal, useStage } from './stage';

const stage = useStage();
// Without `prestart`, which might build while other tests run.
const NPM_START = ['npm', 'start', '--ignore-scripts', '--no-update-notifier'];

/** `ended` gives the output once every process that shares it has gone, the server included. */
async function start([command, ...args]) {
  const { PATH, HOME } = process.env;
  const env = {
    PATH,
    HOME,
    HOST: '127.0.0.1',
    PORT: '0',
    LOG_LEVEL: 'info',
    DATABASE_URL: stage.sqlite().url,
  };
  const child = spawn(command, args, { cwd: join(__dirname, '../..'), env, detached: true });
  let output = '';
  let over = false;
  child.stdout.on('data', (text) => (output += text));
  const ended = once(child, 'close').then(() => {
    over = true;
    return output;
  });
  stage.kept(child, () => over || (process.kill(-child.pid, 'SIGKILL') && ended));
  await eventually(() => over || output.includes('Matches are kept'));
  return { child, ended, url: /serving at (\S+)/.exec(output)[1] };
}

testOnPosix.each(['SIGTERM', 'SIGINT', 'SIGHUP', 'SIGKILL'])(
  '%s to npm alone stops the server in good order',
  async (signal) => {
    const { child, ended } = await start(NPM_START);
    child.kill(signal);
    const output = await ended;
    expect(output).toContain('"stopped"');
    expect(output.match(/serving at/g)).toHaveLength(1);
  },
);

testOnPosix('under nohup, the server outlives the shell that started npm', async () => {
  const { child, url } = await start(['sh', '-c', 'nohup "$@" & read -r line', 'sh', ...NPM_START]);
  child.kill('SIGHUP');
  await once(child, 'exit');
  await sleep(600); // Long enough for the server to look for npm a few times.
  expect((await fetch(`${url}/healthz`)).status).toBe(200);
});

test('--stop-with takes only the id of a process', async () => {
  const env = { DATABASE_URL: stage.sqlite().url, PORT: '0' };
  expectRefusal(await runParlor(['serve', '--stop-with', '0'], { env }), /must be the id of a process/);
});
