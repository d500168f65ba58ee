import { hash, randomBytes } from 'node:crypto';

/** The prefix lets people and secret scanners recognise one. */
export function newToken(): string {
  return `parlor_${randomBytes(24).toString('hex')}`;
}

/** A token is too random to guess, so a fast hash is enough. */
export function hashOf(token: string): string {
  return hash('sha256', token);
}
