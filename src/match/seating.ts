import { Refusal } from '../contract/problems';
import { isBot } from '../engine/bots';
import { keyOf, Random } from '../engine/random';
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

/** The most unfinished matches that one person may have created or be seated in. */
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
      'Every seat is taken or reserved. GET /v1/matches?joinable=true lists open ones.',
    );
  return [open];
}

/** Seats a player. Their label, setup and entropy apply to the first of the seats. */
export function sitDown(
  draft: Draft,
  { id, name }: Sitter,
  taken: readonly number[],
  wishes: SeatWishes,
): void {
  const seats = draft.match.seats.map((seat, index): SeatRecord =>
    taken.includes(index)
      ? { ...seat, status: 'seated', player: { id, name }, joined: index === taken[0] ? wishes : {} }
      : seat,
  );
  draft.reseat(draft.match.queue ? byLot(draft, seats) : seats);
}

/** The creator starts a waiting match with those who are seated. The other seats go, and later ones move up. */
export function startWithSeated(draft: Draft, playerId: string): void {
  const { match, game } = draft;
  if (match.creatorId !== playerId)
    throw new Refusal('forbidden', 'Only the player who made this match can start it early.');
  if (hasEnded(match)) activePosition(match);
  if (match.status === 'active') return;
  const seated = match.seats.filter(({ status }) => status === 'seated');
  if (seated.length < game.seats.min || seated.every(({ player }) => isBot(player?.id)))
    throw new Refusal(
      'too-few-players',
      `${game.name} needs ${game.seats.min} seated players, and one must be a person. Wait for more.`,
    );
  draft.reseat(seated);
}

/**
 * The two seats of a match that matchmaking opened, in the order that docs/reference/fairness.md specifies. It is drawn only
 * now, so that nobody can withdraw an offer for having seen it.
 */
function byLot({ match, game }: Draft, seats: readonly SeatRecord[]): readonly SeatRecord[] {
  const entropy = seats.map((seat) => wishesOf(seat).entropy ?? '').sort();
  const drawn = new Random(keyOf(match.seed, entropy), 'seats').below(2) === 0 ? seats : seats.toReversed();
  return game.setups?.clash?.(drawn.map((seat) => wishesOf(seat).setup ?? null)) ? seats : drawn;
}

/** Among people the seats rotate by one, so that somebody else starts. With a bot they stay. */
export function rematchSeats({ seats, creatorId }: MatchRecord, askerId: string): SeatRecord[] {
  const order = seats.some(({ player }) => isBot(player?.id))
    ? seats
    : [...seats.slice(1), ...seats.slice(0, 1)];
  return order.map((seat) => {
    const { player, preset, joined, settled } = seat;
    const { label: chosen, setup } = wishesOf(seat);
    if (settled?.label === player?.name) return seatFor(player, askerId, { setup });
    const byCreator = chosen !== undefined && joined?.label === undefined;
    const labelledBy = byCreator ? (preset.labelledBy ?? creatorId) : player?.id;
    return seatFor(player, askerId, { label: settled?.label, labelledBy, setup });
  });
}

/** The people who have one more unfinished match after this change. A tournament's match is made even past the limit. */
export function newcomersTo({ before, match }: Change): string[] {
  if (hasEnded(match) || match.tournamentId || before?.seats === match.seats) return [];
  const holds = (held: MatchRecord | null, id: string): boolean =>
    held !== null && (held.creatorId === id || seatsOf(held, id).length > 0);
  return [...new Set(participantsOf(match))].filter(
    (id) => !isBot(id) && holds(match, id) && !holds(before, id),
  );
}

/** The people whose names this change takes in. `arrives` is set for those who were not in the match before. */
export function peopleNamedBy({
  before,
  match,
  rename,
}: Change): { id: string; name?: string; arrives: boolean }[] {
  if (rename) return [{ id: rename.playerId, name: rename.name, arrives: false }];
  if (before && (before.status !== 'waiting' || before.seats === match.seats || match.status === 'aborted'))
    return [];
  const known = participantsOf(before);
  return [...new Set(participantsOf(match))]
    .filter((id) => !isBot(id))
    .map((id) => ({
      id,
      name: match.seats.find(({ player }) => player?.id === id)?.player?.name,
      arrives: !known.includes(id),
    }));
}
