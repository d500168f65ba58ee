import { readFileSync, statSync } from 'node:fs';
import { decodeText } from '../contract/decoding';
import { SetupError } from '../contract/problems';
import { messageOf } from '../store/failures';

const FILE = '.env';
const ASSIGNMENT = /^(?:export\s+)?(?<name>[\w.-]+)\s*=(?<rest>.*)$/;
/** Quoted, or bare. As in a shell, a `#` starts a comment only after a space. */
const VALUE = /^(?:\s*"(?<double>[^"]*)"|\s*'(?<single>[^']*)'|\s*(?<bare>[^\s"'“”‘’#].*?))??(?:\s+#.*)?$/;

/** The settings in the working folder's `.env`, if there is one. */
export function readEnvFile(): Record<string, string> {
  try {
    // A folder of that name is a Python environment.
    return statSync(FILE, { throwIfNoEntry: false })?.isFile() ? parseEnvFile(readFileSync(FILE)) : {};
  } catch (error) {
    throw error instanceof SetupError ? error : new SetupError(`Cannot read ${FILE}: ${messageOf(error)}`);
  }
}

/** Node's own parser skips a line that it cannot read, and cuts a value at any `#`: either could lose SIGNUP_KEY. */
export function parseEnvFile(bytes: Uint8Array): Record<string, string> {
  const settings: Record<string, string> = {};
  const lines = decodeText(bytes, 'it').split(/\r*\n|\r/);
  for (const [index, line] of lines.map((text) => text.trim()).entries()) {
    if (line === '' || line.startsWith('#')) continue;
    const { name, rest = '' } = ASSIGNMENT.exec(line)?.groups ?? {};
    const value = VALUE.exec(rest)?.groups;
    // The line is not shown, as it may hold a secret.
    if (!name || !value)
      throw new SetupError(`Line ${index + 1} of ${FILE} must read NAME=value or NAME="value".`);
    settings[name.toUpperCase()] = value.double ?? value.single ?? value.bare ?? '';
  }
  return settings;
}
