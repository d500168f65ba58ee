import stringWidth from 'string-width';
import { at } from './at';
import type { AnyMove, Game, PlacedEnding } from './game';
import type { ProgramFault } from './shapes';

/** `1 round`, `2 rounds`. */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

/** `Ada`, `Ada and Grace`, `Ada, Grace and Alan`. */
export function listed(items: readonly string[], last = 'and'): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} ${last} ${items.at(-1)}`;
}

/** The columns that a text takes in a terminal, where CJK and emoji take two. */
export function widthOf(text: string): number {
  return stringWidth(text);
}

export type Alignment = 'left' | 'right' | 'center';

export function padded(text: string, width: number, alignment: Alignment = 'left'): string {
  const gap = Math.max(0, width - widthOf(text));
  const before = { left: 0, right: gap, center: Math.floor(gap / 2) }[alignment];
  return ' '.repeat(before) + text + ' '.repeat(gap - before);
}

/** `Ada's program crashed`, and the fault's detail if it has one. */
export function faultText(label: string, { kind, detail }: ProgramFault): string {
  const what = {
    crash: 'crashed',
    'illegal-move': 'made an illegal move',
    timeout: 'ran out of time',
    memory: 'used too much memory',
    'cannot-start': 'could not start',
  }[kind];
  return `${label}'s program ${what}${detail ? `: ${detail}` : ''}`;
}

/** The sentence that closes a match. */
export function endingText({ winners, reason }: PlacedEnding, labels: readonly string[]): string {
  if (winners.length === 0) return 'The match is a draw.';
  const how = {
    'played-out': '',
    resignation: ' by resignation',
    timeout: ' on time',
    walkover: ' by walkover',
  }[reason];
  const who = listed(winners.map((seat) => at(labels, seat)));
  return `${who} ${winners.length === 1 ? 'wins' : 'win'} the match${how}.`;
}

/** Ratings and means are shown to two decimals. */
export function toHundredths(value: number): number {
  return Math.round(value * 100) / 100;
}

const DAY_MS = 86_400_000;
const days = new Map<number, string>();
const digits = (value: number, count: number): string => String(Math.floor(value)).padStart(count, '0');

/** As `toISOString` writes it. That is slow for the several times in each move, so it is asked only once for a day. */
export function isoTime(time: number): string {
  const day = Math.floor(time / DAY_MS);
  if (!days.has(day)) {
    if (days.size > 1000) days.clear();
    days.set(day, new Date(day * DAY_MS).toISOString().slice(0, -13));
  }
  const ms = time - day * DAY_MS;
  return `${days.get(day)}${digits(ms / 3_600_000, 2)}:${digits((ms / 60_000) % 60, 2)}:${digits((ms / 1000) % 60, 2)}.${digits(ms % 1000, 3)}Z`;
}

/** A move as a person would type it, or as JSON where its game does not say how, or is not loaded. */
export function notationOf(game: Game | undefined, move: AnyMove): string {
  return move.type === 'resign' ? move.type : (game?.format?.(move) ?? JSON.stringify(move));
}
