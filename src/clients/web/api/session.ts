import { signal } from '@preact/signals';
import { Stored } from '../storage';

export interface Session {
  id: string;
  name: string;
  token: string;
}

const stored = new Stored<Partial<Session>>('session');

/** The player of this browser, shared by its tabs. */
export const session = signal(storedSession());
/** Whether the server has turned down the token that was stored. */
export const wasSignedOut = signal(false);

addEventListener('storage', ({ key }) => {
  if (key !== stored.key && key !== null) return;
  session.value = storedSession();
  if (session.value) wasSignedOut.value = false;
});

export function setSession(player: Session | null): void {
  const next = player && { id: player.id, name: player.name, token: player.token };
  stored.write(next ?? undefined);
  wasSignedOut.value = false;
  session.value = next;
}

/** Forgets a token that the server refused, but not one that another tab has put in its place. */
export function dropToken(token: string): void {
  if (session.value?.token !== token) return;
  const latest = storedSession();
  if (latest && latest.token !== token) {
    session.value = latest;
    return;
  }
  setSession(null);
  wasSignedOut.value = true;
}

function storedSession(): Session | null {
  const { id, name, token } = stored.read() ?? {};
  return typeof id === 'string' && typeof name === 'string' && typeof token === 'string'
    ? { id, name, token }
    : null;
}
