import { execFile, spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { scratchFolder } from '../support/database';
import { POSIX } from '../support/platform';
import { useServer } from '../support/server';

const server = useServer();
const hasTools = spawnSync('bash', ['-c', 'command -v curl && command -v jq']).status === 0;
// `npm test` needs only Node, but CI never skips these.
const testWithTools = POSIX && (hasTools || process.env.CI) ? test : test.skip;

/** Runs a page's curl blocks as written. curl's own settings send them to the test server, and fail on any error. */
async function runBlocksOf(page) {
  const text = readFileSync(join(__dirname, '../..', page), 'utf8');
  const blocks = [...text.matchAll(/^```sh\n(.*?)^```/gms)]
    .map(([, block]) => block)
    .filter((block) => block.includes('curl'));
  const home = scratchFolder();
  try {
    const settings = [
      `connect-to = "localhost:3000:${new URL(server.url).host}"`,
      'noproxy = "*"',
      'fail',
      'show-error',
      'no-progress-meter',
    ];
    writeFileSync(join(home.path, '.curlrc'), settings.join('\n'));
    const options = { cwd: home.path, env: { ...process.env, CURL_HOME: home.path } };
    const { stdout, stderr } = await promisify(execFile)(
      'bash',
      // Bash takes Node's pipes for a remote login, and would read the user's start-up files.
      ['--norc', '-euo', 'pipefail', '-c', blocks.join('\n')],
      options,
    );
    expect(stderr).toBe('');
    return stdout;
  } finally {
    home.remove();
  }
}

testWithTools("the README's lines play a move and get the computer's reply", async () => {
  const output = await runBlocksOf('README.md');
  expect(output).toMatch(/places X on b2\nbot:random places O on/);
  expect(output).toContain('Your turn');
});

testWithTools('the lines of the API page run from top to bottom', async () => {
  const output = await runBlocksOf('docs/api.md');
  expect(output).toContain('5 rounds were played');
  expect(output).toMatch(
    /Ada places X on b2\n[^]*Your turn, Grace\.\n[^]*Ada wins the match by resignation\./,
  );
  expect(output).toContain('"waiting"\n"active"\n');
});

testWithTools('the lines of the page on tournaments hold one to its end', async () => {
  expect(await runBlocksOf('docs/tournaments.md')).toMatch(
    /3 +Pupil \(withdrawn\) +0\.0[^]*won by walkover[^]*3,Pupil,0,0,0,4,/,
  );
});
