import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Api } from '../../sdk/api';
import { isBot } from '../../sdk/state';
import type { Schemas } from '../../sdk/types';
import { ERASURE } from '../../sdk/wording';
import { RenameForm } from '../account/account-page';
import { refreshIdentity } from '../api/identity';
import { PlayerSummary } from '../pages/players';
import { useAction } from '../ui/action';
import { ConfirmButton, Dialog } from '../ui/dialog';
import { CopyField } from '../ui/fields';
import { Warning } from '../ui/page';

/** A player's row, with all that the operator can do to them. */
export function ManagedPlayer({ found, operator }: { found: Schemas['Player']; operator: Api }): VNode {
  const [player, setPlayer] = useState<Schemas['Player'] | null>(found);
  const [renaming, setRenaming] = useState(false);
  const [token, setToken] = useState<string>();
  const { run, error } = useAction();
  if (!player) return <p role="status">Erased.</p>;
  const { name, suspended } = player;
  if (isBot(name)) return <PlayerSummary {...player} />;

  const change = async (body: Schemas['PlayerChange']): Promise<void> => {
    setPlayer(await operator.changePlayer(name, body));
    setRenaming(false);
    refreshIdentity();
  };
  const replaceToken = async (): Promise<void> => setToken((await operator.replaceToken(name)).token);
  const erase = async (): Promise<void> => {
    await operator.erase(name);
    setPlayer(null);
  };
  return (
    <>
      <PlayerSummary {...player} />
      <div class="actions" role="group" aria-label={name}>
        <button class="button small" onClick={() => setRenaming(true)}>
          Rename
        </button>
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
          <RenameForm name={name} rename={(next) => change({ name: next })} />
        </Dialog>
      )}
      {token && (
        <Dialog title={`The new token of ${name}`} onClose={() => setToken(undefined)}>
          <CopyField label="Token" value={token} />
          <p>It is shown only this once. They give it under Sign in, “I already have a token”.</p>
        </Dialog>
      )}
    </>
  );
}
