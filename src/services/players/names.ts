import { invalid, quoted, Refusal } from '../../contract/problems';
import { folded } from '../../engine/labels';
import { lookAlike, nameKeyOf, skeletonOf } from '../../store/name-keys';
import { randomText } from '../ids';

const NAME = /^[\p{L}\p{Nd}][\p{L}\p{M}\p{Nd} _.'‘’\p{Join_Control}-]{0,31}$/u;
/** Unicode counts a few blanks, such as the Hangul filler, as letters. */
const INVISIBLE_LETTER = /(?=\p{L})\p{Default_Ignorable_Code_Point}/u;
/** Persian and the scripts of India spell with joiners. Anywhere else they could only hide. */
const STRAY_JOINER = /(?:[^\p{L}\p{M}]|[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}])\p{Join_Control}/u;

/** What the server's own names start with. No player's may hold a colon, or look as if it did there. */
const ANONYMOUS = 'anonymous:';
const BY_ID = 'id:';
const RESERVED_STARTS = ['bot:', ANONYMOUS, BY_ID];

export function isMe(name: string): boolean {
  return folded(name) === 'me';
}

/** The id in `id:ID`, which may stand wherever a name does. No name has a colon, so it is never one. */
export function idIn(reference: string): string | undefined {
  const key = nameKeyOf(reference);
  return key.startsWith(BY_ID) ? key.slice(BY_ID.length).trim() : undefined;
}

export function checkedName(given: string): string {
  const name = given.trim();
  if (!NAME.test(name.normalize()) || INVISIBLE_LETTER.test(name) || STRAY_JOINER.test(name)) {
    throw invalid(
      'name',
      "must be 1 to 32 letters, digits, spaces or -_.' and start with a letter or a digit",
    );
  }
  if (lookAlike(name, 'me')) throw invalid('name', 'must not be "me", which always stands for the caller');
  const reserved = RESERVED_STARTS.find((start) => skeletonOf(name).startsWith(skeletonOf(start)));
  if (reserved)
    throw invalid(
      'name',
      `must not look as if it began with "${reserved}", which is reserved for the server`,
    );
  return name;
}

export function generatedName(): string {
  return `Guest-${randomText(6)}`;
}

/** Tells one erased player from another in a table. */
export function anonymousName(): string {
  return `${ANONYMOUS}${randomText(4)}`;
}

export function nameTaken(name: string, takenBy: string): Refusal {
  const which = folded(name) === folded(takenBy) ? '' : `, which ${quoted(name)} looks like`;
  return new Refusal(
    'name-taken',
    `Somebody is called ${quoted(takenBy)} already${which}. Choose another name.`,
  );
}
