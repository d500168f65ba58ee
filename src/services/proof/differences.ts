import { excerpt } from '../../contract/problems';
import { Flaw } from './transcript-file';

/**
 * Throws at the first place where the transcript differs from what was recomputed. Wording is not
 * compared, nor are fields that only the transcript has: a later release may have added them.
 */
export function expectSame(where: string, path: string, found: unknown, expected: unknown): void {
  if (Array.isArray(expected) && Array.isArray(found)) {
    for (let index = 0; index < Math.max(expected.length, found.length); index++) {
      expectSame(where, `${path}[${index}]`, found[index], expected[index]);
    }
  } else if (isObject(expected) && isObject(found)) {
    for (const [key, value] of Object.entries(expected)) {
      if (key !== 'text') expectSame(where, path ? `${path}.${key}` : key, Reflect.get(found, key), value);
    }
  } else if (found !== expected) {
    throw new Flaw(
      `${where}: ${path || 'it'} is ${shown(found)} in the transcript, but should be ${shown(expected)}.`,
    );
  }
}

function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}

/** An object is not spelt out: it may be nested too deeply for that. */
function shown(value: unknown): string {
  if (value === undefined) return 'absent';
  return isObject(value) ? 'present' : excerpt(JSON.stringify(value));
}
