import { signal } from '@preact/signals';
import { Stored } from '../storage';

export interface Session {
  id: string;
  name: string;
  token: string;
}

const kept = new Stored<Partial<Session>>('session');

/** The player of this browser, shared by its tabs. */
export const session = signal(stored());
/** Whether the server has turned down the token that was stored. */
export const wasSignedOut = signal(false);

addEventListener('storage', ({ key }) => {
  if (key !== kept.key && key !== null) return;
  session.value = stored();
  if (session.value) wasSignedOut.value = false;
});

export function remember(player: Session | null): void {
  const next = player && { id: player.id, name: player.name, token: player.token };
  kept.write(next ?? undefined);
  wasSignedOut.value = false;
  session.value = next;
}

/** Forgets a token that the server refused, but not one that another tab has put in its place. */
export function forget(token: string): void {
  if (session.value?.token !== token) return;
  const latest = stored();
  if (latest && latest.token !== token) {
    session.value = latest;
    return;
  }
  remember(null);
  wasSignedOut.value = true;
}

function stored(): Session | null {
  const { id, name, token } = kept.read() ?? {};
  return typeof id === 'string' && typeof name === 'string' && typeof token === 'string'
    ? { id, name, token }
    : null;
}
