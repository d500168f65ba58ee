import { checkEscapes } from '../contract/decoding';
import { excerpt, invalid } from '../contract/problems';

const MOST_PAIRS = 1000;
const MOST_PARTS = 8;

type Branch = Map<string, Branch | string[]>;

/**
 * Reads form pairs into nested fields, all text: `options.rounds=5`, `seats.1.player=Ada` or
 * `seats[1].player=Ada`. A repeated name makes a list.
 */
export function parseForm(text: string): unknown {
  if (/^--\S+\s+content-disposition:/i.test(text))
    throw invalid('body', 'must be JSON or form pairs, not multipart: use curl -d in place of -F');
  if (!/^[^\s"'[=&][^=&]*=/.test(text)) {
    throw invalid(
      'body',
      'must be a JSON object, which starts with {, or form pairs such as game=tic-tac-toe',
    );
  }
  checkEscapes(text, 'body');
  const pairs = new URLSearchParams(text);
  if (pairs.size > MOST_PAIRS) throw invalid('body', `must have at most ${MOST_PAIRS} pairs`);
  const root: Branch = new Map();
  for (const [name, value] of pairs) valuesAt(root, name).push(value);
  return plain(root, []);
}

function valuesAt(root: Branch, name: string): string[] {
  const parts = name.replace(/\[(\w+)\]/g, '.$1').split('.');
  if (parts.length > MOST_PARTS) throw invalid(excerpt(name), `must be nested at most ${MOST_PARTS} deep`);
  let node: Branch | string[] = root;
  for (const [index, part] of parts.entries()) {
    if (Array.isArray(node)) throw valueAndFields(name);
    const next: Branch | string[] = node.get(part) ?? (index === parts.length - 1 ? [] : new Map());
    node.set(part, next);
    node = next;
  }
  if (!Array.isArray(node)) throw valueAndFields(name);
  return node;
}

function valueAndFields(name: string): Error {
  return invalid(excerpt(name), 'must not be given both as a value and with fields of its own');
}

function plain(node: Branch | string[], path: readonly string[]): unknown {
  if (Array.isArray(node)) return node.length === 1 ? node[0] : node;
  if (path.length === 0 || ![...node.keys()].every((key) => /^\d+$/.test(key)))
    return Object.fromEntries([...node].map(([key, child]) => [key, plain(child, [...path, key])]));
  return Array.from({ length: node.size }, (_, index) => {
    const item = node.get(String(index));
    if (item) return plain(item, [...path, String(index)]);
    const list = excerpt(path.join('.'));
    throw invalid(list, `must be numbered from 0 with no gaps, and ${list}.${index} is missing`);
  });
}
