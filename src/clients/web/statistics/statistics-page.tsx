import type { VNode } from 'preact';
import { allItems, type Api, MAX_PAGE } from '../../sdk/api';
import type { ResultFilters, Schemas } from '../../sdk/types';
import { gameInfo, gameName } from '../api/catalog';
import { api } from '../api/client';
import { session } from '../api/session';
import { hasScreen } from '../games/screen';
import { REASONS } from '../pages/history-filters';
import { Filtered, useFilters } from '../pages/history-form';
import { href } from '../router';
import { Loaded, useLoad } from '../ui/loading';
import { Heading, Panel } from '../ui/page';
import { Activity, type Group, Shares, Totals, WinsBySeat } from './charts';
import { type OpeningBoard, OpeningBoards, OpeningTable } from './openings';

const LEVELS = [
  { level: 'basic', size: 3 },
  { level: 'advanced', size: 4 },
];
const COMMONEST = 10;

interface Statistics {
  totals: Schemas['Stats'];
  timeZone: string;
  days: Group[];
  bySeatCount: Group[];
  reasons: Group[];
  games: Group[];
  boards: OpeningBoard[];
  /** The openings of a game that has no board to draw them on. */
  openings: Group[];
}

export function StatisticsPage({ query, visit }: { query: URLSearchParams; visit: string }): VNode {
  const player = session.value;
  const filtering = useFilters('statistics', query, visit);
  const { typed, form } = filtering;
  return (
    <div class="stack">
      <Heading title="Statistics" note="Of the finished matches that fit the filters.">
        <a class="button small" href={href(['history'], typed)}>
          List the matches
        </a>
      </Heading>
      <div class="columns reversed">
        {form}
        <div key={`${visit} ${player?.id}`} class="stack">
          <Filtered by={filtering}>{(filters, empty) => <Charts filters={filters} empty={empty} />}</Filtered>
        </div>
      </div>
    </div>
  );
}

function Charts({ filters, empty }: { filters: ResultFilters; empty: string }): VNode {
  const load = useLoad((signal) => read(api.with({ signal }), filters), []);
  return (
    <Loaded load={load}>{(found) => (found ? <Panels {...found} /> : <p class="empty">{empty}</p>)}</Loaded>
  );
}

function Panels({
  totals,
  timeZone,
  days,
  bySeatCount,
  reasons,
  games,
  boards,
  openings,
}: Statistics): VNode {
  const shares = (title: string, groups: Group[], nameOf: (key: string) => string): VNode => (
    <Panel title={title}>
      <Shares
        label={title}
        shares={groups.map(({ key, matches }) => ({ name: nameOf(key ?? ''), count: matches }))}
        whole={groups.reduce((sum, { matches }) => sum + matches, 0)}
      />
    </Panel>
  );
  return (
    <>
      <Panel title="Activity">
        <Totals stats={totals} />
        {totals.truncated && (
          <p class="notice">More matches fit than are counted here, which are the newest.</p>
        )}
        <Activity days={days} timeZone={timeZone} />
      </Panel>
      <Panel title="Wins by seat">
        <WinsBySeat bySeatCount={bySeatCount} />
        {games.length > 1 && (
          <small>These mix {games.length} games. Choose one to see what its seats are worth.</small>
        )}
      </Panel>
      {boards.length > 0 && (
        <Panel title="Tic-tac-toe openings">
          <OpeningBoards boards={boards} />
        </Panel>
      )}
      {openings.length > 1 && (
        <Panel title="Commonest openings">
          <OpeningTable openings={openings} />
        </Panel>
      )}
      {games.length > 1 && shares('Games', games, gameName)}
      {shares('Endings', reasons, (key) => REASONS.find(({ value }) => value === key)?.label ?? key)}
    </>
  );
}

/** One call after another, as the server lets a caller have only a few counts running. `null` if nothing fits. */
async function read(server: Api, filters: ResultFilters): Promise<Statistics | null> {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  const groups = (by: Schemas['Grouping'], more: object = {}, mostPages?: number): Promise<Group[]> =>
    allItems((cursor) => server.statsGroups({ ...filters, by, limit: MAX_PAGE, cursor, ...more }), mostPages);

  const totals = await server.stats(filters);
  if (totals.matches === 0) return null;
  const days = await groups('day', { timeZone });
  const bySeatCount = await groups('seats');
  const reasons = await groups('reason');
  const games = filters.game ? [] : await groups('game');
  const played = filters.game ? [filters.game] : games.map(({ key }) => key);
  const game = played.includes('tic-tac-toe') ? gameInfo('tic-tac-toe') : undefined;
  const boards: OpeningBoard[] = [];
  // b2 is the centre of one board and not of the other, so each level is counted by itself.
  for (const { level, size } of game && hasScreen(game.id, game.rulesVersion) ? LEVELS : []) {
    if ((filters.options?.level ?? level) !== level) continue;
    const openings = await groups('opening', { game: 'tic-tac-toe', options: { ...filters.options, level } });
    if (openings.length > 0) boards.push({ size, openings });
  }
  const openings =
    played.length === 1 && boards.length === 0 ? await groups('opening', { limit: COMMONEST }, 1) : [];
  return { totals, timeZone, days, bySeatCount, reasons, games, boards, openings };
}
