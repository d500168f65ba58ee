import { Reader } from './reader';
import type { Past } from './throws';

interface Kept {
  /** The rounds that the reader has read, a character for each. */
  rounds: string;
  reader: Reader;
}

/** Readers of the matches last thought about, the most recent last. */
interface Cache {
  limit: number;
  kept: Kept[];
}

/**
 * Short matches are many and quick to read again, so they have a cache of their own and push out no long one.
 * A reader of 1,000 rounds takes about 200 KB.
 */
const SHORT_ROUNDS = 32;
const short: Cache = { limit: 10, kept: [] };
const long: Cache = { limit: 50, kept: [] };

/**
 * A reader that has read exactly this past. A reader is a function of the throws alone, so one that was kept from an
 * earlier round and reads on gives what a new one would, only sooner. It is good until the next call.
 */
export function readerOf(past: Past): Reader {
  const rounds = String.fromCharCode(
    ...past.own.map((thrown, round) => 3 * thrown + (past.other[round] ?? 0)),
  );
  const { kept, limit } = rounds.length <= SHORT_ROUNDS ? short : long;
  let furthest: Kept | undefined;
  for (const entry of kept)
    if (entry.rounds.length > (furthest?.rounds.length ?? -1) && rounds.startsWith(entry.rounds))
      furthest = entry;

  if (furthest) kept.splice(kept.indexOf(furthest), 1);
  else if (kept.length === limit) kept.shift();
  const reader = (furthest?.reader ?? new Reader()).readOn(past);
  kept.push({ rounds, reader });
  return reader;
}
