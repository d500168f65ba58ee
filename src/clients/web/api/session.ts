import { Cell } from '../ui/cell';

export interface Session {
  id: string;
  name: string;
  token: string;
}

const { pathname: PREFIX } = new URL('.', location.href);
/** Storage is the origin's, and each prefix of it may be another server, with players of its own. */
const KEY = PREFIX === '/' ? 'parlor.session' : `parlor.session:${PREFIX}`;

/** The player of this browser, shared by its tabs. */
export const session = new Cell(stored());
/** Whether the server has turned down the token that was stored. */
export const wasSignedOut = new Cell(false);

addEventListener('storage', ({ key }) => {
  if (key === KEY || key === null) session.set(stored());
});

export function remember(player: Session | null): void {
  const next = player && { id: player.id, name: player.name, token: player.token };
  try {
    if (next) localStorage.setItem(KEY, JSON.stringify(next));
    else localStorage.removeItem(KEY);
  } catch {
    // Where storage is blocked, the session lasts as long as the page.
  }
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
  try {
    const { id, name, token } = JSON.parse(localStorage.getItem(KEY) ?? '{}');
    return [id, name, token].every((field) => typeof field === 'string') ? { id, name, token } : null;
  } catch {
    return null;
  }
}
