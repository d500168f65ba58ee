import { spawnSync } from 'node:child_process';
import { POSIX } from '../support/platform';
import { useServer } from '../support/server';
import { follow, needsOnlyCurl, PAGES_WITH_STEPS } from './manual';

// All pages share one server, as they do for a reader. So no two of them may sign up the same name.
const server = useServer();
const hasCurl = spawnSync('bash', ['-c', 'command -v curl']).status === 0;
// `npm test` needs only Node, but CI never skips these.
const testWithCurl = POSIX && (hasCurl || process.env.CI) ? test : test.skip;

testWithCurl.each(PAGES_WITH_STEPS.filter(needsOnlyCurl))(
  'the commands of %s work as shown',
  async (page) => {
    await follow(page, { url: server.url });
  },
);
