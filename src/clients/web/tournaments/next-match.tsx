// Gets an entrant to their next match, from wherever they are.
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { isOver } from '../../sdk/state';
import type { Match, Pairing } from '../../sdk/types';
import { WITHDRAWALS } from '../../sdk/wording';
import { turns } from '../api/turns';
import { mySeats } from '../match/seats';
import { go, href, route } from '../router';
import { Stored } from '../storage';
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

function ownPairing({ tournament, pairings }: Progress): Pairing | undefined {
  const own = ownEntry(tournament);
  return (
    own && pairings.find(({ round, players }) => round === tournament.round && players.includes(own.player))
  );
}

export function isKnockedOut(progress: Progress): boolean {
  const { tournament } = progress;
  if (tournament.format !== 'knockout' || tournament.round === 0) return false;
  const pairing = ownPairing(progress);
  return !pairing || (pairing.decidedBy !== null && pairing.winner !== ownEntry(tournament)?.player);
}

/** Where the player stands while they have no match in play. Nothing for one who has not entered. */
export function entrantStatusText(progress: Progress): string | undefined {
  const { tournament } = progress;
  const { status, format, round, rounds } = tournament;
  const own = ownEntry(tournament);
  if (!own) return undefined;
  if (own.withdrawnReason) return WITHDRAWALS[own.withdrawnReason].toThem;
  if (status === 'open')
    return 'You are in. Stay here, and you are taken to your first match when it starts.';
  const pairing = ownPairing(progress);
  if (status === 'cancelled') return 'The tournament was cancelled.';
  if (isKnockedOut(progress)) return 'You are out of the tournament. Thank you for playing.';
  if (status === 'finished')
    return format === 'knockout' ? 'You have won the tournament!' : 'The tournament is over.';
  if (pairing && !pairing.decidedBy) {
    const opponent = pairing.players.find((player) => player !== own.player) ?? '';
    return `You play ${withBotNames(opponent)} next. Stay here, and you are taken to the match.`;
  }
  if (round === rounds) return 'You have played your last match. Others are still playing.';
  const wait = 'Stay here, and you are taken to your next match when this round has ended.';
  return pairing?.decidedBy === 'bye' ? `You have a bye. ${wait}` : wait;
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
  return (
    <>
      <div role="status">
        {state && <b>{ready ? 'Your next match has started.' : entrantStatusText(state)}</b>}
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
  const [section, shown] = route.value.path;
  const due = turns.value.filter(({ tournamentId }) => tournamentId);
  // A tournament's own page says so itself. Above a board, it would shift the squares under the finger.
  const [call] = due.filter(({ id, tournamentId }) => id !== shown && tournamentId !== shown);
  return (
    <div role="status" class={section === 'matches' && shown ? 'call afloat' : 'call'}>
      {call && (
        <div class="notice actions">
          <p>
            <b>It is your turn in a tournament,</b> and your clock is running.
          </p>
          <a class="button small primary" href={href(['matches', call.id])}>
            Go to your match
          </a>
        </div>
      )}
    </div>
  );
}
