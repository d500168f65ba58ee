// Who takes part, and under which player's name.
import { basename } from 'node:path';
import type { Api } from '../../sdk/api';
import { Failure, isRefusal } from '../../sdk/transport';
import type { Output } from '../../terminal/connection';
import type { Setup } from './flags';
import { fingerprintOf, submissionsIn } from './folders';

const LONGEST_NAME = 32;
const MOST_NAMES_TRIED = 20;

export type Source = { command: string } | { folder: string; fingerprint: string };

/** A bot has no source. */
export interface Entry {
  name: string;
  source?: Source;
}

/** A program, with the player that it plays as. */
export interface Entrant {
  name: string;
  playerId: string;
  source: Source;
}

/** Throws `NameRefused`, or the server's refusal, if the name cannot be had. */
export type SignInAs = (name: string) => Promise<Api>;

export class NameRefused extends Failure {}

/** The folders of `--from`, and then the entrants on the command line. */
export function entriesOf(words: readonly string[], { from, sandbox }: Setup, output: Output): Entry[] {
  const typed = words.map(entryIn);
  const names = typed.map(({ name }) => name.toLowerCase());
  const twice = names.find((name, index) => names.indexOf(name) < index);
  if (twice) throw new Failure(`Two entrants are called ${twice}. Give each a name of its own.`);
  const unguarded = sandbox && typed.find(({ source }) => source);
  if (unguarded)
    throw new Failure(
      `--sandbox runs only folders. Give ${unguarded.name} a folder in ${from}, with a run file.`,
    );

  const { folders, others } = from ? submissionsIn(from) : { folders: [], others: [] };
  if (from && folders.length === 0)
    throw new Failure(`${from} holds no folder. Each entrant needs one, so unpack any archives first.`);
  if (folders.length + typed.length < 2)
    throw new Failure(`A contest needs two entrants${from ? `, and ${from} holds only one folder` : ''}.`);
  if (others.length > 0) output.warn(`These are not folders, and so no entrants: ${others.join(', ')}.`);
  const submitted = folders.map((folder) => ({
    name: basename(folder).normalize(),
    source: { folder, fingerprint: fingerprintOf(folder) },
  }));
  return [...submitted, ...typed];
}

function entryIn(word: string): Entry {
  if (/^bot:[^=]*$/i.test(word)) return { name: word };
  const [, name, command] = /^\s*([^=]*[^=\s])\s*=\s*(\S[^]*)$/.exec(word) ?? [];
  if (name && command) return { name, source: { command } };
  throw new Failure(`"${word}" is no entrant. Write 'NAME=COMMAND' in quotes, or a bot such as bot:expert.`);
}

/** The names for a folder to try: its own, as far as a player's name allows, and then that with a number. */
export function namesFor(folder: string): string[] {
  const plain =
    folder
      .replace(/\p{Default_Ignorable_Code_Point}(?<!\p{Join_Control})/gu, '')
      .replace(/[^\p{L}\p{M}\p{Nd}_.'‘’\p{Join_Control}-]+/gu, ' ')
      .replace(/^[^\p{L}\p{Nd}]+/u, '') || 'Entrant';
  const ending = (end: string): string =>
    [...plain]
      .slice(0, LONGEST_NAME - end.length)
      .join('')
      .trim() + end;
  const numbers = Array.from({ length: MOST_NAMES_TRIED }, (_, index) => index + 2);
  return [
    ending(''),
    ...numbers.map((number) => ending(` ${number}`)),
    ...numbers.map((n) => `Entrant ${n}`),
  ];
}

/** Signs each program in. A folder whose name no player can have gets a similar one, so that it stops nobody. */
export async function signInAll(
  entries: readonly Entry[],
  signIn: SignInAs,
  output: Output,
): Promise<Map<Entry, Entrant & { api: Api }>> {
  const signedIn = new Map<Entry, Entrant & { api: Api }>();
  const claim = async (entry: Entry, source: Source, wanted: string): Promise<boolean> => {
    const api = await signIn(wanted);
    const { id: playerId, name } = await api.me();
    if ([...signedIn.values()].some((other) => other.playerId === playerId)) return false;
    signedIn.set(entry, { name, playerId, source, api });
    return true;
  };
  const isNameRefused = (error: unknown): boolean =>
    error instanceof NameRefused || isRefusal(error, 'name-taken', 'invalid-request');
  const tryToClaim: typeof claim = (...given) =>
    claim(...given).catch((error: unknown) => (isNameRefused(error) ? false : Promise.reject(error)));

  const programs = entries.flatMap((entry) => (entry.source ? { entry, source: entry.source } : []));
  for (const { entry, source } of programs.filter(({ source }) => 'command' in source))
    if (!(await claim(entry, source, entry.name)))
      throw new Failure(`Two entrants are called ${entry.name}. Give each a name of its own.`);
  const waiting = (): typeof programs => programs.filter(({ entry }) => !signedIn.has(entry));
  // All who can have their own name take it first.
  for (const { entry, source } of waiting())
    if (namesFor(entry.name)[0] === entry.name) await tryToClaim(entry, source, entry.name);
  for (const { entry, source } of waiting()) {
    for (const name of namesFor(entry.name)) if (await tryToClaim(entry, source, name)) break;
    const { name } = signedIn.get(entry) ?? {};
    if (!name) throw new Failure(`No player's name is free for the folder "${entry.name}". Rename it.`);
    output.warn(`The folder "${entry.name}" plays as ${name}, because its own name is taken or not allowed.`);
  }
  return signedIn;
}
