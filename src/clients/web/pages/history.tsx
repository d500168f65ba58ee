import type { VNode } from 'preact';
import type { ResultFilters } from '../../sdk/types';
import { session } from '../api/session';
import { go, href, search } from '../router';
import { Totals } from '../statistics/charts';
import { Paged, useQuery } from '../ui/loading';
import { Heading, Panel } from '../ui/page';
import { exportOf, faultOf } from './history-filters';
import { Filtered, useFilters } from './history-form';
import { ResultList } from './match-lists';

export function HistoryPage({ query, visit }: { query: URLSearchParams; visit: string }): VNode {
  const player = session.value;
  const filtering = useFilters('history', query, visit);
  const { chosen, typed, namesakes, form } = filtering;
  // A download also applies the typed filters, so that the list shows what was downloaded or what is wrong.
  const onDownload = (event: Event): void => {
    if (faultOf(typed)) event.preventDefault();
    if (search(typed) !== search(chosen)) setTimeout(() => go(['history'], typed));
  };
  const download = (rows: 'results' | 'moves', label: string, note: string): VNode => (
    <a
      class="button small"
      href={exportOf(rows, typed, namesakes.value)}
      download={`parlor-${rows}.csv`}
      onClick={onDownload}
    >
      {label} <small>{note}</small>
    </a>
  );
  return (
    <div class="stack">
      <Heading title="History" note="Every finished match, newest first.">
        {player && (
          <a class="button small" href={href(['history'], { ...typed, player: player.name })}>
            Only mine
          </a>
        )}
        <a class="button small" href={href(['statistics'], typed)}>
          Statistics
        </a>
        {download('results', 'Download CSV', 'times in UTC')}
        {download('moves', 'Download every move', 'CSV')}
      </Heading>
      <div class="columns reversed">
        {form}
        <Panel key={visit} title="Matches">
          <Filtered by={filtering}>{(filters, empty) => <Found filters={filters} empty={empty} />}</Filtered>
        </Panel>
      </div>
    </div>
  );
}

function Found({ filters, empty }: { filters: ResultFilters; empty: string }): VNode {
  return (
    <>
      <Counts filters={filters} />
      <Paged
        of={['results', filters]}
        read={(server, cursor) => server.results({ ...filters, limit: 20, cursor })}
        empty={empty}
      >
        {(results) => <ResultList results={results} />}
      </Paged>
    </>
  );
}

/** Shows nothing if the request fails, because the list below reports a wrong filter. */
function Counts({ filters }: { filters: ResultFilters }): VNode | null {
  const { value: stats } = useQuery(['totals', filters], (server) => server.stats(filters));
  return stats?.matches ? <Totals stats={stats} /> : null;
}
