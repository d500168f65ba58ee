import { isIP } from 'node:net';
import { quoted, SetupError } from '../contract/problems';
import type { HttpSettings } from '../http/app';
import type { GameSource } from '../loading/load';
import { type Location, locationOf } from '../store/database/location';
import { readEnvFile } from './env-file';

const LOG_LEVELS = ['trace', 'debug', 'info', 'warn', 'error', 'fatal', 'silent'];
const NAMED_NETWORKS = ['loopback', 'linklocal', 'uniquelocal'];
/** These may hold a password, so an error never repeats them. */
const SECRET = ['DATABASE_URL', 'SIGNUP_KEY', 'OPERATOR_KEY'];

const DATABASE_FORMS = 'file:PATH or postgresql://USER:PASSWORD@HOST/NAME, with the password percent-encoded';

export interface Settings extends HttpSettings {
  port: number;
  host: string;
  database: Location;
  /** Beside the built-in ones. */
  games: readonly GameSource[];
  streamLimit: number;
  storageLimit: number;
  logLevel: string;
  /** Nobody else can reach this server, so its being up is no uptime for other people's clocks. */
  private?: boolean;
}

type Environment = Record<string, string | undefined>;

/** The environment, over the `.env` file of the working folder. */
export function environment(): Environment {
  const given = Object.entries(process.env).filter(([, value]) => value?.trim());
  return { ...readEnvFile(), ...Object.fromEntries(given) };
}

/** An empty value counts as none. Throws one line about the first that is wrong. */
export function readSettings(env: Environment): Settings {
  function read<T>(name: string, fallback: string, accepted: string, parse: (text: string) => T | null): T {
    const text = env[name]?.trim() || fallback;
    const value = parse(text);
    if (value !== null) return value;
    throw new SetupError(
      `${name} must be ${accepted}${SECRET.includes(name) ? '' : `, not ${quoted(text)}`}.`,
    );
  }
  const limit = (name: string, fallback: string): number =>
    read(name, fallback, 'a whole number of at least 1', (text) => integer(text, 1, Number.MAX_SAFE_INTEGER));
  const key = (name: string): string | undefined =>
    read(name, '', 'ASCII without spaces', (text) => (/^[!-~]*$/.test(text) ? text || undefined : null));
  const [signupKey, operatorKey] = [key('SIGNUP_KEY'), key('OPERATOR_KEY')];
  if (operatorKey !== undefined && operatorKey === signupKey)
    throw new SetupError('OPERATOR_KEY must differ from SIGNUP_KEY, which everyone who signs up knows.');

  return {
    port: read('PORT', '3000', 'a whole number from 0 to 65535', (text) => integer(text, 0, 65_535)),
    host: read('HOST', '127.0.0.1', 'an IP address or a host name', (text) =>
      isIP(text) || /^[\w.-]+$/.test(text) ? text : null,
    ),
    database: read('DATABASE_URL', 'file:./parlor.db', DATABASE_FORMS, locationOf),
    games: gameModules(env),
    rateLimit: limit('RATE_LIMIT', '12000'),
    signupLimit: limit('SIGNUP_LIMIT', '600'),
    streamLimit: limit('STREAM_LIMIT', '1000'),
    storageLimit: limit('STORAGE_LIMIT', '200'),
    signupKey,
    operatorKey,
    corsOrigins: read('CORS_ORIGINS', '*', '* or a list of origins such as https://example.org', origins),
    trustProxy: read(
      'TRUST_PROXY',
      'off',
      'off, the number of proxies in front, or a list of their addresses',
      proxies,
    ),
    logLevel: read(
      'LOG_LEVEL',
      'info',
      `one of ${LOG_LEVELS.join(', ')}`,
      (text) => LOG_LEVELS.find((level) => level === text.toLowerCase()) ?? null,
    ),
  };
}

/** The entries of GAMES. Commas part them, as may the line feeds or semicolons of other lists of paths. */
export function gameModules({ GAMES = '' }: Environment): string[] {
  return GAMES.split(/[,;\n]/).flatMap((entry) => entry.trim() || []);
}

function integer(text: string, min: number, max: number): number | null {
  return /^\d+$/.test(text) && Number(text) >= min && Number(text) <= max ? Number(text) : null;
}

function origins(text: string): Settings['corsOrigins'] | null {
  if (text === '*') return text;
  const urls = text.split(/\s*,\s*/).map((item) => (URL.canParse(item) ? new URL(item) : null));
  const valid = urls.flatMap((url) => (url && url.href === `${url.origin}/` ? [url.origin] : []));
  return valid.length === urls.length ? valid : null;
}

function proxies(text: string): Settings['trustProxy'] | null {
  if (/^(off|false|0)$/i.test(text)) return false;
  // One hop, not Express's "all": with that, any caller could choose the address that limits count.
  if (/^(on|true)$/i.test(text)) return 1;
  const items = text.split(/\s*,\s*/);
  return integer(text, 1, 100) ?? (items.every(isNetwork) ? items : null);
}

function isNetwork(text: string): boolean {
  const [address = '', bits = '1', ...rest] = text.split('/');
  const version = isIP(address);
  return (
    NAMED_NETWORKS.includes(text) ||
    (version > 0 && rest.length === 0 && integer(bits, 1, version === 4 ? 32 : 128) !== null)
  );
}
