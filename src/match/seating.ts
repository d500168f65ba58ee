import { Refusal } from '../contract/problems';
import { isBot } from '../engine/bots';
import { activePosition, type Change, type Draft } from './draft';
import {
  hasEnded,
  type MatchRecord,
  participantsOf,
  type SeatRecord,
  seatsOf,
  type SeatWishes,
  wishesOf,
} from './record';

/** For each person, of those that they created or sit in. */
export const MOST_UNFINISHED_MATCHES = 1000;

type Sitter = NonNullable<SeatRecord['player']>;

/** A seat of a new match. Bots and the creator sit down at once; anyone else is invited. */
export function seatFor(player: Sitter | null, creatorId: string, preset: SeatWishes): SeatRecord {
  if (!player) return { status: 'open', player, reserved: false, preset };
  const status = player.id === creatorId || isBot(player.id) ? 'seated' : 'invited';
  return { status, player: { id: player.id, name: player.name }, reserved: true, preset };
}

export function invitedSeats({ status, seats }: MatchRecord, playerId: string): number[] {
  if (status !== 'waiting') return [];
  return seats.flatMap((seat, index) =>
    seat.status === 'invited' && seat.player?.id === playerId ? [index] : [],
  );
}

/** The seats that a joiner gets: all that are kept for them, or else the first open one. */
export function seatsToTake(match: MatchRecord, playerId: string): number[] {
  const invited = invitedSeats(match, playerId);
  if (invited.length > 0) return invited;
  if (match.status === 'aborted') activePosition(match);
  if (seatsOf(match, playerId).length > 0) {
    throw new Refusal(
      'already-seated',
      'You have a seat in this match already. Read the match, and move when it is your turn.',
    );
  }
  const open = match.seats.findIndex(({ status }) => status === 'open');
  if (open === -1)
    throw new Refusal(
      'no-open-seat',
      'Every seat is taken or kept. GET /v1/matches?joinable=true lists open ones.',
    );
  return [open];
}

/** The wishes go to the first of the seats. */
export function sitDown(
  draft: Draft,
  { id, name }: Sitter,
  taken: readonly number[],
  wishes: SeatWishes,
): void {
  draft.reseat(
    draft.match.seats.map((seat, index) =>
      taken.includes(index)
        ? { ...seat, status: 'seated', player: { id, name }, joined: index === taken[0] ? wishes : {} }
        : seat,
    ),
  );
}

/** Resigning from a match that has not started. */
export function standUp(draft: Draft, playerId: string): void {
  const { creatorId, seats } = draft.match;
  const mine = seats.filter(({ player }) => player?.id === playerId);
  if (creatorId === playerId || mine.some(({ reserved }) => reserved)) return draft.abort();
  draft.edit({
    seats: seats.map((seat) => (mine.includes(seat) ? seatFor(null, creatorId, seat.preset) : seat)),
  });
}

/** Among people the seats rotate by one, so that somebody else starts. With a bot they stay. */
export function rematchSeats({ seats }: MatchRecord, askerId: string): SeatRecord[] {
  const order = seats.some(({ player }) => isBot(player?.id))
    ? seats
    : [...seats.slice(1), ...seats.slice(0, 1)];
  return order.map((seat) =>
    seatFor(seat.player, askerId, { label: seat.settled?.label, setup: wishesOf(seat).setup }),
  );
}

/** The people who have one more unfinished match after this change. */
export function newcomersTo({ before, match }: Change): string[] {
  if (hasEnded(match) || before?.seats === match.seats) return [];
  const holds = (held: MatchRecord | null, id: string): boolean =>
    held !== null && (held.creatorId === id || seatsOf(held, id).length > 0);
  return [...new Set(participantsOf(match))].filter(
    (id) => !isBot(id) && holds(match, id) && !holds(before, id),
  );
}
