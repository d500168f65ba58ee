import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { answer } from '../api/calls';
import { api } from '../api/client';
import { remember, session } from '../api/session';
import { useAction } from '../ui/action';
import { useCell } from '../ui/cell';
import { ConfirmButton } from '../ui/dialog';
import { CopyField } from '../ui/fields';
import { DeadEnd, Heading, Panel, Warning } from '../ui/page';
import { remindOfToken } from './token-reminder';

export function AccountPage(): VNode {
  const player = useCell(session);
  const [shown, setShown] = useState(false);
  const { run, error } = useAction();
  if (!player) return <DeadEnd title="You are signed out" text="Sign in above, or just start a game." />;

  const replaceToken = async (): Promise<void> => {
    remember(await answer(api.POST('/v1/players/me/token')));
    setShown(true);
  };
  const showToken = async (): Promise<void> => {
    // A token that was replaced elsewhere is refused here, which signs this browser out.
    await answer(api.GET('/v1/players/me'));
    remindOfToken(undefined);
    setShown(true);
  };
  return (
    <div class="narrow stack">
      <Heading title="Account" note={`Signed in as ${player.name}`} />
      <Panel title="Your token">
        <p>
          It signs you in on another device, in the terminal or from your own program, and is the only way
          back in if this browser forgets you. Whoever has it can play as you.
        </p>
        {shown && <CopyField label="Token" value={player.token} />}
        <Warning text={error} />
        <div class="actions">
          <button class="button small" onClick={() => (shown ? setShown(false) : run(showToken))}>
            {shown ? 'Hide token' : 'Show token'}
          </button>
          <ConfirmButton
            label="Replace token"
            question="Replace your token?"
            consequence="The old one stops working, which signs you out everywhere but here."
            onConfirm={() => run(replaceToken)}
          />
          <ConfirmButton
            label="Sign out"
            question="Sign out?"
            consequence={`Copy your token first: you need it to play as ${player.name} again.`}
            onConfirm={() => remember(null)}
          />
        </div>
      </Panel>
    </div>
  );
}
