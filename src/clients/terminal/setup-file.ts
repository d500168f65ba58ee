import { readFileSync, statSync } from 'node:fs';
import { Failure } from '../sdk/transport';

/** As much as the server takes in one request. */
const MOST_BYTES = 128 * 1024;
const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'you may not read it',
};

/** Reads a setup from a JSON file. The server checks what is in it. */
export function readSetup(path: string): object {
  const text = textOf(path);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new Failure(`${path} is not valid JSON: ${Object(error).message}`);
  }
  if (typeof value !== 'object' || value === null) throw new Failure(`${path} must hold a JSON object.`);
  return value;
}

/** A Battle Arena setup, or just its list of heroes. */
export function readTeam(path: string): object {
  const value = readSetup(path);
  const team = Array.isArray(value) ? { heroes: value } : value;
  const heroes: unknown = Reflect.get(team, 'heroes');
  const blank = [heroes].flat().findIndex((hero) => /^\s+$/.test(String(Object(hero).name)));
  if (blank >= 0) throw new Failure(`Hero ${blank + 1} in ${path} needs a name.`);
  return team;
}

/** In UTF-8, or in UTF-16 as Windows saves it. The decoder drops a byte order mark. */
function textOf(path: string): string {
  let bytes: Buffer;
  try {
    if (statSync(path).size > MOST_BYTES) throw new Error('it is far larger than any setup');
    bytes = readFileSync(path);
  } catch (error) {
    const { code, message } = Object(error);
    throw new Failure(`Cannot read ${path}: ${CAUSES[code] ?? message}.`);
  }
  const encoding = { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)] ?? 'utf-8';
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Failure(`Cannot read ${path}: save it as UTF-8.`);
  }
}
