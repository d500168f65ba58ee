import type { Player } from '../contract/types';
import { isoTime } from '../engine/prose';

export type PlayerStatus = 'active' | 'suspended' | 'erased';

/** A person or a bot, as stored. */
export interface PlayerRecord {
  id: string;
  name: string;
  status: PlayerStatus;
  nameLocked: boolean;
  createdAt: number;
}

export function shownPlayer({ id, name, status, nameLocked, createdAt }: PlayerRecord): Player {
  return { id, name, suspended: status !== 'active', nameLocked, createdAt: isoTime(createdAt) };
}
