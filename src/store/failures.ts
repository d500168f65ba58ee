/** The write was based on something that has changed since. Nothing was stored: read again and retry. */
export class Conflict extends Error {}

/** Another request has just stored its answer under the same idempotency key. */
export class ReceiptTaken extends Error {}

/** A player whom the write names has been renamed, suspended or erased since. Nothing was stored. */
export class PlayerChanged extends Error {}

export class TooManyMatches extends Error {}

/** The write queue is full, or its thread found the database away. */
export class CannotWrite extends Error {}

const OUTAGE_CODES = new RegExp(
  [
    'SQLITE_(BUSY|LOCKED|FULL|IOERR|READONLY|CANTOPEN|PROTOCOL|NOMEM).*',
    // PostgreSQL: connection, authorisation, resources, intervention, system; no database, read-only, timeouts.
    '(08|28|53|57|58)...|3D000|25006|25P03|55P03',
    // Prisma: cannot connect, pool timeout, transaction timeout, too many connections.
    'P10\\d\\d|P2024|P2028|P2037',
    'E(CONNREFUSED|CONNRESET|PIPE|TIMEDOUT|NOTFOUND|AI_AGAIN|HOSTUNREACH|NETUNREACH|NOENT)',
    'DatabaseNotReachable|ConnectionClosed|SocketTimeout',
  ]
    .map((codes) => `^(${codes})$`)
    .join('|'),
);

export const OUTAGE_IN_WORKER = 'A worker cannot read the database';

/** The drivers give their own failures no code. */
const OUTAGE_MESSAGES = new RegExp(
  [
    'Connection terminated|timeout exceeded when trying|not queryable|Query read timeout',
    // A request whose caller has hung up may still be running when the server closes the database.
    'database connection is not open|Cannot use a pool after calling end',
    OUTAGE_IN_WORKER,
  ].join('|'),
);

/** Whether the database cannot serve just now, as opposed to our having asked it something wrong. */
export function isOutage(error: unknown): boolean {
  if (error instanceof CannotWrite) return true;
  return codesOf(error).some((code) => OUTAGE_CODES.test(code)) || OUTAGE_MESSAGES.test(messageOf(error));
}

export function isBusy(error: unknown): boolean {
  return codesOf(error).some((code) => code.startsWith('SQLITE_BUSY'));
}

/** A unique key was taken, or two nodes' transactions deadlocked. */
export function isRace(error: unknown): boolean {
  return codesOf(error).some((code) =>
    ['SQLITE_CONSTRAINT_PRIMARYKEY', 'SQLITE_CONSTRAINT_UNIQUE', '23505', '40P01'].includes(code),
  );
}

/** What to tell an operator beside the messages that do not say what is wrong, or what to do. */
const EXPLANATIONS: [code: RegExp, explanation: string][] = [
  // SQLite says "full" only if a write to the database or its log gets ENOSPC: not of its index, or for a quota.
  [/^SQLITE_IOERR_(WRITE|SHMOPEN|SHMSIZE)$/, 'the disk is full, over a quota or failing'],
  [
    /^(SELF_SIGNED_CERT_IN_CHAIN|DEPTH_ZERO_SELF_SIGNED_CERT|UNABLE_TO_VERIFY_LEAF_SIGNATURE|UNABLE_TO_GET_ISSUER_CERT.*)$/,
    "to trust a private CA, add sslrootcert=FILE to the URL, where FILE holds that CA's certificate",
  ],
  [
    /^ERR_TLS_CERT_ALTNAME_INVALID$/,
    'use a host name that the certificate has, or check only its CA with uselibpqcompat=true&sslmode=verify-ca&sslrootcert=FILE',
  ],
];

/** The last line of an error's message, which is where Prisma puts the cause, with any explanation. */
export function messageOf(error: unknown): string {
  const codes = codesOf(error);
  const message = String(Reflect.get(Object(error), 'message') || codes[0] || error);
  const cause = message.trim().split('\n').at(-1) ?? '';
  const [, explanation] = EXPLANATIONS.find(([known]) => codes.some((code) => known.test(code))) ?? [];
  return explanation ? `${cause} (${explanation})` : cause;
}

/** The codes of an error and of those that it wraps. Prisma nests the driver's, in more than one way. */
function codesOf(error: unknown): string[] {
  if (typeof error !== 'object' || error === null) return [];
  const own = ['code', 'originalCode', 'kind'].map((key): unknown => Reflect.get(error, key));
  const wrapped = ['cause', 'meta', 'driverAdapterError'].flatMap((key) => codesOf(Reflect.get(error, key)));
  return [...own.filter((code) => typeof code === 'string'), ...wrapped];
}
