import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { hasStatus } from '../../sdk/transport';
import { secret } from '../account/sign-in';
import { api } from '../api/client';
import { PlayerSearch } from '../pages/players';
import { go } from '../router';
import { Stored } from '../storage';
import { useAction } from '../ui/action';
import { Choices, Form, TextField } from '../ui/fields';
import { Heading, Panel, Warning } from '../ui/page';
import { ManagedPlayer } from './managed-player';
import { signedUp, SignUpMany } from './sign-up-many';
import { StuckMatches } from './stuck-matches';

const kept = new Stored<string>('operator-key', 'sessionStorage');

const TASKS = [
  { value: 'players', label: 'Players' },
  { value: 'sign-up', label: 'Sign up many' },
  { value: 'matches', label: 'Stuck matches' },
];

export function OperatorPage({ task = 'players' }: { task?: string }): VNode {
  const [key, setKey] = useState(kept.read());
  const keep = (next?: string): void => {
    kept.write(next);
    signedUp.value = [];
    setKey(next);
  };
  return (
    <div class={`stack ${key ? '' : 'narrow'}`}>
      <Heading title="Operator" note="For whoever runs this server. It logs all that you do here.">
        {key && (
          <button class="button small" onClick={() => keep()}>
            Forget the key
          </button>
        )}
      </Heading>
      {key ? <Tasks task={task} operatorKey={key} /> : <KeyForm onKey={keep} />}
    </div>
  );
}

function Tasks({ task, operatorKey }: { task: string; operatorKey: string }): VNode {
  const operator = api.with({ token: operatorKey });
  return (
    <>
      <Choices label="Task" choices={TASKS} value={task} onChange={(next) => go(['operator', next])} />
      {task === 'players' && (
        <PlayerSearch>{(player) => <ManagedPlayer found={player} operator={operator} />}</PlayerSearch>
      )}
      {task === 'sign-up' && <SignUpMany operator={operator} />}
      {task === 'matches' && <StuckMatches operator={operator} />}
    </>
  );
}

function KeyForm({ onKey }: { onKey(key: string): void }): VNode {
  const [text, setText] = useState('');
  const { run, error } = useAction();
  const check = async (): Promise<void> => {
    const key = secret(text);
    if (await isOperatorKey(key)) return onKey(key);
    throw new Error('That is not the operator key of this server. It has one only if OPERATOR_KEY is set.');
  };
  return (
    <Panel title="Your key">
      <Form onSubmit={() => run(check)}>
        <TextField
          label="Operator key"
          note="The server's OPERATOR_KEY. Only this tab keeps it, until you close it."
          type="password"
          required
          value={text}
          onChange={setText}
        />
        <Warning text={error} />
        <button class="button primary">Continue</button>
      </Form>
    </Panel>
  );
}

/** The operator is the one caller who is known to the server, and yet has no profile. */
async function isOperatorKey(key: string): Promise<boolean> {
  try {
    await api.with({ token: key }).me();
    return false;
  } catch (error) {
    if (hasStatus(error, 401, 403)) return error.status === 403;
    throw error;
  }
}
