import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Tournament } from '../../sdk/types';
import { listed, WITHDRAWALS } from '../../sdk/wording';
import { TextField } from '../ui/fields';
import { Panel } from '../ui/page';
import { PlayerLink } from '../ui/player';
import { withBotNames } from '../words';
import { ownEntry, type TournamentDetails } from './live';
import { pointsText, rankingText, type Standing } from './terms';

const ROWS = 32;
const MOST_MEDALS = 4;

const TIE_BREAKS = [
  { figure: 'buchholz', name: 'Buchholz', short: 'Bh' },
  { figure: 'sonnebornBerger', name: 'Sonneborn-Berger', short: 'SB' },
] as const;

/** A long table shows its top, and the player's own row below that. */
export function Standings({ details }: { details: TournamentDetails }): VNode {
  const { tournament, standings, rankedBy } = details;
  const [length, setLength] = useState(ROWS);
  const [search, setSearch] = useState('');
  const own = ownEntry(tournament)?.player;
  const found = standings.filter(({ player }) => fitsSearch(player, search));
  const rows = found.filter(({ player }, place) => place < length || player === own);
  return (
    <Panel title="Standings">
      {standings.length > ROWS && (
        <TextField label="Find in the standings" type="search" value={search} onChange={setSearch} />
      )}
      {rows.length > 0 ? (
        <StandingsTable details={details} rows={rows} own={own} />
      ) : (
        <p class="empty">No entrant has such a name.</p>
      )}
      {found.length > rows.length && (
        <p class="actions centered">
          <button class="button small" onClick={() => setLength(length * 2)}>
            Show more of the {found.length}
          </button>
        </p>
      )}
      <small>
        {rankingText(rankedBy)}{' '}
        <a href={`v1/tournaments/${encodeURIComponent(tournament.id)}/standings?format=csv`} download>
          Download as CSV
        </a>
      </small>
    </Panel>
  );
}

export function fitsSearch(player: string, typed: string): boolean {
  return withBotNames(player).toLowerCase().includes(typed.trim().toLowerCase());
}

export function StandingsTable(props: { details: TournamentDetails; rows: Standing[]; own?: string }): VNode {
  const { rows, own } = props;
  const { standings, rankedBy } = props.details;
  // A rank that a crowd shares, as all do at first, earns no medal.
  const crowded = standings[MOST_MEDALS]?.rank ?? Infinity;
  const tieBreaks = TIE_BREAKS.filter(({ figure }) => rankedBy.includes(figure));
  return (
    <table class="tournament-table">
      <thead>
        <tr>
          <Column name="Rank" short="#" />
          <th scope="col">Player</th>
          <Column name="Points" short="Pts" />
          {tieBreaks.map(({ name, short }) => (
            <Column name={name} short={short} />
          ))}
          <Column name="Won" short="W" />
          <Column name="Drawn" short="D" />
          <Column name="Lost" short="L" />
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={row.player} class={row.player === own ? 'own' : undefined}>
            <td>
              <span class={`rank ${row.points > 0 && row.rank < crowded ? `rank-${row.rank}` : ''}`}>
                {row.rank}
              </span>
            </td>
            <th scope="row">
              <PlayerLink name={row.player} /> {row.player === own && <span class="badge">you</span>}{' '}
              {row.withdrawnReason && <small>{WITHDRAWALS[row.withdrawnReason].word}</small>}
            </th>
            <td class="points">{pointsText(row.points)}</td>
            {tieBreaks.map(({ figure }) => (
              <td>{row[figure]}</td>
            ))}
            <td>{row.wins}</td>
            <td>{row.draws}</td>
            <td>{row.losses}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Column({ name, short }: { name: string; short: string }): VNode {
  return (
    <th scope="col" aria-label={name} title={name}>
      <span class="in-full">{name}</span>
      <span class="in-short">{short}</span>
    </th>
  );
}

/** Who won, once it has finished. */
export function Champions({ details: { tournament } }: { details: TournamentDetails }): VNode | null {
  if (tournament.status !== 'finished') return null;
  const names = tournament.winners.map((winner) => withBotNames(winner));
  const several = `${names.length > 4 ? `${names.length} entrants` : listed(names)} share first place`;
  return (
    <section class="ending stack" aria-label="Winner">
      <h2>{names.length > 1 ? several : `${names[0] ?? 'Nobody'} wins the tournament`}</h2>
      {tournament.note && <p>{tournament.note}</p>}
    </section>
  );
}

/** What stands in for the table until the start. */
export function Entrants({ entrants }: Pick<Tournament, 'entrants'>): VNode {
  if (entrants.length === 0) return <p class="empty">Nobody has joined.</p>;
  return (
    <ol class="entrants" aria-label="Entrants">
      {entrants.map(({ playerId, player }) => (
        <li key={playerId}>
          <PlayerLink name={player} />
        </li>
      ))}
    </ol>
  );
}
