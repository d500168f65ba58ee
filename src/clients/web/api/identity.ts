// The operator, or the player on another device, may rename or suspend the player at any time.
import { computed, signal } from '@preact/signals';
import type { Schemas } from '../../sdk/types';
import { route } from '../router';
import { api } from './client';
import { session, setSession } from './session';

const REFRESH_MS = 20_000;

const lastRead = signal<Schemas['Profile'] | undefined>(undefined);

/** What the server last said of this browser's player. */
export const ownProfile = computed(() =>
  lastRead.value?.id === session.value?.id ? lastRead.value : undefined,
);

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
      (profile) => {
        if (session.value !== asked) return;
        lastRead.value = profile;
        if (profile.name !== asked.name) setSession({ ...asked, name: profile.name });
      },
      // Whatever else the page asks for reports the trouble, and the next refresh makes up for this one.
      () => undefined,
    );
}
