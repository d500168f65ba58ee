// What its organiser, or the operator, can do on a tournament's page.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { type Api, byId } from '../../sdk/api';
import { isBot, isOver } from '../../sdk/state';
import type { Tournament } from '../../sdk/types';
import { api } from '../api/client';
import { session } from '../api/session';
import { keptOperatorKey } from '../operator/operator-page';
import { useAction } from '../ui/action';
import { ConfirmButton } from '../ui/dialog';
import { Select } from '../ui/fields';
import { Panel, Warning } from '../ui/page';
import { withBotNames } from '../words';
import { ownEntry } from './live';

export type Role = 'organiser' | 'operator';

/** In which role this tab may run the tournament, if it may. */
export function roleIn(tournament: Tournament): Role | undefined {
  if (isOver(tournament)) return undefined;
  if (tournament.organiser === session.value?.name) return 'organiser';
  return keptOperatorKey() ? 'operator' : undefined;
}

interface Running {
  tournament: Tournament;
  act(change: (server: Api) => Promise<unknown>): void;
}

export function Organising(props: { tournament: Tournament; role: Role; onChange(): void }): VNode {
  const { tournament, role, onChange } = props;
  const { id, status, paused, contest, seats, entrants } = tournament;
  const { run, busy, error } = useAction();
  const server = role === 'operator' ? api.with({ token: keptOperatorKey() }) : api;
  const act: Running['act'] = (change) => run(() => change(server).then(onChange));
  const ready = entrants.length >= seats;
  const ownLoss = role === 'organiser' && status === 'running' && ownEntry(tournament);
  return (
    <Panel title={`You are the ${role}`}>
      {status === 'open' && !contest && (
        <>
          <button
            class="button primary"
            aria-disabled={!ready}
            aria-busy={busy}
            onClick={() => ready && act((server) => server.actOnTournament(id, 'start'))}
          >
            Start the tournament
          </button>
          <small>
            {ready
              ? 'The first matches and their clocks start at once.'
              : `It needs ${seats === 2 ? 'two' : seats} entrants.`}
          </small>
        </>
      )}
      {status === 'running' && (
        <>
          <button
            class={`button ${paused ? 'primary' : ''}`}
            aria-busy={busy}
            onClick={() => act((server) => server.actOnTournament(id, paused ? 'resume' : 'pause'))}
          >
            {paused ? 'Resume' : 'Pause'} the tournament
          </button>
          <small>
            {contest
              ? 'A contest plays only while its runner does.'
              : paused
                ? 'Each clock then starts again, with the time of a whole turn.'
                : 'No match then starts, and the clocks stand still.'}
          </small>
        </>
      )}
      <Removal tournament={tournament} act={act} />
      {status === 'open' && <Readmission tournament={tournament} act={act} />}
      <p>
        <ConfirmButton
          label="Cancel the tournament"
          question="Cancel this tournament?"
          consequence={`Matches in play are called off, and finished ones stand.${ownLoss ? ' If you have begun a match in it, you lose that one.' : ''} This cannot be undone.`}
          onConfirm={() => act((server) => server.actOnTournament(id, 'cancel'))}
        />
      </p>
      <Warning text={error} />
    </Panel>
  );
}

function Removal({ tournament: { id, status, entrants }, act }: Running): VNode | null {
  const [chosen, setChosen] = useState<string>();
  const staying = entrants.filter(({ withdrawn }) => !withdrawn);
  const leaver = staying.find(({ playerId }) => playerId === chosen);
  if (staying.length === 0) return null;
  return (
    <>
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
      {leaver && (
        <p>
          <ConfirmButton
            label="Withdraw them"
            question={`Withdraw ${withBotNames(leaver.player)}?`}
            consequence={
              status === 'open'
                ? 'They cannot join again unless you readmit them before the start.'
                : 'They rank last, and their opponents get walkovers, which are not rated. There is no way back in.'
            }
            onConfirm={() => act((server) => server.withdrawFromTournament(id, byId(leaver.playerId)))}
          />
        </p>
      )}
    </>
  );
}

function Readmission({ tournament: { id, barred }, act }: Running): VNode | null {
  if (barred.length === 0) return null;
  return (
    <>
      <div class="actions" role="group" aria-label="Removed entrants">
        {barred.map((player) => (
          <button
            key={player}
            class="button small"
            onClick={() => act((server) => server.readmit(id, player))}
          >
            Readmit {withBotNames(player)}
          </button>
        ))}
      </div>
      {!barred.every(isBot) && <small>A person who is readmitted must then join again.</small>}
    </>
  );
}
