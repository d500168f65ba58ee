import { randomBytes } from 'node:crypto';

/** In ASCII order, without the letters that look like digits. */
const ALPHABET = '0123456789abcdefghjkmnpqrstvwxyz';
const STAMP_LENGTH = 10;
const STAMPS_PER_MS = 64;

export function randomText(length: number): string {
  let text = '';
  for (const byte of randomBytes(length)) text += ALPHABET[byte % ALPHABET.length];
  return text;
}

export function newSeed(): string {
  return randomBytes(32).toString('hex');
}

/** Ids start with the time, so that they sort by age and new rows land together at the end of each index. */
export class Ids {
  private lastStamp = 0;

  /** Unguessable: 70 random bits. */
  match(now: number): string {
    return this.stamp(now) + randomText(14);
  }

  player(now: number): string {
    return this.stamp(now) + randomText(6);
  }

  private stamp(now: number): string {
    this.lastStamp = Math.max(this.lastStamp + 1, now * STAMPS_PER_MS);
    const digits = this.lastStamp.toString(32).padStart(STAMP_LENGTH, '0');
    return digits.replace(/[a-v]/g, (digit) => ALPHABET.charAt(parseInt(digit, 32)));
  }
}

export const ID_PATTERN = /^[0-9a-z:]{1,40}$/;
