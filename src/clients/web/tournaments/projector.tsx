// A tournament for a room to read. Nobody scrolls a projector, so what does not fit is shown a page at a time.
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { href } from '../router';
import { LocalOnly } from '../ui/local-only';
import { Heading } from '../ui/page';
import { BracketPart, currentStart, partsFrom } from './bracket';
import { takesEntrants } from './entry';
import type { Tables } from './live';
import { PairingList } from './rounds';
import { Champions, Entrants, StandingsTable } from './standings';
import { kindOf, progressOf, rankingText } from './terms';

const PAGE_MS = 10_000;
const ROWS = 12;
const NEWEST_ENTRANTS = 30;

export function Projector({ tables }: { tables: Tables }): VNode {
  const { tournament, standings, rankedBy } = tables;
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
      <Heading title={name} note={kindOf(tournament)} alone>
        {tournament.status === 'finished' ? (
          <Champions tables={tables} />
        ) : (
          <b class="progress">{progressOf(tournament)}</b>
        )}
      </Heading>
      <div class="slide" role="group" aria-label={progressOf(tournament)} tabIndex={0}>
        {round === 0 ? (
          <Gathering tables={tables} />
        ) : format === 'knockout' ? (
          <BracketPart tables={tables} start={start} part={page} />
        ) : (
          <TablePage tables={tables} page={page} />
        )}
      </div>
      <div class="actions">
        <small>{round > 0 && format !== 'knockout' && rankingText(rankedBy)}</small>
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

function Gathering({ tables: { tournament } }: { tables: Tables }): VNode {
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

/** The leaders, who stay. Beside them is a page of the others or, if there are none, the round in play. */
function TablePage({ tables, page }: { tables: Tables; page: number }): VNode {
  const { tournament, standings, pairings } = tables;
  const short = standings.length <= ROWS;
  return (
    <div class={`halves ${short ? 'short' : ''} ${standings.length <= ROWS / 2 ? 'few' : ''}`}>
      <StandingsTable tables={tables} rows={standings.slice(0, ROWS)} />
      {!short && (
        <StandingsTable tables={tables} rows={standings.slice((page + 1) * ROWS, (page + 2) * ROWS)} />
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
