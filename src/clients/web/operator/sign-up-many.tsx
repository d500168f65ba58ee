import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import { useId, useState } from 'preact/hooks';
import { type Api, randomUuid } from '../../sdk/api';
import { hasStatus } from '../../sdk/transport';
import type { Schemas } from '../../sdk/types';
import { counted } from '../../sdk/wording';
import { useAction } from '../ui/action';
import { Form } from '../ui/fields';
import { Panel, Warning } from '../ui/page';

const MOST_NAMES = 500;

/** Tokens are given only once, so they outlast a look at another page. They are never stored. */
export const signedUp = signal<Schemas['Credentials'][]>([]);
/** By name, the key of a sign-up that has had no answer, so that trying again gets its token. */
const unanswered = new Map<string, string>();

export function SignUpMany({ operator }: { operator: Api }): VNode {
  const id = useId();
  const [text, setText] = useState('');
  const [refusals, setRefusals] = useState<string[]>([]);
  const { run, busy, error } = useAction();

  const signUpAll = async (): Promise<void> => {
    // A row of a spreadsheet has tabs between a first and a last name.
    const names = text.split('\n').flatMap((line) => line.replace(/\s+/g, ' ').trim() || []);
    if (names.length > MOST_NAMES) throw new Error(`Give at most ${MOST_NAMES} names at a time.`);
    const refused: string[] = [];
    setRefusals([]);
    for (const [place, name] of names.entries()) {
      try {
        await signUp(name, operator);
      } catch (failure) {
        if (!hasStatus(failure, 400, 409)) throw failure;
        refused.push(name);
        setRefusals((earlier) => [...earlier, `${name}: ${failure.message}`]);
      }
      setText([...refused, ...names.slice(place + 1)].join('\n'));
    }
  };
  return (
    <>
      <Panel title="Sign up many">
        <Form onSubmit={() => run(signUpAll)}>
          <div class="field">
            <label for={id}>Names, one on each line</label>
            <textarea
              id={id}
              class="names"
              rows={6}
              required
              readOnly={busy}
              value={text}
              onInput={({ currentTarget }) => setText(currentTarget.value)}
            />
            <small>A name that is refused stays here, for you to change.</small>
          </div>
          {[...refusals, error].map((refusal) => (
            <Warning text={refusal} />
          ))}
          <p>
            <button class="button primary" aria-busy={busy}>
              Sign them up
            </button>
          </p>
        </Form>
      </Panel>
      <Tokens />
    </>
  );
}

async function signUp(name: string, operator: Api): Promise<void> {
  const key = unanswered.get(name) ?? randomUuid();
  unanswered.set(name, key);
  const player = await operator.with({ key }).signUp(name);
  unanswered.delete(name);
  signedUp.value = [...signedUp.value, player];
}

function Tokens(): VNode | null {
  const players = signedUp.value;
  if (players.length === 0) return null;
  // A name starts with a letter or a digit and has no comma or double quote, so it is a safe cell as it stands.
  const csv = ['\uFEFFname,token', ...players.map(({ name, token }) => `${name},${token}`), ''].join('\r\n');
  return (
    <Panel title={counted(players.length, 'new player')}>
      <div class="actions">
        <a
          class="button small"
          download="parlor-tokens.csv"
          href={`data:text/csv;charset=utf-8,${encodeURIComponent(csv)}`}
        >
          Download as CSV
        </a>
        <small>Give each their token. After a reload these cannot be shown again.</small>
      </div>
      <ul class="rows people" aria-label="Tokens">
        {players.map(({ name, token }) => (
          <li>
            <b>{name}</b>
            <code>{token}</code>
          </li>
        ))}
      </ul>
    </Panel>
  );
}
