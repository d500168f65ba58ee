// What entrants and organisers can do on a tournament's page.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { isOver } from '../../sdk/state';
import type { Tournament } from '../../sdk/types';
import { counted, listed } from '../../sdk/wording';
import { requirePlayer } from '../account/sign-in';
import { api } from '../api/client';
import { session } from '../api/session';
import { href } from '../router';
import { useAction } from '../ui/action';
import { ConfirmButton } from '../ui/dialog';
import { CopyField, Select } from '../ui/fields';
import { LocalOnly, Panel, Warning } from '../ui/page';
import { withBotNames } from '../words';
import { ownEntry, type Progress } from './live';
import { entrantStatusText, isKnockedOut, useNextMatch } from './next-match';
import { FORMATS } from './terms';

const MOST_NAMED = 12;

export function takesEntrants({ status, format, round, rounds, entrantCount }: Tournament): boolean {
  const late = status === 'running' && format === 'swiss' && round < rounds;
  return (status === 'open' || late) && entrantCount < FORMATS[format].most;
}

function costOfLeaving({ status }: Tournament): string {
  return status === 'open'
    ? 'Joining again is possible until the start.'
    : 'A match in play is forfeited, and so is each that is still owed. There is no way back in.';
}

function costOfRemoval({ status }: Tournament): string {
  return status === 'open'
    ? 'They cannot join again by themselves.'
    : 'They rank last, and their opponents get walkovers, which are not rated. There is no way back in.';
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
  if (isOver(tournament) || (!own && !takesEntrants(tournament))) return null;
  const barred = players && session.value && !players.includes(session.value.name);
  const offer = barred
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
        {!own && !barred && (
          <button class="button primary" aria-busy={busy} onClick={() => run(enter)}>
            Join the tournament
          </button>
        )}
        {own && !own.withdrawn && !isKnockedOut(progress) && (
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

export function Organising({ tournament, onChange }: { tournament: Tournament; onChange(): void }): VNode {
  const { id, status, entrants } = tournament;
  const { run, busy, error } = useAction();
  const [chosen, setChosen] = useState<string>();
  const staying = entrants.filter(({ withdrawn }) => !withdrawn);
  const leaver = staying.find(({ playerId }) => playerId === chosen);
  const ready = entrants.length >= 2;
  const act = (change: () => Promise<unknown>): void => run(() => change().then(onChange));
  return (
    <Panel title="You are the organiser">
      {status === 'open' && (
        <>
          <button
            class="button primary"
            aria-disabled={!ready}
            aria-busy={busy}
            onClick={() => ready && act(() => api.actOnTournament(id, 'start'))}
          >
            Start the tournament
          </button>
          <small>
            {ready ? 'The first matches and their clocks start at once.' : 'It needs two entrants.'}
          </small>
        </>
      )}
      {staying.length > 0 && (
        <Select
          label="Withdraw an entrant"
          choices={[
            { value: undefined, label: 'Choose one' },
            ...staying
              .map(({ playerId, player }) => ({ value: playerId, label: withBotNames(player) }))
              .sort((one, other) => one.label.localeCompare(other.label)),
          ]}
          value={leaver?.playerId}
          onChange={setChosen}
        />
      )}
      <div class="actions">
        {leaver && (
          <ConfirmButton
            label="Withdraw them"
            question={`Withdraw ${withBotNames(leaver.player)}?`}
            consequence={costOfRemoval(tournament)}
            onConfirm={() => act(() => api.withdrawFromTournament(id, leaver.player))}
          />
        )}
        <ConfirmButton
          label="Cancel the tournament"
          question="Cancel this tournament?"
          consequence="Matches in play are called off, and finished ones stand. If you have begun a match in it, you lose that one. It cannot be resumed."
          onConfirm={() => act(() => api.actOnTournament(id, 'cancel'))}
        />
      </div>
      <Warning text={error} />
    </Panel>
  );
}
