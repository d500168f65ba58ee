import { isBot } from '../../sdk/state';
import type { MatchSummary } from '../../sdk/types';
import { isLabelled } from '../../sdk/wording';
import { session } from '../api/session';
import { withBotNames } from '../words';

/** A seat's name for a sentence. Where one person could pose as another, a label is followed by its player. */
export function labelOf({ seats }: MatchSummary, seat: number): string {
  const { label, player } = seats[seat] ?? {};
  const people = new Set(seats.map((one) => one.player).filter((name) => !isBot(name)));
  if (player && people.size > 1 && isLabelled(player, label)) return `${label} (${withBotNames(player)})`;
  return withBotNames(label ?? 'Open seat', seats);
}

/** The player's seats. There are several where people share this keyboard. */
export function mySeats({ seats }: MatchSummary): number[] {
  const mine = seats.filter(({ status, playerId }) => status === 'seated' && playerId === session.value?.id);
  return mine.map(({ seat }) => seat);
}

export function myAwaitedSeat(match: MatchSummary): number | undefined {
  return mySeats(match).find((seat) => match.awaiting.includes(seat));
}

export function invitesMe({ seats }: MatchSummary): boolean {
  return seats.some(({ status, playerId }) => status === 'invited' && playerId === session.value?.id);
}

/** `Player 2`, unless the label is such a name itself: seats change in a rematch, and labels do not. */
export function seatName(match: MatchSummary, seat: number): string | undefined {
  return /^player \d+$/i.test(match.seats[seat]?.label ?? '') ? undefined : `Player ${seat + 1}`;
}
