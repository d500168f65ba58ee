// The list of players, with all that the operator can do to each. Every act names the player by id, since the name on
// the screen may have passed to somebody else.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { type Api, byId } from '../../sdk/api';
import { isBot } from '../../sdk/state';
import type { Schemas } from '../../sdk/types';
import { ERASURE } from '../../sdk/wording';
import { RenameForm } from '../account/account-page';
import { SAFARI_FORGETS } from '../account/notices';
import { notePlayer } from '../api/cache';
import { refreshIdentity } from '../api/identity';
import { PlayerSearch, PlayerSummary } from '../pages/players';
import { useAction } from '../ui/action';
import { ConfirmButton, Dialog } from '../ui/dialog';
import { CopyField } from '../ui/fields';
import { Done, Warning } from '../ui/page';
import { reviseToken } from './new-tokens';

/** The outcome of an act is shown apart from its row, which may leave the list when that is read again. */
export function ManagedPlayers({ operator }: { operator: Api }): VNode {
  const [done, setDone] = useState<{ text: string }>();
  const [issued, setIssued] = useState<Schemas['Credentials']>();
  return (
    <>
      <PlayerSearch>
        {(player) => (
          <>
            <PlayerSummary {...player} />
            {!isBot(player.name) && (
              <Acts
                player={player}
                operator={operator}
                onDone={(text) => setDone({ text })}
                onToken={setIssued}
              />
            )}
          </>
        )}
      </PlayerSearch>
      <Done report={done} />
      {issued && (
        <Dialog title={`The new token of ${issued.name}`} onClose={() => setIssued(undefined)}>
          <CopyField label="Token" value={issued.token} />
          <p>It is shown only this once. They give it under Sign in, “I already have a token”.</p>
          <p>Their browser then stores the token. {SAFARI_FORGETS} So they should keep a copy.</p>
        </Dialog>
      )}
    </>
  );
}

function Acts(props: {
  player: Schemas['Player'];
  operator: Api;
  onDone(text: string): void;
  onToken(issued: Schemas['Credentials']): void;
}): VNode {
  const { player, operator, onDone, onToken } = props;
  const { id, name, suspended, nameLocked } = player;
  const [renaming, setRenaming] = useState(false);
  const { run, busy, error } = useAction();

  const change = async (body: Schemas['PlayerChange']): Promise<string> => {
    const changed = await operator.changePlayer(byId(id), body);
    notePlayer(id, changed);
    reviseToken(id, { name: changed.name });
    refreshIdentity();
    return changed.name;
  };
  const rename = async (next: string): Promise<void> => {
    onDone(`${name} is now called ${await change({ name: next })}.`);
    setRenaming(false);
  };
  const clearLabels = async (): Promise<void> =>
    onDone(`The labels of ${await change({ clearLabels: true })} are cleared.`);
  const replaceToken = async (): Promise<void> => {
    const issued = await operator.replaceToken(byId(id));
    reviseToken(id, { token: issued.token, saved: false });
    onToken(issued);
  };
  const erase = async (): Promise<void> => {
    await operator.erase(byId(id));
    notePlayer(id, null);
    reviseToken(id, null);
    onDone(`${name} has been erased.`);
  };
  return (
    <>
      <div class="actions" role="group" aria-label={name} aria-busy={busy}>
        <button class="button small" onClick={() => setRenaming(true)}>
          Rename
        </button>
        <button class="button small" onClick={() => run(() => change({ nameLocked: !nameLocked }))}>
          {nameLocked ? 'Unlock name' : 'Lock name'}
        </button>
        <ConfirmButton
          label="Clear labels"
          question={`Clear the labels of ${name}?`}
          consequence="A label is a name that was typed for one match. This removes, for good, every label on their seats and every label that they gave to another seat."
          onConfirm={() => run(clearLabels)}
        />
        {suspended ? (
          <button class="button small" onClick={() => run(() => change({ suspended: false }))}>
            Restore
          </button>
        ) : (
          <ConfirmButton
            label="Suspend"
            question={`Suspend ${name}?`}
            consequence="They can only read, and leave the leaderboards, until you restore them. Their unfinished matches are forfeited or called off, for good."
            onConfirm={() => run(() => change({ suspended: true }))}
          />
        )}
        <ConfirmButton
          label="Replace token"
          question={`Replace the token of ${name}?`}
          consequence="The old one stops working. You get the new one, to pass on."
          onConfirm={() => run(replaceToken)}
        />
        <ConfirmButton
          label="Erase"
          question={`Erase ${name}?`}
          consequence={ERASURE}
          onConfirm={() => run(erase)}
        />
      </div>
      <Warning text={error} />
      {renaming && (
        <Dialog title={`Rename ${name}`} onClose={() => setRenaming(false)}>
          <RenameForm name={name} rename={rename} />
        </Dialog>
      )}
    </>
  );
}
