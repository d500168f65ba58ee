import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { randomUuid } from '../../sdk/api';
import { hasStatus } from '../../sdk/transport';
import { api } from '../api/client';
import { refreshIdentity } from '../api/identity';
import { type Session, session, setSession } from '../api/session';
import { useAction } from '../ui/action';
import { Dialog } from '../ui/dialog';
import { Form, TextField } from '../ui/fields';
import { Warning } from '../ui/page';
import { remindOfToken, SAFARI_FORGETS } from './notices';

interface Prompt {
  suggestion: string;
  finish(player: Session | null): void;
}

const prompt = signal<Prompt | null>(null);

/** The player, who is asked for a name if this browser has none yet. `null` if they decline. */
export async function requirePlayer(suggestion = ''): Promise<Session | null> {
  if (session.value) return session.value;
  const player = await new Promise<Session | null>((finish) => (prompt.value = { suggestion, finish }));
  prompt.value = null;
  if (player) setSession(player);
  refreshIdentity();
  return player;
}

export function SignInDialog(): VNode | null {
  const asked = prompt.value;
  return asked && <SignIn {...asked} />;
}

function SignIn({ suggestion, finish }: Prompt): VNode {
  const [returning, setReturning] = useState(false);
  return (
    <Dialog title={returning ? 'Welcome back' : 'What shall we call you?'} onClose={() => finish(null)}>
      {returning ? <TokenForm finish={finish} /> : <NameForm suggestion={suggestion} finish={finish} />}
      <p>
        <button class="link" onClick={() => setReturning(!returning)}>
          {returning ? 'I am new here' : 'I already have a token'}
        </button>
      </p>
    </Dialog>
  );
}

function NameForm({ suggestion, finish }: Prompt): VNode {
  const [name, setName] = useState(suggestion);
  /** `null` until the server has asked for one. */
  const [key, setKey] = useState<string | null>(null);
  const { run, error } = useAction();
  // If the answer was lost, asking again for the same name gets the token, and not "taken".
  const attempt = useMemo(randomUuid, [name]);
  const signUp = async (): Promise<void> => {
    try {
      const token = key ? secret(key) : undefined;
      const player = await api.with({ token, key: attempt }).signUp(name.trim() ? name : undefined);
      remindOfToken(player.id);
      finish(player);
    } catch (failure) {
      if (!hasStatus(failure, 401)) throw failure;
      if (key) throw new Error('That is not the sign-up key of this server.', { cause: failure });
      setKey('');
    }
  };
  return (
    <Form onSubmit={() => run(signUp)}>
      <TextField
        label="Your name"
        note="Leave it empty for a made-up name."
        value={name}
        onChange={setName}
      />
      <p class="muted">
        There is no password. This browser keeps a token for you, which is the only way back in if its data is
        cleared or you change devices. {SAFARI_FORGETS} Copy it from your profile, under Account.
      </p>
      {key !== null && (
        <div role="alert">
          <TextField
            label="Sign-up key"
            note="This server needs a key for new players. Ask whoever runs it."
            type="password"
            required
            value={key}
            onChange={setKey}
          />
        </div>
      )}
      <Warning text={error} />
      <button class="button primary">Continue</button>
    </Form>
  );
}

function TokenForm({ finish }: Pick<Prompt, 'finish'>): VNode {
  const signIn = async (token: string): Promise<void> => {
    try {
      finish({ ...(await api.with({ token }).me()), token });
    } catch (failure) {
      if (!hasStatus(failure, 401)) throw failure;
      throw new Error('This server does not know that token. Check that you copied all of it.', {
        cause: failure,
      });
    }
  };
  return (
    <SecretForm
      label="Token"
      note="It is under Account in the browser where you are signed in."
      action="Sign in"
      onSubmit={signIn}
    />
  );
}

/** Asks for a token or a key, and shows why `onSubmit` failed if it does. */
export function SecretForm(props: {
  label: string;
  note: string;
  action: string;
  onSubmit(secret: string): Promise<void>;
}): VNode {
  const [text, setText] = useState('');
  const { run, error } = useAction();
  return (
    <Form onSubmit={() => run(async () => props.onSubmit(secret(text)))}>
      <TextField
        label={props.label}
        note={props.note}
        type="password"
        required
        value={text}
        onChange={setText}
      />
      <Warning text={error} />
      <button class="button primary">{props.action}</button>
    </Form>
  );
}

/** A pasted token or key, fit for a header. */
function secret(text: string): string {
  if (/^[!-~]+$/.test(text.trim())) return text.trim();
  throw new Error('A token or a key has no spaces and no accented letters. Copy it again.');
}
