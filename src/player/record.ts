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

/**
 * A rename removes the labels that are one of the player's former names. Among those names, this one stands for all
 * of their labels. No player can be called so.
 */
export const EVERY_LABEL = '*';

export function shownPlayer({ id, name, status, nameLocked, createdAt }: PlayerRecord): Player {
  return { id, name, suspended: status !== 'active', nameLocked, createdAt: isoTime(createdAt) };
}
