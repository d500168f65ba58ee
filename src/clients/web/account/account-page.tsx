import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { ERASURE } from '../../sdk/wording';
import { notePlayer } from '../api/cache';
import { api, createApi } from '../api/client';
import { ownProfile } from '../api/identity';
import { session, setSession } from '../api/session';
import { useAction } from '../ui/action';
import { ConfirmButton } from '../ui/dialog';
import { CopyField, Form, TextField } from '../ui/fields';
import { Heading, NoticePage, Panel, Warning } from '../ui/page';
import { remindOfToken, SAFARI_FORGETS } from './notices';

export function AccountPage(): VNode {
  const player = session.value;
  const [shown, setShown] = useState(false);
  const { run, error } = useAction();
  const erasing = useAction();
  const [erased, setErased] = useState(false);
  if (!player && erased)
    return <NoticePage title="You have been erased" text="Thank you for playing. Your name is free again." />;
  if (!player) return <NoticePage title="You are signed out" text="Sign in above, or just start a game." />;

  const replaceToken = async (): Promise<void> => {
    // The old token dies at once, and only a repeat of this request can get the new one. So it never stops trying.
    const patientApi = createApi('Your request', new AbortController().signal);
    setSession(await patientApi.with({ token: player.token }).replaceToken('me'));
    setShown(true);
  };
  const rename = async (name: string): Promise<void> => {
    const renamed = await api.changePlayer('me', { name });
    notePlayer(renamed.id, renamed);
    if (session.value?.id === renamed.id) setSession({ ...session.value, name: renamed.name });
  };
  const erase = async (): Promise<void> => {
    await api.erase('me');
    notePlayer(player.id, null);
    setErased(true);
    remindOfToken(undefined);
    setSession(null);
  };
  const showToken = async (): Promise<void> => {
    // A token that was replaced elsewhere is refused here, which signs this browser out.
    await api.me();
    remindOfToken(undefined);
    setShown(true);
  };
  const profile = ownProfile.value;
  const suspended = profile?.suspended;
  return (
    <div class="narrow stack">
      <Heading title="Account" note={`Signed in as ${player.name}`} />
      <Panel title="Your token">
        <p>
          It signs you in on another device, in the terminal or from your own program, and is the only way
          back in if this browser forgets you. Whoever has it can play as you.
        </p>
        <p>{SAFARI_FORGETS} So keep a copy outside the browser.</p>
        {shown && <CopyField label="Token" value={player.token} />}
        <Warning text={error} />
        <div class="actions">
          <button class="button small" onClick={() => (shown ? setShown(false) : run(showToken))}>
            {shown ? 'Hide token' : 'Show token'}
          </button>
          {!suspended && (
            <ConfirmButton
              label="Replace token"
              question="Replace your token?"
              consequence="The old one stops working, which signs you out everywhere but here."
              onConfirm={() => run(replaceToken)}
            />
          )}
          <ConfirmButton
            label="Sign out"
            question="Sign out?"
            consequence={`Copy your token first: you need it to play as ${player.name} again.`}
            onConfirm={() => setSession(null)}
          />
        </div>
      </Panel>
      {suspended ? (
        <p class="muted">
          While you are suspended, only the operator can rename you, erase you or replace your token.
        </p>
      ) : (
        <>
          <Panel title="Your name">
            {profile?.nameLocked ? (
              <p>The operator has locked your name. Ask them to change it.</p>
            ) : (
              <RenameForm name={player.name} rename={rename} />
            )}
          </Panel>
          <Panel title="Leave for good">
            <p>Erase your name from this server, and from every match that you have played.</p>
            <Warning text={erasing.error} />
            <div class="actions">
              <ConfirmButton
                label="Erase me"
                question={`Erase ${player.name}?`}
                consequence={ERASURE}
                onConfirm={() => erasing.run(erase)}
              />
            </div>
          </Panel>
        </>
      )}
    </div>
  );
}

/** The server alone checks the name. */
export function RenameForm(props: { name: string; rename(name: string): Promise<void> }): VNode {
  const [typed, setTyped] = useState<string>();
  const { run, busy, error } = useAction();
  const rename = async (): Promise<void> => {
    await props.rename(typed ?? props.name);
    setTyped(undefined);
  };
  return (
    <Form onSubmit={() => run(rename)}>
      <TextField
        label="New name"
        note="The token, ratings and history stay, and past matches take the new name."
        required
        value={typed ?? props.name}
        onChange={setTyped}
      />
      <Warning text={error} />
      <p>
        <button class="button small" aria-busy={busy}>
          Change the name
        </button>
      </p>
    </Form>
  );
}
