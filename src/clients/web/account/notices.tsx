// What every page may have to tell the player about their account.
import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import { SUSPENDED } from '../../sdk/wording';
import { ownProfile } from '../api/identity';
import { session } from '../api/session';
import { href } from '../router';
import { Stored } from '../storage';
import { Warning } from '../ui/page';

/** Goes wherever a token is offered for saving. */
export const SAFARI_FORGETS =
  'Safari may delete the stored token after seven days without a visit to this site.';

const stored = new Stored<string>('unsaved-token');
/** The player who signed up in this browser, until they have seen their token or declined to. */
const unsaved = signal(stored.read());

export function remindOfToken(playerId: string | undefined): void {
  stored.write(playerId);
  unsaved.value = playerId;
}

export function TokenReminder(): VNode | null {
  const player = session.value;
  if (unsaved.value !== player?.id || !player) return null;
  return (
    <aside class="notice actions" aria-label="Reminder">
      <p>Only this browser knows you. Your token is the only way back in, so keep a copy. {SAFARI_FORGETS}</p>
      <a class="button small" href={href(['account'])}>
        Get my token
      </a>
      <button class="link" onClick={() => remindOfToken(undefined)}>
        Dismiss
      </button>
    </aside>
  );
}

export function Suspension(): VNode {
  return <Warning text={ownProfile.value?.suspended ? SUSPENDED : null} />;
}
