import { createReadStream, existsSync } from 'node:fs';
import { excerpt, SetupError } from '../contract/problems';
import type { Transcript } from '../contract/types';
import { endingIn } from '../engine/places';
import { counted, endingText } from '../engine/prose';
import { GameFault } from '../engine/referee';
import { loadGames } from '../loading/load';
import { environment, gameModules } from '../server/settings';
import { GameRegistry } from '../services/games';
import { Flaw, readTranscript } from '../services/proof/transcript-file';
import { UNPROVABLE_ABORTS, Verifier } from '../services/proof/verify';
import { messageOf } from '../store/failures';

/** Several times the largest match, even indented and in UTF-16. */
const MOST_BYTES = 64 * 1024 * 1024;
const DOWNLOAD_MS = 30_000;

export async function verify(source: string, options: { commitment?: string }): Promise<void> {
  const noted = options.commitment?.trim().toLowerCase();
  if (noted !== undefined && !/^[0-9a-f]{64}$/.test(noted))
    throw new SetupError('--commitment must be 64 hex digits.');
  const registry = new GameRegistry((await loadGames(gameModules(environment()))).games);
  const bytes = await load(source);
  try {
    const transcript = readTranscript(bytes, registry.games);
    new Verifier(registry).verify(transcript, noted);
    console.log(verdict(transcript, noted !== undefined));
  } catch (error) {
    throw error instanceof Flaw || error instanceof GameFault ? new SetupError(error.message) : error;
  }
}

/** The ending is put in our own words, since the transcript's wording is not checked. */
function verdict(
  { game, matchId, moves, result, abort, seats, fairness }: Transcript,
  noted: boolean,
): string {
  const unproven = moves.length > 0 && abort && UNPROVABLE_ABORTS.includes(abort.reason);
  const ending = result
    ? endingText(
        endingIn(result),
        seats.map(({ label }) => excerpt(label ?? '')),
      )
    : `It was aborted, and has no result.${unproven ? ` The reason (${abort.reason}) comes from the server, and cannot be verified.` : ''}`;
  const commitment = noted
    ? 'is the one that you noted'
    : `is ${fairness.commitment}; compare it with the one shown at the start`;
  return `Verified: ${game} match ${excerpt(matchId)}, ${counted(moves.length, 'move')}. ${ending}\nIts commitment ${commitment}.`;
}

async function load(source: string): Promise<Buffer> {
  try {
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of await open(source)) {
      size += chunk.length;
      if (size > MOST_BYTES) throw new Error('it is far larger than any transcript');
      chunks.push(chunk);
    }
    return Buffer.concat(chunks);
  } catch (error) {
    const cause: unknown = Reflect.get(Object(error), 'cause') ?? error;
    throw new SetupError(`Cannot read ${source}: ${messageOf(cause).replace(/\.$/, '')}.`);
  }
}

async function open(source: string): Promise<AsyncIterable<Uint8Array>> {
  if (source === '-') return process.stdin;
  if (!/^https?:\/\//i.test(source)) {
    if (existsSync(source) || !source.includes('/v1/matches/')) return createReadStream(source);
    throw new Error('there is no such file, and a URL must start with http:// or https://');
  }
  const response = await fetch(source, { signal: AbortSignal.timeout(DOWNLOAD_MS) });
  if (response.ok && response.body) return response.body;
  const problem: unknown = await response.json().catch(() => null);
  const detail: unknown = Reflect.get(Object(problem), 'detail');
  throw new Error(
    `the server answered ${response.status}${typeof detail === 'string' ? `, "${excerpt(detail)}"` : ''}`,
  );
}
