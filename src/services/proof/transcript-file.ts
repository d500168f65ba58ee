import { decodeText, parseJson } from '../../contract/decoding';
import { excerpt, quoted, Refusal } from '../../contract/problems';
import { refTo } from '../../contract/schema';
import { specFor } from '../../contract/spec';
import type { Transcript } from '../../contract/types';
import { type Check, Validator } from '../../contract/validator';
import type { Game } from '../../engine/game';
import { withPlaces } from '../../match/earlier-formats';

const FORMAT = 1;
const checks = new WeakMap<readonly Game[], Check>();

/** The first thing that is wrong with a transcript, in one line. */
export class Flaw extends Error {}

/** Reads a transcript, however an editor has saved it again. */
export function readTranscript(bytes: Uint8Array, games: readonly Game[]): Transcript {
  if (bytes.length === 0) throw new Flaw('Not a transcript: the file is empty.');
  const value = asFlaw('Not a transcript', () => parseJson(decodeText(bytes, 'the file'), 'the file'));
  const format: unknown = Reflect.get(Object(value), 'format');
  if (typeof format !== 'number') {
    throw new Flaw(
      'Not a transcript: it has no "format" number. Get one from GET /v1/matches/{id}/transcript.',
    );
  }
  if (format !== FORMAT) {
    throw new Flaw(
      `This transcript has format ${quoted(String(format))}, and this release reads ${FORMAT}. Upgrade Parlor.`,
    );
  }
  const game: unknown = Reflect.get(Object(value), 'game');
  if (typeof game === 'string' && !games.some(({ id }) => id === game))
    throw new Flaw(`There is no game ${quoted(game)} here. Name its module in GAMES, as the server does.`);
  addPlaces(Object(value));
  asFlaw('Not a valid transcript', () => checkOf(games)(value, 'the file'));
  return value as Transcript; // The schema has just vouched for it.
}

/** Transcripts of earlier releases have no places. Whatever else is amiss with the result is left for the schema. */
function addPlaces(file: Partial<Transcript>): void {
  const { result } = file;
  if (Array.isArray(result?.seats) && result.seats.every(isObject)) file.result = withPlaces(result);
}

function checkOf(games: readonly Game[]): Check {
  const known = checks.get(games);
  if (known) return known;
  const check = new Validator(specFor(games).components.schemas, { allErrors: false }).checkOf(
    refTo('Transcript'),
  );
  checks.set(games, check);
  return check;
}

/** Turns a refusal into a flaw that names only its first field. */
export function asFlaw<T>(prefix: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const first = error.particulars.errors?.[0];
    throw new Flaw(`${prefix}: ${first ? `${first.field} ${first.message}.` : error.message}`);
  }
}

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
