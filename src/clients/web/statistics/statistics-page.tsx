import type { VNode } from 'preact';
import { allItems, type Api, MAX_PAGE } from '../../sdk/api';
import { hasStatus } from '../../sdk/transport';
import type { ResultFilters, Schemas } from '../../sdk/types';
import { gameInfo, gameName } from '../api/catalog';
import { hasScreen } from '../games/screen';
import { REASONS } from '../pages/history-filters';
import { Filtered, useFilters } from '../pages/history-form';
import { href } from '../router';
import { Loaded, useQuery } from '../ui/loading';
import { Heading, Panel } from '../ui/page';
import { withBotNames } from '../words';
import { Activity, type Group, matchCount, PlayerRecord, Shares, Totals, WinsBySeat } from './charts';
import { type OpeningBoard, OpeningBoards, OpeningTable } from './openings';
import { zoneWithOffset } from './periods';

const LEVELS = [
  { level: 'basic', size: 3 },
  { level: 'advanced', size: 4 },
];
const COMMONEST = 10;

interface Statistics {
  totals: Schemas['Stats'];
  /** Of the player whom the filters name. */
  record?: Schemas['PlayerStats'];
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
  const filtering = useFilters('statistics', query, visit);
  const { chosen, typed, form } = filtering;
  return (
    <div class="stack">
      <Heading title="Statistics" note="Of the finished matches that fit the filters.">
        <a class="button small" href={href(['history'], typed)}>
          List the matches
        </a>
      </Heading>
      <div class="columns reversed">
        {form}
        <div key={visit} class="stack">
          <Filtered by={filtering}>
            {(filters, empty) => <Charts filters={filters} from={chosen.from} empty={empty} />}
          </Filtered>
        </div>
      </div>
    </div>
  );
}

function Charts({ filters, from, empty }: { filters: ResultFilters; from?: string; empty: string }): VNode {
  const load = useQuery(['statistics', filters], (server) => read(server, filters));
  return (
    <Loaded load={load}>
      {(found) => (found ? <Panels {...found} from={from} /> : <p class="empty">{empty}</p>)}
    </Loaded>
  );
}

function Panels({
  totals,
  record,
  from,
  timeZone,
  days,
  bySeatCount,
  reasons,
  games,
  boards,
  openings,
}: Statistics & { from?: string }): VNode {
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
      {record && (
        <Panel title={`Record of ${withBotNames(record.player)}`}>
          <PlayerRecord {...record} />
          {record.played < totals.matches && (
            <small>
              This leaves out {matchCount(totals.matches - record.played)} in which they held several seats.
            </small>
          )}
        </Panel>
      )}
      <Panel title="Activity">
        <Totals stats={totals} />
        {totals.truncated && (
          <p class="notice">More matches fit than are counted here, which are the newest.</p>
        )}
        <Activity days={days} timeZone={timeZone} from={from} />
      </Panel>
      <Panel title="Wins by seat">
        <p class="muted">Player 1 is the first seat of a match, whoever sat there.</p>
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
  const groups = (by: Schemas['Grouping'], more: object = {}, mostPages?: number): Promise<Group[]> =>
    allItems((cursor) => server.statsGroups({ ...filters, by, limit: MAX_PAGE, cursor, ...more }), mostPages);

  const totals = await server.stats(filters);
  if (totals.matches === 0) return null;
  const name = filters.player && (await server.player(filters.player)).name;
  const record = totals.players.find(({ player }) => player === name);
  const { timeZone, days } = await inOwnTimeZone((timeZone) => groups('day', { timeZone }));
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
  return { totals, record, timeZone, days, bySeatCount, reasons, games, boards, openings };
}

/** A browser may give its time zone as `+00:00` or `Etc/Unknown`, or by a name that is newer than the server. */
async function inOwnTimeZone(
  readDays: (timeZone: string) => Promise<Group[]>,
): Promise<Pick<Statistics, 'timeZone' | 'days'>> {
  const { timeZone: own = '' } = Intl.DateTimeFormat().resolvedOptions();
  try {
    if (/^[a-z]/i.test(own) && own !== 'Etc/Unknown') return { timeZone: own, days: await readDays(own) };
  } catch (error) {
    if (!hasStatus(error, 400)) throw error;
  }
  const timeZone = zoneWithOffset(new Date().getTimezoneOffset());
  return { timeZone, days: await readDays(timeZone) };
}
