import { excerpt, invalid } from './problems';
import { partsOf, type Schemas } from './schema';

export const MOST_DEPTH = 16;
/** For a list or an object, unless some schema allows more. */
const MOST_ITEMS = 1000;
/** NUL and halves of surrogate pairs, which no database stores faithfully. */
// eslint-disable-next-line no-control-regex
const UNSTORABLE = /[\u0000\p{Cs}]/u;

/** Reads UTF-8 or UTF-16, with or without a byte order mark. `field` names the input in errors. */
export function decodeText(bytes: Uint8Array, field: string): string {
  try {
    return DECODERS[encodingOf(bytes)].decode(bytes);
  } catch {
    throw invalid(field, 'must be text in UTF-8 or UTF-16');
  }
}

const DECODERS = {
  'utf-8': new TextDecoder('utf-8', { fatal: true }),
  'utf-16le': new TextDecoder('utf-16le', { fatal: true }),
  'utf-16be': new TextDecoder('utf-16be', { fatal: true }),
};

/** All that we read starts with an ASCII character, so a zero byte gives away unmarked UTF-16. */
function encodingOf([first, second]: Uint8Array): keyof typeof DECODERS {
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return 'utf-16be';
  return 'utf-8';
}

/** Node reads an escape that is not UTF-8 as U+FFFD, which would change a name or a label unnoticed. */
export function checkEscapes(text: string, field: string): void {
  try {
    for (const [run] of text.matchAll(/(?:%[\da-f]{2})+/gi)) decodeURIComponent(run);
  } catch {
    throw invalid(field, 'must be percent-encoded UTF-8, with %25 for a percent sign');
  }
}

export function isJsonObject(text: string): boolean {
  return text.trimStart().startsWith('{');
}

/** A move's notation, whether bare or as a JSON string, in the form that games parse. */
export function notationIn(text: string): string {
  const trimmed = text.trim();
  const bare = trimmed.startsWith('"') ? String(parseJson(trimmed, 'body')) : trimmed;
  return bare.trim().toLowerCase();
}

export function parseJson(text: string, field: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    throw invalid(field, `must be whole, valid JSON (${excerpt(cause)})`);
  }
}

/** The bound for `bounded` that lets through every size which these schemas name. */
export function mostItemsIn(schemas: Schemas): number {
  return Object.values(schemas)
    .flatMap(partsOf)
    .flatMap((part) => [part.minItems, part.maxItems, part.minProperties, part.maxProperties])
    .reduce<number>((most, stated = 0) => Math.max(most, stated), MOST_ITEMS);
}

/** Refuses what no request needs and a validator would labour over, and text that cannot be stored. */
export function bounded<T>(body: T, path: string[] = [], mostItems = MOST_ITEMS): T {
  if (typeof body === 'string' && UNSTORABLE.test(body)) {
    throw invalid(fieldName(path, 'body'), 'must be Unicode text without the NUL character');
  }
  if (typeof body !== 'object' || body === null) return body;
  if (path.length >= MOST_DEPTH) throw invalid('body', `must be nested at most ${MOST_DEPTH} deep`);
  const entries = Object.entries(body);
  if (entries.length > mostItems)
    throw invalid(fieldName(path, 'body'), `has too many items (${entries.length})`);
  for (const [key, item] of entries) bounded(item, [...path, key], mostItems);
  return body;
}

/** `seats[1].label`, or `root` for the empty path. */
export function fieldName(path: readonly string[], root: string): string {
  const name = path.map((key) => (/^\d{1,9}$/.test(key) ? `[${key}]` : `.${excerpt(key)}`)).join('');
  return name.replace(/^\./, '') || root;
}
