import { testOnPosix } from '../support/platform';
import { follow, needsOnlyCurl, PAGES_WITH_STEPS } from './manual';

/** test/browser follows this page, and then plays on what it has built. */
const IN_BROWSER = 'docs/front-end.md';

testOnPosix.each(PAGES_WITH_STEPS.filter((page) => !needsOnlyCurl(page) && page !== IN_BROWSER))(
  'the commands of %s work as shown',
  async (page) => {
    await follow(page);
  },
  240_000,
);
