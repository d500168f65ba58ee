/** @type {import('jest').Config} */
module.exports = {
  roots: ['<rootDir>/test'],
  // Suites named *.system.ts need more than Node, and have their own scripts in package.json.
  testMatch: ['**/*.test.ts'],
  testTimeout: 60_000,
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
