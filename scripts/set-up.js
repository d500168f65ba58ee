// Installs and builds what is missing or out of date, so that `npm start` and `npm test` work on a fresh
// clone. Plain JavaScript with no dependencies, since it runs before any are there.
const { execSync } = require('node:child_process');
const { existsSync, readdirSync, statSync } = require('node:fs');
const { join } = require('node:path');

const BUILD_INPUTS = ['src', 'prisma', 'openapi', 'scripts', 'package.json', 'tsconfig.json'];

/** What pnpm, Yarn 1 and later Yarns each leave behind when they install. */
const OTHER_INSTALLS = [
  'node_modules/.modules.yaml',
  'node_modules/.yarn-integrity',
  'node_modules/.yarn-state.yml',
  '.pnp.cjs',
];

function changedAt(path) {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats?.mtimeMs ?? 0;
  const inside = readdirSync(path).filter((name) => name !== 'generated');
  return Math.max(0, ...inside.map((name) => changedAt(join(path, name))));
}

function run(why, command) {
  console.error(why);
  try {
    execSync(command, { stdio: ['ignore', 2, 2] });
  } catch {
    console.error(`"${command}" failed: see above.`);
    process.exit(1);
  }
}

// An installed package has no source, and comes built.
if (existsSync('src')) {
  const installedAt = changedAt('node_modules/.package-lock.json');
  // `npm ci` would delete what another package manager has installed. Keeping that up to date is left to its user.
  const byAnother = OTHER_INSTALLS.some((path) => changedAt(path) > installedAt);
  if (!byAnother && installedAt < changedAt('package-lock.json')) {
    // Installing builds too, through the prepare script.
    run('Installing dependencies. This happens once.', 'npm ci --include=dev');
  }
  if (changedAt('dist/cli/main.js') < Math.max(...BUILD_INPUTS.map(changedAt))) {
    run('Building.', 'npm run --silent build');
  }
}
