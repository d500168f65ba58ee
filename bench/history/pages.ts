import type { Page } from '../../src/contract/types';
import { Connection } from '../support/connection';
import { median, printHeading, printRow, printTarget, timed } from '../support/report';
import { BUSY, RIVAL } from './fill';

const REPEATS = 40;
const MID_YEAR = '2025-07-01';

/** For each filter, a common value and one that matches nothing. Each value that matches nothing is a real one. */
const FILTERS: Record<string, [common: string, none: string]> = {
  game: ['game=tic-tac-toe', 'game=battle-arena'],
  player: [`player=${BUSY}`, 'player=bot:expert'],
  label: [`label=${BUSY}`, 'label=Nobody'],
  tag: ['tag=league', 'tag=unused'],
  rated: ['rated=true', 'rated=false&game=battle-arena'],
  time: ['since=2025-02-01&until=2025-12-01', 'since=2027-01-01'],
};

const WITH_PLAYER = [
  `opponent=${RIVAL}`,
  'opponent=bot:expert',
  'outcome=win',
  'outcome=draw&game=battle-arena',
  `opponent=${RIVAL}&outcome=loss`,
  `opponent=${RIVAL}&game=tic-tac-toe`,
];

/** These have no index, so only a common value fills a page as quickly at any size. Rare ones are among the heavy reads. */
const UNINDEXED = [
  'reason=played-out',
  'seats=2',
  'options.rounds=3',
  'game=tic-tac-toe&options.level=basic',
];

/** No filter; each alone; and every pair, with both values common and with either matching nothing. */
function queries(): string[] {
  const filters = Object.values(FILTERS);
  const pairs = filters.flatMap(([common, none], index) =>
    filters
      .slice(index + 1)
      .flatMap((other) => [`${common}&${other[0]}`, `${common}&${other[1]}`, `${none}&${other[0]}`]),
  );
  const all = [
    '',
    ...filters.flat(),
    ...pairs,
    ...UNINDEXED,
    ...WITH_PLAYER.map((rest) => `player=${BUSY}&${rest}`),
  ];
  const namesEachOnce = (query: string): boolean =>
    new Set(new URLSearchParams(query).keys()).size === new URLSearchParams(query).size;
  return [...new Set(all)].filter(namesEachOnce);
}

interface Sizes<T> {
  small: T;
  large: T;
}

/** Compares pages of the same length: a value may fill a page only in the large database. */
async function compare(
  servers: Sizes<Connection>,
  name: string,
  path: string,
  cursors?: Sizes<string>,
): Promise<number> {
  const urlOf = (size: keyof Sizes<never>): string =>
    encodeURI(`${path}${cursors ? `&cursor=${cursors[size]}` : ''}`);
  const { items } = await servers.small.get<Page<unknown>>(urlOf('small'));
  const times: Sizes<number[]> = { small: [], large: [] };
  for (let repeat = 0; repeat < REPEATS; repeat++) {
    for (const size of ['small', 'large'] as const) {
      times[size].push(await timed(() => servers[size].get(`${urlOf(size)}&limit=${items.length || 50}`)));
    }
  }
  const [small, large] = [median(times.small), median(times.large)];
  printRow(name, cursors ? 'deep' : 'first', items.length, small, large, large / small);
  return large / small;
}

async function cursorAtMidYear(server: Connection): Promise<string> {
  return (await server.get<Page<unknown>>(`/v1/results?limit=1&until=${MID_YEAR}`)).nextCursor ?? '';
}

/** Nine tenths of the way down, where ties are largest. */
async function cursorLowOn(server: Connection, board: string): Promise<string> {
  const cursors: string[] = [];
  for (let page = await server.get<Page<unknown>>(`${board}&limit=200`); page.nextCursor;) {
    cursors.push(page.nextCursor);
    page = await server.get(`${board}&limit=200&cursor=${page.nextCursor}`);
  }
  return cursors[Math.floor(cursors.length * 0.9)] ?? '';
}

export async function comparePages(urls: Sizes<string>): Promise<void> {
  const servers = { small: new Connection(urls.small), large: new Connection(urls.large) };
  const both = async (read: (server: Connection) => Promise<string>): Promise<Sizes<string>> => ({
    small: await read(servers.small),
    large: await read(servers.large),
  });
  for (let warmUp = 0; warmUp < 200; warmUp++) await both(cursorAtMidYear);

  printHeading(
    `Pages: medians of ${REPEATS} alternating requests`,
    'Query',
    'Page',
    'Items',
    'Small ms',
    'Large ms',
    'Ratio',
  );
  const ratios: number[] = [];
  const firstAndDeep = async (name: string, path: string, cursors: Sizes<string>): Promise<void> => {
    ratios.push(await compare(servers, name, path), await compare(servers, name, path, cursors));
  };
  const midYear = await both(cursorAtMidYear);
  for (const query of queries()) await firstAndDeep(query || 'no filter', `/v1/results?${query}`, midYear);
  for (const by of ['rating', 'wins']) {
    const board = `/v1/leaderboards/tic-tac-toe?by=${by}`;
    await firstAndDeep(`leaderboard by ${by}`, board, await both((server) => cursorLowOn(server, board)));
  }
  console.log(`\n- Median of ${ratios.length} ratios: ${median(ratios).toFixed(2)}`);
  printTarget('Worst page, large over small', Math.max(...ratios), 'at most', 2);
  servers.small.close();
  servers.large.close();
}
