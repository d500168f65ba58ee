// A tournament for a room to read. Nobody scrolls a projector, so what does not fit is shown a page at a time.
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { href } from '../router';
import { Heading, LocalOnly } from '../ui/page';
import { BracketPart, currentStart, partsFrom } from './bracket';
import { takesEntrants } from './entry';
import type { TournamentDetails } from './live';
import { PairingList } from './rounds';
import { Champions, Entrants, legendOf, StandingsTable } from './standings';
import { kindOf, progressOf } from './terms';

const PAGE_MS = 10_000;
const ROWS = 12;
const NEWEST_ENTRANTS = 30;

export function Projector({ details }: { details: TournamentDetails }): VNode {
  const { tournament, standings } = details;
  const { id, name, format, round } = tournament;
  const start = currentStart(tournament);
  const pages = format === 'knockout' ? partsFrom(tournament, start) : Math.ceil(standings.length / ROWS) - 1;
  const turning = round > 0 && pages > 1;
  const [turned, setTurned] = useState(0);
  const [paused, setPaused] = useState(false);
  useEffect(() => {
    if (paused || !turning) return;
    const timer = setTimeout(() => setTurned(turned + 1), PAGE_MS);
    return () => clearTimeout(timer);
  }, [paused, turning, turned]);
  const page = turning ? turned % pages : 0;
  return (
    <div class="projector stack" data-game={tournament.game}>
      <Heading title={name} note={kindOf(tournament)}>
        {tournament.status === 'finished' ? (
          <Champions details={details} />
        ) : (
          <b class="progress">{progressOf(tournament)}</b>
        )}
      </Heading>
      <div class="slide" role="group" aria-label={progressOf(tournament)} tabIndex={0}>
        {round === 0 ? (
          <JoinScreen details={details} />
        ) : format === 'knockout' ? (
          <BracketPart details={details} start={start} part={page} />
        ) : (
          <TablePage details={details} page={page} />
        )}
      </div>
      <div class="actions">
        <small>{round > 0 && format !== 'knockout' && legendOf(details)}</small>
        {turning && (
          <>
            <b>
              Page {page + 1} of {pages}
            </b>
            <button class="button small" onClick={() => setPaused(!paused)}>
              {paused ? 'Resume' : 'Pause'}
            </button>
            <button class="button small" onClick={() => setTurned(turned + 1)}>
              Next
            </button>
          </>
        )}
        <a class="button small" href={href(['tournaments', id])}>
          Leave
        </a>
      </div>
    </div>
  );
}

function JoinScreen({ details: { tournament } }: { details: TournamentDetails }): VNode {
  const { host, pathname } = location;
  return (
    <div class="stack gathering">
      {takesEntrants(tournament) && (
        <p>
          To join, open <strong>{host + pathname.replace(/\/$/, '')}</strong> and choose Tournaments.
        </p>
      )}
      {takesEntrants(tournament) && <LocalOnly />}
      <Entrants entrants={tournament.entrants.slice(-NEWEST_ENTRANTS)} />
    </div>
  );
}

/** The leaders are always shown. Beside them is a page of the others or, if there are none, the round in play. */
function TablePage({ details, page }: { details: TournamentDetails; page: number }): VNode {
  const { tournament, standings, pairings } = details;
  const short = standings.length <= ROWS;
  return (
    <div class={`halves ${short ? 'short' : ''} ${standings.length <= ROWS / 2 ? 'few' : ''}`}>
      <StandingsTable details={details} rows={standings.slice(0, ROWS)} />
      {!short && (
        <StandingsTable details={details} rows={standings.slice((page + 1) * ROWS, (page + 2) * ROWS)} />
      )}
      {short && tournament.status === 'running' && (
        <PairingList
          tournament={tournament}
          pairings={pairings.filter(({ round }) => round === tournament.round)}
        />
      )}
    </div>
  );
}
