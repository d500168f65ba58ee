import { invalid } from '../../contract/problems';
import { folded } from '../../engine/labels';
import { randomText } from '../ids';

const NAME = /^[\p{L}\p{Nd}][\p{L}\p{M}\p{Nd} _.'-]{0,31}$/u;
/** Unicode counts a few blanks, such as the Hangul filler, as letters. */
const INVISIBLE_LETTER = /(?=\p{L})\p{Default_Ignorable_Code_Point}/u;

export function isMe(name: string): boolean {
  return folded(name) === 'me';
}

export function checkedName(given: string): string {
  const name = given.trim();
  if (!NAME.test(name.normalize()) || INVISIBLE_LETTER.test(name)) {
    throw invalid(
      'name',
      "must be 1 to 32 letters, digits, spaces or -_.' and start with a letter or a digit",
    );
  }
  if (isMe(name)) throw invalid('name', 'must not be "me", which always stands for the caller');
  return name;
}

export function generatedName(): string {
  return `Guest-${randomText(6)}`;
}
