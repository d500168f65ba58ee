import { Stored } from '../storage';
import { Cell } from '../ui/cell';

export interface Session {
  id: string;
  name: string;
  token: string;
}

const kept = new Stored<Partial<Session>>('session');

/** The player of this browser, shared by its tabs. */
export const session = new Cell(stored());
/** Whether the server has turned down the token that was stored. */
export const wasSignedOut = new Cell(false);

addEventListener('storage', ({ key }) => {
  if (key !== kept.key && key !== null) return;
  session.set(stored());
  if (session.value) wasSignedOut.set(false);
});

export function remember(player: Session | null): void {
  const next = player && { id: player.id, name: player.name, token: player.token };
  kept.write(next ?? undefined);
  wasSignedOut.set(false);
  session.set(next);
}

/** Forgets a token that the server refused, but not one that another tab has put in its place. */
export function forget(token: string): void {
  if (session.value?.token !== token) return;
  const latest = stored();
  if (latest && latest.token !== token) return session.set(latest);
  remember(null);
  wasSignedOut.set(true);
}

function stored(): Session | null {
  const { id, name, token } = kept.read() ?? {};
  return typeof id === 'string' && typeof name === 'string' && typeof token === 'string'
    ? { id, name, token }
    : null;
}
