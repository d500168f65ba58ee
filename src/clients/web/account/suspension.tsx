import type { VNode } from 'preact';
import { SUSPENDED } from '../../wording';
import { suspendedId } from '../api/identity';
import { session } from '../api/session';
import { useCell } from '../ui/cell';
import { Warning } from '../ui/page';

export function Suspension(): VNode {
  const player = useCell(session);
  const id = useCell(suspendedId);
  return <Warning text={player && player.id === id ? SUSPENDED : null} />;
}
