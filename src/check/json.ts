/** Keys from the root of a JSON value. Numbers are places in lists. */
export type Path = readonly (string | number)[];

export interface Part {
  path: Path;
  value: unknown;
}

export function isNested(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}

/** The value as it would come back from the database, or reach a client. */
export function throughJson<T>(value: T): T {
  return value === undefined ? value : JSON.parse(JSON.stringify(value));
}

/** JSON that is equal for equal values, whatever the order of their keys. */
export function canonical(value: unknown): string {
  return JSON.stringify(value ?? null, (_, part: unknown) =>
    isNested(part) && !Array.isArray(part)
      ? Object.fromEntries(Object.entries(part).sort(([one], [other]) => (one < other ? -1 : 1)))
      : part,
  );
}

/** The value and all that is inside it, outermost first. */
export function partsIn(value: unknown, path: Path = [], parts: Part[] = []): Part[] {
  parts.push({ path, value });
  if (!isNested(value)) return parts;
  for (const [key, part] of Array.isArray(value) ? value.entries() : Object.entries(value))
    partsIn(part, [...path, key], parts);
  return parts;
}

export function leavesIn(value: unknown): Part[] {
  return partsIn(value).filter((part) => !isNested(part.value));
}

export function valueAt(root: unknown, path: Path): unknown {
  return path.reduce((value, key) => Reflect.get(Object(value), key), root);
}

/** A copy with one part replaced. */
export function replaced(root: unknown, [key, ...rest]: Path, value: unknown): unknown {
  if (key === undefined) return value;
  const part = replaced(valueAt(root, [key]), rest, value);
  return Array.isArray(root) ? root.with(Number(key), part) : { ...Object(root), [key]: part };
}

/** The leaves that either value has and the other lacks, or has otherwise. */
export function differences(one: unknown, other: unknown, path: Path = []): Path[] {
  if (one === other) return [];
  if (!isNested(one) && !isNested(other)) return [path];
  const keys = new Set([one, other].flatMap((value) => (isNested(value) ? Object.keys(value) : [])));
  const inList = Array.isArray(one) || Array.isArray(other);
  const inside = (value: unknown, key: string): unknown =>
    isNested(value) ? valueAt(value, [key]) : undefined;
  const found = [...keys].flatMap((key) =>
    differences(inside(one, key), inside(other, key), [...path, inList ? Number(key) : key]),
  );
  return found.length === 0 && isNested(one) !== isNested(other) ? [path] : found;
}

/** `state.hands[1][0]`. */
export function nameOf(root: string, path: Path): string {
  return (root + path.map((key) => (typeof key === 'number' ? `[${key}]` : `.${key}`)).join('')).replace(
    /^\./,
    '',
  );
}

/** Names the first place at which two values differ. */
export function firstDifference(root: string, one: unknown, other: unknown): string {
  return nameOf(root, differences(throughJson(one), throughJson(other))[0] ?? []);
}

/** Equal for all the items of a list: `hands.*.*`. */
export function kindOf(path: Path): string {
  return path.map((key) => (typeof key === 'number' ? '*' : key)).join('.');
}

/** The words and numbers in a value, without its keys. */
export function wordsIn(value: unknown): string[] {
  return leavesIn(value).flatMap((leaf) => String(leaf.value ?? '').match(/[^\s,.:;!?()]+/g) ?? []);
}

/** The first part that JSON would lose or change. An undefined property reads the same when it is gone. */
export function unstorable(value: unknown, path: Path = [], within: unknown[] = []): Path | null {
  if (value === undefined) return typeof path.at(-1) === 'string' ? null : path;
  if (typeof value === 'number') return Number.isFinite(value) ? null : path;
  if (!isNested(value)) return value === null || ['string', 'boolean'].includes(typeof value) ? null : path;
  const prototype: unknown = Object.getPrototypeOf(value);
  const plain = Array.isArray(value) || prototype === null || Object.getPrototypeOf(prototype) === null;
  if (!plain || within.includes(value)) return path;
  const inner = [...within, value];
  for (const [key, part] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
    const found = unstorable(part, [...path, key], inner);
    if (found) return found;
  }
  return null;
}
