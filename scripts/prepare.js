// npm runs this after installing in a checkout, and before packing one.
const { execSync } = require('node:child_process');
const { existsSync } = require('node:fs');

const run = (command) => execSync(command, { stdio: ['ignore', 2, 2] });

// npm 10 runs this when it packs, even if told to run no scripts.
if (process.env.npm_config_ignore_scripts === 'true') process.exit(0);

// When it installs from a git URL with --global, npm passes that flag on to its install in the clone. It then
// leaves out the build tools and, without --install-links, links to a clone that it is about to delete.
if (!existsSync('node_modules/tsx')) {
  if (process.env.npm_config_global === 'true' && process.env.npm_config_install_links !== 'true') {
    console.error('To install Parlor globally from source, npm needs the flag --install-links.');
    process.exit(1);
  }
  run('npm ci --global=false --prefix . --include=dev --ignore-scripts');
}
run('npm run --silent build');
