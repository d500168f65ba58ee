import unhomoglyph from 'unhomoglyph';
import { folded } from '../engine/labels';

// How players' names are compared. Keys and skeletons are stored, so a change here needs a migration.

/** Without what a keyboard adds or swaps unseen: invisible marks, curly apostrophes, second spaces. */
function tidied(name: string): string {
  return name
    .replace(/\p{Default_Ignorable_Code_Point}/gu, '')
    .replace(/[‘’ʼ]/g, "'")
    .replace(/\s+/g, ' ');
}

/** The same, and with wide, bold and other styled letters as ordinary ones. */
function plain(name: string): string {
  return tidied(name.normalize('NFKC'));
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

/** The skeleton as UTS 39 defines it: each character is replaced by the one that stands for all that look like it. */
function prototypesOf(text: string): string {
  return unhomoglyph(tidied(text.normalize('NFD'))).normalize('NFD');
}

/**
 * Equal for names that look alike, whatever their style and letter case. The name is first taken as it is written,
 * since `plain` would turn `ϲ`, which looks like `c`, into `ς`, which does not. Capitals and small letters have
 * different doubles, so it is taken again both before and after folding, and `i` goes where `I` went.
 */
export function skeletonOf(name: string): string {
  const unstyled = prototypesOf(plain(prototypesOf(name)));
  return prototypesOf(folded(unstyled)).replaceAll('i', 'l');
}

/** Whether one name could pose as the other. Plain ASCII is taken as it is spelt, so `Amie` and `Arnie` are two. */
export function lookAlike(one: string, other: string): boolean {
  if (nameKeyOf(one) === nameKeyOf(other)) return true;
  return /[^ -~]/.test(tidied(one + other)) && skeletonOf(one) === skeletonOf(other);
}
