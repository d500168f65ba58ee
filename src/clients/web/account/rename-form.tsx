import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useAction } from '../ui/action';
import { Form, TextField } from '../ui/fields';
import { Warning } from '../ui/page';

/** Which names will do is for the server alone to say. */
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
