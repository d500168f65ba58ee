import { useLayoutEffect, useState } from 'preact/hooks';
import { byId } from '../../sdk/api';
import { STRANGERS_CLOCK } from '../../sdk/matchmaking';
import { hasStatus } from '../../sdk/transport';
import type { GameInfo, Match, MatchRequest, Schemas } from '../../sdk/types';
import { api } from '../api/client';
import { session } from '../api/session';
import { makeOffer } from '../match/offer';
import { Stored } from '../storage';

export type Opponent = 'computer' | 'keyboard' | 'friend' | 'anyone';

/** With 0 seconds, there is no clock. */
export type ClockPlan = Required<Schemas['Clock']>;

/** `ref` is the `id:ID` of a player who was chosen on their profile, so that a rename cannot mislead the invitation. */
export interface Invitee {
  name: string;
  ref?: string;
}

/** What the new-match form holds. */
export interface Plan {
  /** The game, its options, and the setups: the user's first. */
  draft: MatchRequest;
  opponent: Opponent;
  bot: Schemas['BotName'];
  players: number;
  /** By place in the draft. An empty one takes its default. */
  labels: string[];
  /** The user's seat, against the computer or a friend. */
  seat: number;
  practice: boolean;
  listed: boolean;
  clock: ClockPlan;
  /** The clock against anyone. */
  strangersClock: ClockPlan;
  /** The clock for three or more friends, one of whom may walk away. */
  tableClock: ClockPlan;
  /** The friends to invite, one for each other seat. A seat without a name is open to whoever has the link. */
  invited: Invitee[];
  /** What the user is called against anyone. */
  alias: string;
}

function firstPlan({ id, seats }: GameInfo): Plan {
  return {
    draft: { game: id },
    opponent: 'computer',
    bot: 'bot:casual',
    players: seats.min,
    labels: [],
    seat: 0,
    practice: false,
    listed: false,
    clock: { seconds: 0, onTimeout: 'warn', noShow: 'abort' },
    strangersClock: STRANGERS_CLOCK,
    tableClock: STRANGERS_CLOCK,
    invited: [],
    alias: '',
  };
}

/** The form as this tab last left it, so that Back, a reload and "New match" lose nothing. */
export function usePlan(game: GameInfo): [Plan, (changes: Partial<Plan>) => void] {
  const stored = new Stored<Plan>(`plan.${game.id}@${game.rulesVersion}`, 'sessionStorage');
  const [plan, setPlan] = useState(() => ({ ...firstPlan(game), ...stored.read() }));
  useLayoutEffect(() => stored.write(withoutOwnName(plan)), [plan, session.value]);
  return [plan, (changes) => setPlan((old) => ({ ...old, ...changes }))];
}

/** The player's own name is neither kept nor sent as a label, which would outlive a rename. */
function withoutOwnName(plan: Plan): Plan {
  const other = (label: string): string =>
    label?.trim().toLowerCase() === session.value?.name.toLowerCase() ? '' : label;
  return {
    ...plan,
    alias: other(plan.alias),
    labels: plan.labels.map((label, place) => (place === 0 ? other(label) : label)),
  };
}

/** Where the plan has the clock for the opponent that is chosen. */
export function clockField({ opponent, players }: Plan): 'clock' | 'strangersClock' | 'tableClock' {
  if (opponent === 'anyone') return 'strangersClock';
  return opponent === 'friend' && players > 2 ? 'tableClock' : 'clock';
}

/** For each seat but the user's, whom it is kept for. */
export function inviteesOf({ opponent, players, invited }: Plan): Invitee[] {
  const length = opponent === 'friend' ? players - 1 : 0;
  return Array.from({ length }, (_, place) => invited[place] ?? { name: '' });
}

/** One bot cannot be rated against itself. */
export function repeatsBot({ opponent, players }: Plan): boolean {
  return opponent === 'computer' && players > 2;
}

function clockOf(plan: Plan): Schemas['Clock'] | undefined {
  const { seconds, onTimeout, noShow } = plan[clockField(plan)];
  if (seconds === 0) return undefined;
  if (sharesTurns(plan)) return { seconds: 2 * seconds, onTimeout: 'warn' };
  return onTimeout === 'forfeit' ? { seconds, onTimeout, noShow } : { seconds, onTimeout };
}

/** The name of someone at this keyboard who gives none. It names no seat, because seats change in a rematch. */
export function guestName({ players }: Plan, place: number): string {
  return players > 2 ? `Guest ${place}` : 'Guest';
}

/**
 * Whether two people take one turn in succession. A clock times the turn and not the person, so the first could use
 * up the second's time.
 */
export function sharesTurns({ draft, opponent }: Plan): boolean {
  return opponent === 'keyboard' && draft.game === 'rock-paper-scissors';
}

/** How many seats the user gives names to. PseudoWar is always played between two names. */
export function namedSeats({ draft, opponent, players }: Plan): number {
  return opponent === 'keyboard' || (opponent === 'computer' && draft.game === 'pseudo-war') ? players : 0;
}

/** Whose setups the user may choose, as the form words it. */
export function ownersOf({ draft, opponent, players }: Plan): string[] {
  const teams = draft.game === 'battle-arena';
  if (opponent === 'keyboard') return Array.from({ length: players }, (_, place) => `Player ${place + 1}'s`);
  if (teams && opponent === 'computer') return ['Your', "The computer's"];
  // Matchmaking is rated, so it takes no custom heroes.
  return teams && opponent === 'anyone' ? [] : ['Your'];
}

export async function start(typed: Plan): Promise<Match> {
  const plan = withoutOwnName(typed);
  const { opponent } = plan;
  const { seats: draftSeats, ...terms } = plan.draft;
  const clock = clockOf(plan);
  const setups = ownersOf(plan).map((_, place) => draftSeats?.[place]?.setup);
  if (opponent === 'anyone')
    return makeOffer(extended(terms, { clock, setup: setups[0], label: plan.alias.trim() || undefined }));

  const friends = await Promise.all(inviteesOf(plan).map(referenceTo));
  const twice = friends.find((friend, place) => friend && friends.indexOf(friend) < place);
  if (twice) throw new Error('The same friend is invited twice. Name each only once.');
  const seats = Array.from({ length: plan.players }, (_, place) => {
    const fallback = opponent === 'keyboard' && place > 0 ? guestName(plan, place) : undefined;
    const label = place < namedSeats(plan) ? plan.labels[place]?.trim() || fallback : undefined;
    const other = { computer: plan.bot, keyboard: 'me', friend: friends[place - 1] }[opponent];
    return { player: place === 0 ? 'me' : other, label, setup: setups[place] };
  });
  if (opponent !== 'keyboard') seats.splice(plan.seat, 0, ...seats.splice(0, 1));
  const body = extended(terms, {
    seats,
    clock,
    rated: plan.practice ? false : undefined,
    listed: opponent === 'friend' ? plan.listed : undefined,
  });
  return api.createMatch(body);
}

/** Looks a friend up first, so that a mistake is told with the name as it was typed. */
async function referenceTo({ name, ref }: Invitee): Promise<string | undefined> {
  const typed = name.trim();
  if (!typed) return undefined;
  const friend = await api.player(ref ?? typed).catch((error: unknown) => {
    if (!hasStatus(error, 400, 404)) throw error;
    throw new Error(`Nobody is called “${typed}”. Check the name, or leave it out and send a link.`);
  });
  if (friend.id === session.value?.id) throw new Error('You have a seat already. Invite somebody else.');
  if (friend.suspended) throw new Error(`${friend.name} is suspended, and cannot play.`);
  return byId(friend.id);
}

/** Keeps the type of the terms. The setups among the fields come from the same draft, so they suit its game. */
function extended<Terms extends object>(terms: Terms, fields: object): Terms {
  return { ...terms, ...fields };
}
