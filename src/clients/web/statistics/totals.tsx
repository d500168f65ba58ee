import type { VNode } from 'preact';
import type { Schemas } from '../../sdk/types';
import { Figures } from '../ui/page';
import { duration } from '../words';

export function Totals({ stats }: { stats: Schemas['Stats'] }): VNode {
  return (
    <Figures
      items={[
        ['Matches', stats.matches.toLocaleString('en') + (stats.truncated ? '+' : '')],
        ['Draws', stats.draws.toLocaleString('en')],
        ['Mean moves', stats.meanMoves.toFixed(1)],
        ['Mean time', duration(Math.round(stats.meanSeconds))],
      ]}
    />
  );
}
