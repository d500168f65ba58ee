import type { VNode } from 'preact';
import { useId, useState } from 'preact/hooks';
import { type Api, randomUuid } from '../../sdk/api';
import { hasStatus } from '../../sdk/transport';
import { Stored } from '../storage';
import { useAction } from '../ui/action';
import { Form } from '../ui/fields';
import { Panel, Warning } from '../ui/page';
import { addToken, NewTokens } from './new-tokens';

const MOST_NAMES = 500;

/** The names that are still to be signed up, so that a reload in the middle of a class can go on. */
const remaining = new Stored<string>('names-to-sign-up', 'sessionStorage');
/** The names whose sign-up has had no answer, each with its key. Trying again with that key gets the token. */
const unanswered = new Stored<[name: string, key: string][]>('unanswered-sign-ups', 'sessionStorage');

export function SignUpMany({ operator }: { operator: Api }): VNode {
  const id = useId();
  const [text, showText] = useState(remaining.read() ?? '');
  const setText = (next: string): void => {
    remaining.write(next || undefined);
    showText(next);
  };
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
      <NewTokens />
    </>
  );
}

async function signUp(name: string, operator: Api): Promise<void> {
  const keys = new Map(unanswered.read());
  const key = keys.get(name) ?? randomUuid();
  unanswered.write([...keys.set(name, key)]);
  addToken(await operator.with({ key }).signUp(name));
  keys.delete(name);
  unanswered.write([...keys]);
}
