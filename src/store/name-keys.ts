import unhomoglyph from 'unhomoglyph';
import { folded } from '../engine/labels';

// How players' names are compared. Keys and skeletons are stored, so a change here needs a migration.

/** Without what a keyboard adds or swaps unseen: invisible marks, wide letters, curly apostrophes, second spaces. */
function plain(name: string): string {
  return name
    .normalize('NFKC')
    .replace(/\p{Default_Ignorable_Code_Point}/gu, '')
    .replace(/[‘’ʼ]/g, "'")
    .replace(/\s+/g, ' ');
}

/** Two spellings with one key are the same name. */
export function nameKeyOf(name: string): string {
  return folded(plain(name));
}

/** The keys to look a name up by, the better first. Earlier releases stored the first, and told more names apart. */
export function lookupKeysOf(name: string): string[] {
  return [folded(name), nameKeyOf(name)];
}

/** What the keys of the names that start so start with. The added letter keeps a last space, and a sigma from being final. */
export function keyPrefixOf(start: string): string {
  return nameKeyOf(`${start}x`).slice(0, -1);
}

/**
 * The skeleton of UTS 39, whatever the letter case. Capitals and small letters have different doubles, so it is
 * taken both before and after folding, and `i` goes where `I` went.
 */
export function skeletonOf(name: string): string {
  const once = (text: string): string => unhomoglyph(text.normalize('NFD')).normalize('NFD');
  return once(folded(once(plain(name)))).replaceAll('i', 'l');
}

/** Whether one name could pose as the other. Plain ASCII is taken as it is spelt, so `Amie` and `Arnie` are two. */
export function lookAlike(one: string, other: string): boolean {
  const keys = [one, other].map(nameKeyOf);
  if (keys[0] === keys[1]) return true;
  return keys.some((key) => /[^ -~]/.test(key)) && skeletonOf(one) === skeletonOf(other);
}
