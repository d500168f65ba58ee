// What entrants can do on a tournament's page.
import type { VNode } from 'preact';
import type { Tournament } from '../../sdk/types';
import { counted, listed } from '../../sdk/wording';
import { requirePlayer } from '../account/sign-in';
import { api } from '../api/client';
import { session } from '../api/session';
import { href } from '../router';
import { useAction } from '../ui/action';
import { ConfirmButton } from '../ui/dialog';
import { CopyField } from '../ui/fields';
import { LocalOnly, Panel, Warning } from '../ui/page';
import { ownEntry, type Progress } from './live';
import { entrantStatusText, ownRunEnd, useNextMatch } from './next-match';
import { FORMATS } from './terms';

const MOST_NAMED = 12;

export function takesEntrants({ status, format, contest, round, rounds, entrantCount }: Tournament): boolean {
  if (contest) return false;
  const late = status === 'running' && format === 'swiss' && round < rounds;
  return (status === 'open' || late) && entrantCount < FORMATS[format].most;
}

function costOfLeaving({ status }: Tournament): string {
  return status === 'open'
    ? 'Joining again is possible until the start.'
    : 'A match in play is forfeited, and so is each that is still owed. There is no way back in.';
}

/** The player's own part: joining, what comes next for them, and withdrawing. */
export function OwnEntry({ progress, onChange }: { progress: Progress; onChange(): void }): VNode | null {
  const { tournament } = progress;
  const { id, status, players } = tournament;
  const { run, busy, error } = useAction();
  const next = useNextMatch(progress, 0);
  const own = ownEntry(tournament);
  const enter = async (): Promise<void> => {
    // Whoever has just signed in with a token may turn out to be in already.
    if ((await requirePlayer()) && !ownEntry(tournament)) await api.actOnTournament(id, 'join');
    onChange();
  };
  const ended = ownRunEnd(progress) !== undefined;
  if (!own && !ended && !takesEntrants(tournament)) return null;
  const uninvited = players && session.value && !players.includes(session.value.name);
  const offer = uninvited
    ? 'This tournament is only for the people that its organiser named.'
    : status === 'open'
      ? 'There is a place for you.'
      : 'You can still join. You enter the next round with no points.';
  return (
    <section class="stack" aria-label="Your part">
      <div class="notice actions">
        <p role="status">
          <b>{next ? 'Your match is in play.' : (entrantStatusText(progress) ?? offer)}</b>
        </p>
        {next && (
          <a class="button primary" href={href(['matches', next])}>
            Go to your match
          </a>
        )}
        {!own && !uninvited && !ended && (
          <button class="button primary" aria-busy={busy} onClick={() => run(enter)}>
            Join the tournament
          </button>
        )}
        {own && !ended && (
          <ConfirmButton
            label="Withdraw"
            question="Withdraw from this tournament?"
            consequence={costOfLeaving(tournament)}
            onConfirm={() => run(() => api.withdrawFromTournament(id).then(onChange))}
          />
        )}
      </div>
      <Warning text={error} />
    </section>
  );
}

export function Invitation({ tournament: { id, players } }: { tournament: Tournament }): VNode {
  return (
    <Panel title="Invite players">
      <CopyField label="Link to share" value={new URL(href(['tournaments', id]), location.href).href} />
      {players && (
        <p class="muted">
          Only for {players.length > MOST_NAMED ? counted(players.length, 'named player') : listed(players)}.
        </p>
      )}
      <LocalOnly />
    </Panel>
  );
}
