import { Cell } from '../ui/cell';
import { type Operation, ROOT } from './spec';

/** What one answer leaves for the next request. It outlasts a reload. */
interface Kept {
  token: string;
  /** The `id` of what was made or read last, by the path of its kind: `/v1/matches`. */
  ids: Record<string, string>;
  /** In that match. */
  legalMoves: object[];
}

export const MATCHES = '/v1/matches';
/** Apart from the web client's session, whose only token a sign-up here would otherwise replace. */
const KEY = `parlor.reference:${new URL(`${ROOT}/`).pathname}`;
const NOTHING: Kept = { token: '', ids: {}, legalMoves: [] };

export const kept = new Cell(stored());
/** The keys of the other security schemes, by name. They open more than a token does, and are never stored. */
export const keys = new Cell<Record<string, string>>({});

export function keep(change: Partial<Kept>): void {
  kept.set({ ...kept.value, ...change });
  try {
    localStorage.setItem(KEY, JSON.stringify(kept.value));
  } catch {
    // Where storage is blocked, it lasts as long as the page.
  }
}

function stored(): Kept {
  try {
    return { ...NOTHING, ...JSON.parse(localStorage.getItem(KEY) ?? '{}') };
  } catch {
    return NOTHING;
  }
}

/** The first of the operation's schemes that has been filled in. */
export function credentialFor({ security }: Operation): { scheme: string; value: string } | undefined {
  const given: Record<string, string> = { ...keys.value, bearer: kept.value.token };
  return security
    .flatMap(Object.keys)
    .map((scheme) => ({ scheme, value: given[scheme]?.trim() ?? '' }))
    .find(({ value }) => value !== '');
}

/** Keeps the token, the id and the legal moves of a successful answer. */
export async function learnFrom(
  operation: Operation,
  { status, headers, url }: Response,
  text: string,
): Promise<void> {
  const answer = headers.get('Content-Type')?.startsWith('application/json') ? JSON.parse(text) : {};
  const token: unknown = answer.token ?? /^parlor_\w+$/.exec(text.trim())?.[0];
  // Another player's token, which an operator may ask for, is not the reader's.
  if (typeof token === 'string' && !operation.path.includes('{')) return keep({ token });

  const match = answer.match ?? answer;
  if (match.legalMoves) return keepMatch(match);
  const [, kind, id] = /(\/v1\/\w+)\/(\w+)/.exec(headers.get('Location') ?? url) ?? [];
  if (operation.method === 'POST' && kind === MATCHES) return readMatch(`${ROOT}${MATCHES}/${id}`);
  if (answer.id && status === 201) keep({ ids: { ...kept.value.ids, [operation.path]: answer.id } });
}

function keepMatch({ id, legalMoves }: { id: string; legalMoves: object[] }): void {
  keep({ ids: { ...kept.value.ids, [MATCHES]: id }, legalMoves });
}

/** An answer in text does not list the legal moves. */
async function readMatch(url: string): Promise<void> {
  const response = await fetch(url, { headers: { Authorization: `Bearer ${kept.value.token.trim()}` } });
  if (response.ok) keepMatch(await response.json());
}
