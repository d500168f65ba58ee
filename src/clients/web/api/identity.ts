// The operator, or the player on another device, may rename or suspend the player at any time.
import { route } from '../router';
import { Cell } from '../ui/cell';
import { answer } from './calls';
import { api, bearer } from './client';
import { remember, session } from './session';

const REFRESH_MS = 20_000;

/** The id of this browser's player, while they are suspended. */
export const suspendedId = new Cell<string | undefined>(undefined);

export function watchIdentity(): void {
  route.watch(refreshIdentity);
  document.addEventListener('visibilitychange', refreshIdentity);
  setInterval(refreshIdentity, REFRESH_MS);
  refreshIdentity();
}

export function refreshIdentity(): void {
  const asked = session.value;
  if (!asked || document.hidden) return;
  answer(api.GET('/v1/players/me', { headers: bearer(asked.token) })).then(
    ({ id, name, suspended }) => {
      if (session.value !== asked) return;
      suspendedId.set(suspended ? id : undefined);
      if (name !== asked.name) remember({ ...asked, name });
    },
    // Whatever else the page asks for reports the trouble, and the next refresh makes up for this one.
    () => undefined,
  );
}
