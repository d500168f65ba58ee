import type { SetupRules } from '../../engine/game';
import { at } from '../../engine/at';
import { folded } from '../../engine/labels';
import type { TicTacToeSetup, TicTacToeTypes } from './types';

type Setups = readonly (TicTacToeSetup | null)[];

const DEFAULT_SYMBOLS = ['X', 'O'];

const INKED_START = /^[\p{L}\p{N}\p{P}\p{S}\p{Extended_Pictographic}]/u;
/** Letters and symbols that are drawn as nothing: the Hangul fillers, empty Braille and the like. */
const BLANK_START = /^[\p{Default_Ignorable_Code_Point}\u2800\uFFFC\u{1D159}]/u;
const SPACE_OR_CONTROL = /[\p{Z}\p{Cc}\p{Cs}]/u;
const INVISIBLE = /\p{Default_Ignorable_Code_Point}/gu;
/** The flags of England, Scotland and Wales are this one followed by invisible tags. */
const BLACK_FLAG = '\u{1F3F4}';

function isOneVisibleCharacter(symbol: string): boolean {
  if (!INKED_START.test(symbol) || BLANK_START.test(symbol) || SPACE_OR_CONTROL.test(symbol)) return false;
  return [...new Intl.Segmenter('en', { granularity: 'grapheme' }).segment(symbol)].length === 1;
}

/** Equal for symbols that differ only in letter case, or in what cannot be seen. */
function lookOf(symbol: string): string {
  return folded(symbol.startsWith(BLACK_FLAG) ? symbol : symbol.replace(INVISIBLE, ''));
}

function chosenSymbols(setups: Setups): string[] {
  return setups.flatMap((setup) => setup?.symbol ?? []);
}

/** Each seat's symbol, with the defaults given out in seat order. */
export function symbolsOf(setups: Setups): string[] {
  const taken = chosenSymbols(setups).map(lookOf);
  const free = DEFAULT_SYMBOLS.filter((symbol) => !taken.includes(lookOf(symbol)));
  let given = 0;
  return setups.map((setup) => setup?.symbol ?? at(free, given++));
}

export const setups: SetupRules<TicTacToeTypes> = {
  check({ symbol }) {
    if (symbol === undefined || isOneVisibleCharacter(symbol)) return null;
    return { field: 'symbol', message: 'must be one visible character, such as X, ✓ or an emoji' };
  },
  clash(given) {
    const [first, second] = chosenSymbols(given);
    if (first === undefined || second === undefined || lookOf(first) !== lookOf(second)) return null;
    return `Both seats would mark with ${first}. Choose symbols that differ in more than letter case.`;
  },
  complete: (given) => symbolsOf(given).map((symbol) => ({ symbol })),
};
