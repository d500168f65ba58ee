// The operator, or the player on another device, may rename or suspend the player at any time.
import { signal } from '@preact/signals';
import { route } from '../router';
import { api } from './client';
import { session, setSession } from './session';

const REFRESH_MS = 20_000;

/** The id of this browser's player, while they are suspended. */
export const suspendedId = signal<string | undefined>(undefined);

export function watchIdentity(): void {
  route.subscribe(refreshIdentity);
  document.addEventListener('visibilitychange', refreshIdentity);
  setInterval(refreshIdentity, REFRESH_MS);
}

export function refreshIdentity(): void {
  const asked = session.value;
  if (!asked || document.hidden) return;
  api
    .with({ token: asked.token })
    .me()
    .then(
      ({ id, name, suspended }) => {
        if (session.value !== asked) return;
        suspendedId.value = suspended ? id : undefined;
        if (name !== asked.name) setSession({ ...asked, name });
      },
      // Whatever else the page asks for reports the trouble, and the next refresh makes up for this one.
      () => undefined,
    );
}
