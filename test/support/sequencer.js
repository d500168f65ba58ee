const { sep } = require('node:path');
const { default: JestSequencer } = require('@jest/test-sequencer');

const startsServers = ({ path }) => path.includes(`${sep}test${sep}process${sep}`);

/**
 * Until Jest has timed the test files, it starts with the largest. Those that start servers and wait for real clocks
 * are small and slow, and would keep one worker going long after the others have ended.
 */
module.exports = class Sequencer extends JestSequencer {
  sort(files) {
    return super.sort(files).toSorted((a, b) => startsServers(b) - startsServers(a));
  }
};
