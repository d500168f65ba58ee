import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { isDisqualified } from '../../sdk/state';
import type { Tournament } from '../../sdk/types';
import { championText, pointsText, WITHDRAWALS } from '../../sdk/wording';
import { TextField } from '../ui/fields';
import { Panel } from '../ui/page';
import { PlayerLink } from '../ui/player';
import { withBotNames } from '../words';
import { ownEntry, type TournamentDetails } from './live';
import { eloText, rankingText, sprtText, type Standing } from './terms';

const ROWS = 32;
const MOST_MEDALS = 4;

const TIE_BREAKS = [
  { figure: 'buchholz', name: 'Buchholz', short: 'Bh' },
  { figure: 'sonnebornBerger', name: 'Sonneborn-Berger', short: 'SB' },
] as const;

/** A long table shows its top, and the player's own row below that. */
export function Standings({ details }: { details: TournamentDetails }): VNode {
  const { tournament, standings } = details;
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
        {legendOf(details)}{' '}
        <a href={`v1/tournaments/${encodeURIComponent(tournament.id)}/standings?format=csv`} download>
          Download as CSV
        </a>
      </small>
    </Panel>
  );
}

/** What the table's order and columns mean. */
export function legendOf({ tournament, rankedBy, sprt }: TournamentDetails): string {
  const elo =
    'Elo is the strength, where the average is 0, with its 95% interval. ≈ means too close to the next row to tell apart.';
  return [rankingText(rankedBy), tournament.contest && elo, sprt && sprtText(sprt)].filter(Boolean).join(' ');
}

export function fitsSearch(player: string, typed: string): boolean {
  return withBotNames(player).toLowerCase().includes(typed.trim().toLowerCase());
}

/** All who share a rank get the same. A rank that a crowd shares, as all do at first, earns none. */
function hasMedal({ tournament, standings }: TournamentDetails, row: Standing): boolean {
  const crowded = standings[MOST_MEDALS]?.rank ?? Infinity;
  if (row.rank >= crowded || isDisqualified(row.withdrawnReason) || tournament.status === 'cancelled')
    return false;
  // A knockout ranks by the round reached, so a semi-finalist may have no point.
  return tournament.format === 'knockout' ? tournament.winners.length > 0 : row.points > 0;
}

export function StandingsTable(props: { details: TournamentDetails; rows: Standing[]; own?: string }): VNode {
  const { rows, own } = props;
  const {
    tournament: { contest },
    rankedBy,
  } = props.details;
  const tieBreaks = TIE_BREAKS.filter(({ figure }) => rankedBy.includes(figure));
  return (
    <table class={`tournament-table ${contest ? 'contest' : ''}`}>
      <thead>
        <tr>
          <Column name="Rank" short="#" />
          <th scope="col">Player</th>
          <Column name="Points" short="Pts" />
          {contest && <th scope="col">Elo</th>}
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
              <span class={`rank ${hasMedal(props.details, row) ? `rank-${row.rank}` : ''}`}>{row.rank}</span>
            </td>
            <th scope="row">
              <PlayerLink name={row.player} /> {row.player === own && <span class="badge">you</span>}{' '}
              {row.withdrawnReason && <small>{WITHDRAWALS[row.withdrawnReason].word}</small>}
            </th>
            <td class="points">{pointsText(row.points)}</td>
            {contest && <EloCell row={row} />}
            {tieBreaks.map(({ figure }) => (
              <td>{Math.round(row[figure] * 100) / 100}</td>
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

function EloCell({ row: { elo, eloLow, eloHigh, aheadOfNext } }: { row: Standing }): VNode {
  if (elo === null || eloLow === null || eloHigh === null) return <td />;
  return (
    <td class="elo">
      <b>
        {eloText(elo)}
        {aheadOfNext === false && ' ≈'}
      </b>{' '}
      <small>
        {eloText(eloLow)} to {eloText(eloHigh)}
      </small>
    </td>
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
  return (
    <section class="ending stack" aria-label="Winner">
      <h2>{championText(tournament, withBotNames)}</h2>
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
