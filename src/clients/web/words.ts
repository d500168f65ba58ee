import { shownRating } from '../sdk/wording';

const BOTS: Record<string, string> = {
  'bot:random': 'Easy Bot',
  'bot:casual': 'Medium Bot',
  'bot:expert': 'Hard Bot',
};

export const BOT_NAMES = Object.values(BOTS);

/**
 * Gives the bots their friendly names, in a label or in a sentence from the server. A bot keeps its own where one of
 * the `seats` goes by the friendly one, as a sentence has no mark to tell the two apart.
 */
export function withBotNames(text: string, seats: readonly { label: string | null }[] = []): string {
  const taken = (bot: string): boolean =>
    seats.some(({ label }) => label && serverName(label) === bot && label !== bot);
  return text.replace(/\bbot:[a-z]+/g, (bot) => (taken(bot) ? bot : (BOTS[bot] ?? bot)));
}

/** Undoes `withBotNames`, for a name that was typed. A seat's label may have a number after it. */
export function serverName(typed: string): string {
  const [, name = '', number = ''] = /^(.*?)( \d+)?$/s.exec(typed) ?? [];
  const bot = Object.keys(BOTS).find((id) => BOTS[id]?.toLowerCase() === name.toLowerCase());
  return bot ? bot + number : typed;
}

export function dateAndTime(instant: string | number): string {
  return new Date(instant).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
}

export function day(instant: string | number): string {
  return new Date(instant).toLocaleDateString(undefined, { dateStyle: 'medium' });
}

/** `45 s`, `2:05`, `3 h 20 min` or `6 days`. */
export function duration(seconds: number): string {
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (minutes === 0) return `${seconds} s`;
  if (hours === 0) return `${minutes}:${String(seconds % 60).padStart(2, '0')}`;
  return hours < 48 ? `${hours} h ${minutes % 60} min` : `${Math.floor(hours / 24)} days`;
}

/** `1512 (+12)`. */
export function ratingChange({ before, after }: { before: number; after: number }): string {
  const change = shownRating(after) - shownRating(before);
  return `${shownRating(after)} (${change < 0 ? '−' : '+'}${Math.abs(change)})`;
}

/** The plain fields of an object of unknown shape, such as a game's options: `rounds 7`. */
export function fieldsOf(value: object): string[] {
  return Object.entries(value).map(
    ([name, field]) => `${name} ${typeof field === 'object' ? JSON.stringify(field) : String(field)}`,
  );
}
