import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { PER_CREATOR } from '../../sdk/matchmaking';
import type { GameId, QueryOf } from '../../sdk/types';
import { session } from '../api/session';
import { mySeats } from '../match/seats';
import { Loaded, useQuery } from '../ui/loading';
import { Heading, Panel } from '../ui/page';
import { GameSelect } from './game-select';
import { MatchList, REFRESH_MS } from './match-lists';
import { MyMatches } from './my-matches';

export function LobbyPage(): VNode {
  const player = session.value;
  const [game, setGame] = useState<GameId>();
  return (
    <div class="stack">
      <Heading title="Lobby" note="Take a seat, or look over someone's shoulder.">
        <GameSelect value={game} onChange={setGame} />
      </Heading>
      {player && <MyMatches />}
      <OthersMatches
        title="Open seats"
        empty="Nobody is waiting. Pick a game and choose “Anyone” to be the first."
        query={{ game, joinable: true, perCreator: PER_CREATOR }}
      />
      <OthersMatches
        title="Being played now"
        empty="No other match is under way."
        query={{ game, status: 'active' }}
      />
    </div>
  );
}

function OthersMatches(props: { title: string; empty: string; query: QueryOf<'/v1/matches'> }): VNode {
  const { title, empty, query } = props;
  const page = useQuery(['matches', query], (server) => server.matches(query), REFRESH_MS);
  return (
    <Panel title={title}>
      <Loaded load={page}>
        {({ items, nextCursor }) => (
          <>
            <MatchList matches={items.filter((match) => mySeats(match).length === 0)} empty={empty} />
            {nextCursor && <p class="muted">These are the newest. Pick a game to narrow the list.</p>}
          </>
        )}
      </Loaded>
    </Panel>
  );
}
