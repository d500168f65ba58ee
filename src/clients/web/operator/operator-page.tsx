import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { hasStatus } from '../../sdk/transport';
import { SecretForm } from '../account/sign-in';
import { api } from '../api/client';
import { go } from '../router';
import { Stored } from '../storage';
import { ConfirmButton } from '../ui/dialog';
import { Choices } from '../ui/fields';
import { Heading, Panel } from '../ui/page';
import { ManagedPlayers } from './managed-players';
import { forgetTokens, lossOfTokens } from './new-tokens';
import { SignUpMany } from './sign-up-many';
import { StuckMatches } from './stuck-matches';

const stored = new Stored<string>('operator-key', 'sessionStorage');

/** The key that was given in this tab. With it, a tournament's page has the organiser's buttons. */
export function keptOperatorKey(): string | undefined {
  return stored.read();
}

const TASKS = [
  { value: 'players', label: 'Players' },
  { value: 'sign-up', label: 'Sign up many' },
  { value: 'matches', label: 'Stuck matches' },
];

export function OperatorPage({ task = 'players' }: { task?: string }): VNode {
  const [key, setKey] = useState(stored.read());
  const keep = (next?: string): void => {
    stored.write(next);
    if (!next) forgetTokens();
    setKey(next);
  };
  const loss = lossOfTokens();
  return (
    <div class={`stack ${key ? '' : 'narrow'}`}>
      <Heading title="Operator" note="For whoever runs this server. It logs all that you do here.">
        {key && loss && (
          <ConfirmButton
            label="Forget the key"
            question="Forget the key and the tokens?"
            consequence={loss}
            onConfirm={() => keep()}
          />
        )}
        {key && !loss && (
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
      {task === 'players' && <ManagedPlayers operator={operator} />}
      {task === 'sign-up' && <SignUpMany operator={operator} />}
      {task === 'matches' && <StuckMatches operator={operator} />}
    </>
  );
}

function KeyForm({ onKey }: { onKey(key: string): void }): VNode {
  const check = async (key: string): Promise<void> => {
    if (await isOperatorKey(key)) return onKey(key);
    throw new Error('That is not the operator key of this server. It has one only if OPERATOR_KEY is set.');
  };
  return (
    <Panel title="Your key">
      <SecretForm
        label="Operator key"
        note="The server's OPERATOR_KEY. Only this tab keeps it, until you close it."
        action="Continue"
        onSubmit={check}
      />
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
