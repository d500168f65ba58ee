import { decodeText, parseJson } from '../../contract/decoding';
import { quoted, Refusal } from '../../contract/problems';
import { refTo } from '../../contract/schema';
import type { Transcript } from '../../contract/types';
import type { Validator } from '../../contract/validator';

const FORMAT = 1;

/** The first thing that is wrong with a transcript, in one line. */
export class Flaw extends Error {}

/** Reads a transcript, however an editor has saved it again. */
export function readTranscript(bytes: Uint8Array, validator: Validator): Transcript {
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
  asFlaw('Not a valid transcript', () => validator.checkOf(refTo('Transcript'))(value, 'the file'));
  return value as Transcript; // The schema has just vouched for it.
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
