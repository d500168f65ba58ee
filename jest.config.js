const { availableParallelism } = require('node:os');

/** @type {import('jest').Config} */
module.exports = {
  roots: ['<rootDir>/test'],
  // Suites named *.system.ts need more than Node, and *.long.ts more time. They have their own scripts in package.json.
  testMatch: ['**/*.test.ts'],
  // Some tests mostly wait for a clock or a disk, so there is one worker more than there are cores.
  maxWorkers: Math.min(4, availableParallelism() + 1),
  testSequencer: '<rootDir>/test/support/sequencer.js',
  workerIdleMemoryLimit: '1GB',
  testTimeout: 60_000,
  runtime: '<rootDir>/test/support/runtime.js',
  // Jest would otherwise strip objects, such as `expect`, that the next test file shares.
  testEnvironmentOptions: { globalsCleanup: 'off' },
  transform: {
    '\\.ts$': [
      '@swc/jest',
      {
        jsc: {
          parser: { syntax: 'typescript', decorators: true },
          transform: { legacyDecorator: true },
          target: 'es2022',
        },
      },
    ],
  },
};
