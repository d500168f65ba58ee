// Gets an entrant to their next match, from wherever they are.
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { isOver, latestPairingOf } from '../../sdk/state';
import type { Match } from '../../sdk/types';
import { listed, matchName, pairingText, PAUSED, roundName, runEndText } from '../../sdk/wording';
import { api } from '../api/client';
import { session } from '../api/session';
import { turns } from '../api/turns';
import { mySeats } from '../match/seats';
import { go, href, route } from '../router';
import { Stored } from '../storage';
import { useLoad } from '../ui/loading';
import { withBotNames } from '../words';
import { ownEntry, type Progress, readProgress, useLiveTournament } from './live';

/** How long a result stays in view, unless that would take more than a tenth of the next turn. */
const RESULT_MS = 3000;
const MOST_REMEMBERED = 20;

/** Whoever has been at a match and left it is not taken there again. */
const visited = new Stored<string[]>('tournament-matches', 'sessionStorage');

/** The player's match in play, to which they are taken after `delayMs`. */
export function useNextMatch(
  progress: Progress | undefined,
  delayMs: number,
  ended?: string,
): string | undefined {
  const due = turns.value.filter(({ tournamentId }) => tournamentId === progress?.tournament.id);
  const next = [...due.map(({ id }) => id), progress?.ownMatchId].find((id) => id && id !== ended);
  useEffect(() => {
    if (!next || visited.read()?.includes(next)) return;
    const timer = setTimeout(() => go(['matches', next]), delayMs);
    return () => clearTimeout(timer);
  }, [next]);
  return next;
}

/** How the player's run ended, if it has. */
export function ownRunEnd(progress: Progress): string | undefined {
  const player = ownEntry(progress.tournament)?.player ?? session.value?.name;
  return player && runEndText(progress, player, withBotNames);
}

/** Where the player stands while they have no match in play. Nothing for one who has never entered. */
export function entrantStatusText(progress: Progress): string | undefined {
  const { tournament, pairings } = progress;
  const { status, round, rounds } = tournament;
  const own = ownEntry(tournament);
  const end = ownRunEnd(progress);
  if (end || !own) return end;
  if (status === 'open')
    return 'You are in. Stay here, and you are taken to your first match when it starts.';
  if (tournament.paused)
    return 'Stay here, and you are taken to your next match when the tournament goes on.';
  const latest = latestPairingOf(pairings, own.player);
  const pairing = latest?.round === round ? latest : undefined;
  if (pairing && !pairing.decidedBy) {
    const opponents = pairing.players.flatMap((player) =>
      player === own.player ? [] : withBotNames(player),
    );
    return `You play ${listed(opponents)} next. Stay here, and you are taken to the match.`;
  }
  if (round === rounds) return 'You have played your last match. Others are still playing.';
  const wait = 'Stay here, and you are taken to your next match when this round has ended.';
  if (!pairing) return `You do not play in this round. ${wait}`;
  return pairing.decidedBy === 'bye' ? `You have a bye. ${wait}` : wait;
}

/** Shown at the end of a tournament's match, in place of the offer of a rematch. */
export function NextMatch(props: { match: Match; tournamentId: string }): VNode | null {
  return mySeats(props.match).length > 0 ? <NextMatchNotice {...props} /> : null;
}

function NextMatchNotice({ match, tournamentId }: { match: Match; tournamentId: string }): VNode {
  const { state } = useLiveTournament(tournamentId, readProgress);
  const delayMs = Math.min(RESULT_MS, (match.clock?.seconds ?? Infinity) * 100);
  const next = useNextMatch(state, delayMs, match.id);
  const ready = next && state && !isOver(state.tournament);
  const outlook = ready ? 'Your next match has started.' : state && entrantStatusText(state);
  const pairing = state?.pairings.find(({ matchIds }) => matchIds.includes(match.id));
  const outcome = state && pairing && pairingText(state.tournament, pairing, withBotNames);
  return (
    <>
      <div role="status">
        {outcome && !outlook?.includes(outcome) && <p>{outcome}</p>}
        {state?.tournament.paused && <p>{PAUSED}</p>}
        <b>{outlook}</b>
      </div>
      {ready && (
        <p>
          <a class="button primary" href={href(['matches', next])}>
            Go to your next match
          </a>
        </p>
      )}
    </>
  );
}

/** What a tournament's match is part of: `Winter cup · Final · Tie-break 1`. After its round, only the name. */
export function useOccasion({ id, tournamentId }: Match): string | undefined {
  const { value } = useLoad(async () => {
    if (!tournamentId) return null;
    const tournament = await api.tournament(tournamentId);
    const pairings = await api.pairings(tournamentId, tournament.round);
    const pairing = pairings.find(({ matchIds }) => matchIds.includes(id));
    const place = pairing ? [roundName(tournament, pairing.round), matchName(tournament, pairing, id)] : [];
    return [tournament.name, ...place].join(' · ');
  }, [id]);
  return value ?? undefined;
}

/** Links a match's page to its tournament, and notes that the player has been at this match. */
export function TournamentLink({ match: { id, tournamentId } }: { match: Match }): VNode | null {
  useEffect(() => {
    const others = (visited.read() ?? []).filter((other) => other !== id);
    if (tournamentId) visited.write([...others, id].slice(-MOST_REMEMBERED));
  }, [id]);
  if (!tournamentId) return null;
  return (
    <a class="button small" href={href(['tournaments', tournamentId])}>
      Tournament
    </a>
  );
}

/** Says on every page that it is the player's turn in a tournament, whose matches and clocks start by themselves. */
export function TournamentTurnNotice(): VNode {
  const [section, shown, view] = route.value.path;
  const due = turns.value.filter(({ tournamentId }) => tournamentId);
  const projected = section === 'tournaments' && view === 'projector';
  // A tournament's own page says so itself, but not its projector view.
  const [call] = due.filter(({ id, tournamentId }) => id !== shown && (projected || tournamentId !== shown));
  // Above a board, it would shift the squares under the finger. A projector has no room to spare.
  const afloat = projected || (section === 'matches' && shown);
  return (
    <div role="status" class={afloat ? 'call afloat' : 'call'}>
      {call && (
        <div class="notice actions">
          <p>
            <b>It is your turn in a tournament,</b>{' '}
            {call.timed ? 'and your clock is running.' : 'but it is paused, so no clock runs.'}
          </p>
          <a class="button small primary" href={href(['matches', call.id])}>
            Go to your match
          </a>
        </div>
      )}
    </div>
  );
}
