// Reads the history's filters as they were typed, or as an address has them.
import { MAX_PAGE } from '../../sdk/api';
import type { ResultFilters } from '../../sdk/types';
import { asGameId } from '../api/catalog';
import { api } from '../api/client';
import { session } from '../api/session';
import { type Query, search } from '../router';
import { BOT_NAMES, serverName } from '../words';

const OUTCOMES = ['win', 'loss', 'draw'] as const;
const WORD = /^[\w-]{1,64}$/;

export const REASONS: { value: NonNullable<ResultFilters['reason']>; label: string }[] = [
  { value: 'played-out', label: 'Played out' },
  { value: 'resignation', label: 'Resigned' },
  { value: 'timeout', label: 'Out of time' },
  { value: 'walkover', label: 'Walkover' },
];

/** In an address, as in the API, a game's option is `options.level=basic`. */
export const OPTION = 'options.';

export function optionsIn(query: Query): Query {
  const given = Object.entries(query).filter(
    ([name, value]) => name.startsWith(OPTION) && value !== undefined,
  );
  return Object.fromEntries(given.map(([name, value]) => [name.slice(OPTION.length), value]));
}

/** Removes the spaces that a phone's keyboard adds, and the empty values. */
export function trimmed(query: Query): Query {
  return Object.fromEntries(Object.entries(query).map(([name, value]) => [name, value?.trim() || undefined]));
}

/** Says what is wrong with these filters, if anything is. A wrong filter is never silently ignored. */
export function faultOf(query: Query): string | undefined {
  const { player, opponent, outcome, tag, rated, reason, seats, tournament, from, to } = query;
  if ([player, opponent].some(isMe) && !session.value) return 'Sign in to search for “me”, or type a name.';
  if (!player && (opponent || outcome)) return 'An opponent or an outcome needs a player.';
  if (outcome && !OUTCOMES.some((known) => known === outcome)) return 'Choose the outcome again.';
  if (rated && rated !== 'true' && rated !== 'false') return 'Choose the kind of match again.';
  if (reason && !REASONS.some(({ value }) => value === reason)) return 'Choose the ending again.';
  if (seats && !/^0*([1-9]\d?|100)$/.test(seats)) return '“Seats” must be a whole number from 1 to 100.';
  if (tournament && !WORD.test(tournament)) return 'Choose the tournament again.';
  if (tag && !WORD.test(tag))
    return 'A tag has up to 64 of the letters A to Z, digits, - and _, and no spaces.';
  if (from && !midnight(from, 0)) return '“From” must be a date with a year of four digits.';
  if (to && !midnight(to, 0)) return '“To” must be a date with a year of four digits.';
  return from && to && from > to ? '“From” is after “To”. Swap the two dates.' : undefined;
}

/** The names that this client has for bots and that people have taken too, in lower case. */
export async function namesakesOfBots(): Promise<string[]> {
  const found = await Promise.all(BOT_NAMES.map((search) => api.players({ search, limit: MAX_PAGE })));
  return found.flatMap(({ items }) => items.map(({ name }) => name.toLowerCase()));
}

/** The name in a query that could be a bot's, or a person's. */
export function botNameIn({ player, opponent, label }: Query): string | undefined {
  return [player, opponent, label].find((name) => name && serverName(name) !== name);
}

/** The API's filters for a valid query. A name among `namesakes` means the person, and not the bot of that name. */
export function filtersOf(query: Query, namesakes: string[] = []): ResultFilters {
  const { game, player, opponent, outcome, label, tag, rated, reason, seats, tournament, from, to } = query;
  const meant = (name: string): string => (namesakes.includes(name.toLowerCase()) ? name : serverName(name));
  // The download is a plain link, which carries no token to say who `me` is.
  const named = (name?: string): string | undefined =>
    isMe(name) ? session.value?.name : name && meant(name);
  return {
    game: asGameId(game),
    player: named(player),
    opponent: named(opponent),
    outcome: OUTCOMES.find((known) => known === outcome),
    label: label && meant(label),
    tag,
    rated: rated ? rated === 'true' : undefined,
    reason: REASONS.find(({ value }) => value === reason)?.value,
    seats: seats ? Number(seats) : undefined,
    tournament,
    options: optionsIn(query),
    since: midnight(from, 0),
    until: midnight(to, 1),
  };
}

/** The link to an export of what fits a query that has no fault. */
export function exportOf(rows: 'results' | 'moves', query: Query, namesakes?: string[]): string {
  const { options = {}, rated, seats, ...texts } = filtersOf(query, namesakes);
  const chosen = Object.fromEntries(
    Object.entries(options).map(([name, value]) => [OPTION + name, String(value)]),
  );
  return `v1/${rows}/export${search({ ...texts, ...chosen, rated: rated?.toString(), seats: seats?.toString() })}`;
}

/** What to say when nothing was found. */
export function whyNothing({ player, label, tag }: Query): string {
  return [
    'No finished match fits these filters.',
    tag && `A tag must match exactly, capitals included: check “${tag}”.`,
    (player || label) && 'A name must be given in full.',
    player && 'One typed for a single match is a “Seat name”.',
  ]
    .filter(Boolean)
    .join(' ');
}

function isMe(name: string | undefined): boolean {
  return name?.toLowerCase() === 'me';
}

/** The start of a day in the user's time zone. The API would read a bare date as UTC. */
function midnight(date = '', daysLater: number): string | undefined {
  const time = new Date(/^\d{4}-\d\d-\d\d$/.test(date) ? `${date}T00:00` : NaN);
  // 30 February would pass for a day in March.
  if (time.getDate() !== Number(date.slice(-2))) return undefined;
  time.setDate(time.getDate() + daysLater);
  // After the last day of 9999 there is nothing to leave out.
  return time.getUTCFullYear() > 9999 ? undefined : time.toISOString();
}
