import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Pairing, Tournament } from '../../sdk/types';
import { matchName, pairingState, pointsText, sideOf } from '../../sdk/wording';
import { api } from '../api/client';
import { href } from '../router';
import { Select, TextField } from '../ui/fields';
import { Loaded, useLoad } from '../ui/loading';
import { Panel } from '../ui/page';
import { PlayerName } from '../ui/player';
import { withBotNames } from '../words';
import { ownEntry, type TournamentDetails } from './live';
import { fitsSearch } from './standings';

const CARDS = 18;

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
  const { players, points, decidedBy } = pairing;
  const own = ownEntry(tournament)?.player ?? '';
  const live = !decidedBy && tournament.status === 'running';
  // A bye, or a pairing that was called off before any result, has no score to show.
  const scored = live || (decidedBy && decidedBy !== 'bye') || points.some((some) => some > 0);
  return (
    <div class={`pairing ${players.includes(own) ? 'own' : ''} ${live ? 'live' : ''}`}>
      {players.map((player, side) => {
        const { won, note } = sideOf(tournament, pairing, player);
        return (
          <p class={won ? 'won' : undefined}>
            <span>
              <PlayerName name={player} />
            </span>
            {note && <small>{note}</small>}
            {won && (
              <span role="img" aria-label="won">
                ✓
              </span>
            )}
            {scored && <b>{pointsText(points[side] ?? 0)}</b>}
          </p>
        );
      })}
      <PairingMatches tournament={tournament} pairing={pairing} />
    </div>
  );
}

/** Where the pairing stands, unless a player's line has said so, and a link to each of its matches. */
function PairingMatches({ tournament, pairing }: { tournament: Tournament; pairing: Pairing }): VNode | null {
  const { players, matchIds } = pairing;
  const state = pairingState(tournament, pairing);
  const said = players.some((player) => sideOf(tournament, pairing, player).note === state?.toLowerCase());
  if (said && matchIds.length === 0) return null;
  const names = players.map((player) => withBotNames(player)).join(' vs. ');
  return (
    <div class="legs">
      <small>{!said && state}</small>
      {matchIds.map((id) => {
        const name = matchName(tournament, pairing, id);
        // Among many, only the first tie-break keeps its word.
        const short = matchIds.length > 2 && name !== 'Tie-break 1';
        return (
          <a href={href(['matches', id])} title={name} aria-label={`${name}: ${names}`}>
            {short ? name.split(' ').at(-1) : name}
          </a>
        );
      })}
    </div>
  );
}
