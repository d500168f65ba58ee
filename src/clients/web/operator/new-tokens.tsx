// The tokens of the players whom the operator has signed up. The server gives each only once, so this tab keeps them
// through a reload, as it does the operator's key.
import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import { counted } from '../../sdk/wording';
import { SAFARI_FORGETS } from '../account/notices';
import { Stored } from '../storage';
import { ConfirmButton } from '../ui/dialog';
import { Panel } from '../ui/page';

interface NewToken {
  id: string;
  name: string;
  token: string;
  /** It is in a file that the operator has downloaded. */
  saved?: boolean;
}

const stored = new Stored<NewToken[]>('new-tokens', 'sessionStorage');
const tokens = signal(stored.read() ?? []);

// Closing the tab would lose them, so the browser asks first.
addEventListener('beforeunload', (event) => {
  if (tokens.value.some(({ saved }) => !saved)) event.preventDefault();
});

function keep(next: NewToken[]): void {
  stored.write(next.length > 0 ? next : undefined);
  tokens.value = next;
}

export function addToken({ id, name, token }: NewToken): void {
  keep([...tokens.value, { id, name, token }]);
}

/** Keeps the list true after a player has got another name or token. `null` if they were erased. */
export function reviseToken(id: string, change: Partial<NewToken> | null): void {
  keep(tokens.value.flatMap((kept) => (kept.id !== id ? kept : change ? { ...kept, ...change } : [])));
}

export function forgetTokens(): void {
  keep([]);
}

/** What forgetting the tokens would lose. Nothing if there are none. */
export function lossOfTokens(): string | undefined {
  const { length } = tokens.value;
  if (length === 0) return undefined;
  return `This tab forgets the tokens of ${counted(length, 'new player')}. They cannot be shown again, so download them first.`;
}

export function NewTokens(): VNode | null {
  const players = tokens.value;
  const loss = lossOfTokens();
  if (!loss) return null;
  // A name starts with a letter or a digit and has no comma or double quote, so it is a safe cell as it stands.
  const csv = ['\uFEFFname,token', ...players.map(({ name, token }) => `${name},${token}`), ''].join('\r\n');
  return (
    <Panel title={counted(players.length, 'new player')}>
      <p>
        Download the tokens before you close this tab, and give each player theirs. Their browser stores the
        token. {SAFARI_FORGETS} So keep the file.
      </p>
      <div class="actions">
        <a
          class="button small primary"
          download="parlor-tokens.csv"
          href={`data:text/csv;charset=utf-8,${encodeURIComponent(csv)}`}
          onClick={() => keep(players.map((player) => ({ ...player, saved: true })))}
        >
          Download as CSV
        </a>
        <ConfirmButton
          label="Forget the tokens"
          question="Forget these tokens?"
          consequence={loss}
          onConfirm={forgetTokens}
        />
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
