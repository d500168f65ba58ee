import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Pairing, Tournament } from '../../sdk/types';
import { api } from '../api/client';
import { href } from '../router';
import { Select, TextField } from '../ui/fields';
import { Loaded, useLoad } from '../ui/loading';
import { Panel } from '../ui/page';
import { PlayerName } from '../ui/player';
import { withBotNames } from '../words';
import { ownEntry, type TournamentDetails } from './live';
import { fitsSearch } from './standings';
import { pointsText } from './terms';

const CARDS = 18;
const UNPLAYED = { points: undefined, walkover: 'Walkover', bye: 'Bye', lot: 'By lot' };

/** One round's pairings. Until another is chosen, it moves on with the tournament. */
export function Rounds({ details: { tournament, pairings } }: { details: TournamentDetails }): VNode {
  const [chosen, setChosen] = useState<number>();
  const round = chosen ?? tournament.round;
  const known = pairings.filter((pairing) => pairing.round === round);
  return (
    <Panel title="Rounds">
      <div class="fields">
        <Select
          label="Round"
          choices={Array.from({ length: tournament.round }, (_, past) => ({
            value: past + 1,
            label: `Round ${past + 1} of ${tournament.rounds}`,
          }))}
          value={round}
          onChange={(round) => setChosen(round === tournament.round ? undefined : round)}
        />
      </div>
      {known.length > 0 ? (
        <Round tournament={tournament} pairings={known} />
      ) : (
        <EarlierRound key={round} tournament={tournament} round={round} />
      )}
    </Panel>
  );
}

function EarlierRound({ tournament, round }: { tournament: Tournament; round: number }): VNode {
  const load = useLoad((signal) => api.with({ signal }).pairings(tournament.id, round), []);
  return <Loaded load={load}>{(pairings) => <Round tournament={tournament} pairings={pairings} />}</Loaded>;
}

function Round({ tournament, pairings }: { tournament: Tournament; pairings: Pairing[] }): VNode {
  const [length, setLength] = useState(CARDS);
  const [search, setSearch] = useState('');
  const own = ownEntry(tournament)?.player ?? '';
  const found = pairings.filter(({ players }) => players.some((player) => fitsSearch(player, search)));
  const shown = found.filter(({ players }, place) => place < length || players.includes(own));
  return (
    <>
      {pairings.length > CARDS && (
        <TextField label="Find in this round" type="search" value={search} onChange={setSearch} />
      )}
      {shown.length > 0 ? (
        <PairingList tournament={tournament} pairings={shown} />
      ) : (
        <p class="empty">Nobody of such a name is in this round.</p>
      )}
      {found.length > shown.length && (
        <p class="actions centered">
          <button class="button small" onClick={() => setLength(length * 2)}>
            Show more of the {found.length} pairings
          </button>
        </p>
      )}
    </>
  );
}

export function PairingList({
  tournament,
  pairings,
}: {
  tournament: Tournament;
  pairings: Pairing[];
}): VNode {
  return (
    <ol class="pairings" aria-label="Pairings">
      {pairings.map((pairing) => (
        <li key={pairing.number}>
          <PairingCard tournament={tournament} pairing={pairing} />
        </li>
      ))}
    </ol>
  );
}

export function PairingCard({ tournament, pairing }: { tournament: Tournament; pairing: Pairing }): VNode {
  const { players, points, matchIds, winner, decidedBy } = pairing;
  const own = ownEntry(tournament)?.player ?? '';
  const live = !decidedBy && tournament.status === 'running';
  const state = decidedBy
    ? UNPLAYED[decidedBy]
    : !live
      ? 'Called off'
      : matchIds.length > 0
        ? 'In play'
        : 'Waiting';
  return (
    <div class={`pairing ${players.includes(own) ? 'own' : ''} ${live ? 'live' : ''}`}>
      {players.map((player, side) => (
        <p class={player === winner ? 'won' : undefined}>
          <span>
            <PlayerName name={player} />
          </span>
          {player === winner && (
            <span role="img" aria-label="won">
              ✓
            </span>
          )}
          <b>{(players.length > 1 || points[side] !== 0) && pointsText(points[side] ?? 0)}</b>
        </p>
      ))}
      <div class="legs">
        <small>{state}</small>
        {matchIds.map((id, leg) => (
          <a
            href={href(['matches', id])}
            aria-label={`Match ${leg + 1}: ${players.map((player) => withBotNames(player)).join(' vs. ')}`}
          >
            {matchIds.length > 2 ? leg + 1 : `Match ${leg + 1}`}
          </a>
        ))}
      </div>
    </div>
  );
}
