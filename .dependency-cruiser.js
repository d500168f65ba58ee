/** Which folders of src each may import, beside itself. docs/architecture.md has a diagram. */
const MAY_IMPORT = {
  engine: [],
  games: ['engine'],
  ratings: ['engine'],
  contract: ['engine'],
  loading: ['games', 'contract', 'engine'],
  check: ['loading', 'contract', 'engine'],
  player: ['contract', 'engine'],
  match: ['player', 'contract', 'engine'],
  tournament: ['contract', 'engine'],
  store: ['player', 'match', 'tournament', 'contract', 'engine', 'ratings'],
  services: ['store', 'player', 'match', 'tournament', 'contract', 'engine', 'ratings'],
  http: ['services', 'contract', 'engine'],
  server: ['http', 'services', 'store', 'tournament', 'loading', 'contract', 'engine'],
  library: ['server', 'games', 'contract', 'engine'],
  clients: [],
};

const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

module.exports = {
  forbidden: [
    ...Object.entries(MAY_IMPORT).map(([folder, others]) =>
      forbid(
        `${folder}-imports`,
        { path: `^src/${folder}/` },
        { path: '^src/', pathNot: `^src/(${[folder, ...others].join('|')})/` },
      ),
    ),
    forbid(
      'games-stand-apart',
      { path: '^src/games/([^/]+)/' },
      { path: '^src/games/[^/]+/', pathNot: '^src/games/$1/' },
    ),
    forbid(
      'games-come-as-a-list',
      { pathNot: '^src/games/' },
      { path: '^src/games/', pathNot: '^src/games/index' },
    ),
    forbid(
      'only-the-store-knows-the-database',
      { pathNot: '^src/store/' },
      { path: ['node_modules/(@prisma|better-sqlite3|pg)/', '^src/store/generated/'] },
    ),
    forbid(
      'pure-code-has-no-system',
      { path: '^src/(engine|games|player|match|ratings|tournament)/' },
      { dependencyTypes: ['core'], pathNot: '^(node:)?crypto$' },
    ),
    forbid(
      'the-sdk-runs-in-browsers-and-node',
      { path: '^src/clients/sdk/' },
      { pathNot: ['^src/clients/(sdk|generated)/', 'node_modules/(openapi-fetch|eventsource-parser)/'] },
    ),
    forbid('no-cycles', { pathNot: '/generated/' }, { circular: true }),
    forbid(
      'the-server-needs-no-dev-dependency',
      { pathNot: '^src/clients/web/' },
      {
        dependencyTypes: ['npm-dev', 'npm-no-pkg'],
        dependencyTypesNot: ['type-only'],
        pathNot: 'node_modules/@types/',
      },
    ),
  ],
  options: { tsPreCompilationDeps: true, doNotFollow: { path: ['node_modules', '/generated/'] } },
};
