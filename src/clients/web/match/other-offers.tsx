import type { VNode } from 'preact';
import type { GameId } from '../../sdk/types';
import { api } from '../api/client';
import { MatchList, REFRESH_MS } from '../pages/match-lists';
import { useLoad } from '../ui/loading';
import { Panel } from '../ui/page';
import { mySeats } from './seats';

const MOST_SHOWN = 12;

/** Matchmaking pairs only equal terms, so two people could wait side by side for ever. Shows nothing if nobody waits. */
export function OtherOffers(props: { title: string; game: GameId; onPick?(id: string): void }): VNode | null {
  const query = { game: props.game, joinable: true, perCreator: 2 };
  const { value } = useLoad(() => api.matches(query), [query.game], REFRESH_MS);
  const offers = value?.items.filter((match) => mySeats(match).length === 0) ?? [];
  if (offers.length === 0) return null;
  return (
    <Panel title={props.title}>
      <MatchList matches={offers.slice(0, MOST_SHOWN)} onPick={props.onPick} />
    </Panel>
  );
}
