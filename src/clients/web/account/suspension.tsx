import type { VNode } from 'preact';
import { SUSPENDED } from '../../sdk/wording';
import { suspendedId } from '../api/identity';
import { session } from '../api/session';
import { Warning } from '../ui/page';

export function Suspension(): VNode {
  const player = session.value;
  const id = suspendedId.value;
  return <Warning text={player && player.id === id ? SUSPENDED : null} />;
}
