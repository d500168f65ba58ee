import { Refusal } from '../contract/problems';
import type { NoShow, ProgramFault, Remover } from '../contract/types';
import { isoTime } from '../engine/prose';
import { neverMoved, resign } from '../engine/referee';
import { activePosition, type Draft } from './draft';
import { hasEnded, lateSeats, type MatchRecord, seatsOf } from './record';
import { seatFor } from './seating';

// The ways out of a match, other than playing it to its end or running out of time.

/** How long a player must have waited for one who has never moved, to call the match off. */
const PATIENCE_MS = 30_000;

/** The most characters in a fault's detail. */
const LONGEST_DETAIL = 200;

/** Whether the player created the match, or is seated or invited in it. */
export function hasPartIn({ creatorId, seats }: MatchRecord, playerId: string): boolean {
  return creatorId === playerId || seats.some(({ player }) => player?.id === playerId);
}

/** Leaves a match that has not started. It goes on waiting only if somebody else could take the seat. */
export function standUp(draft: Draft, playerId: string): void {
  const { creatorId, seats } = draft.match;
  const mine = [...seats.keys()].filter((seat) => seats[seat]?.player?.id === playerId);
  if (creatorId === playerId) return draft.abort('cancelled', mine);
  if (mine.some((seat) => seats[seat]?.reserved)) return draft.abort('declined', mine);
  draft.edit({
    seats: seats.map((seat, index) => (mine.includes(index) ? seatFor(null, creatorId, seat.preset) : seat)),
  });
}

/** A player's abort, which never loses the match. */
export function callOff(draft: Draft, playerId: string): void {
  const { match, now } = draft;
  draft.requireRules();
  if (!hasPartIn(match, playerId))
    throw new Refusal('forbidden', 'You are not a player in this match, so you cannot call it off.');
  if (match.status === 'waiting') return standUp(draft, playerId);

  const position = activePosition(match);
  const started = (why: string): Refusal => new Refusal('match-started', `The match has started, and ${why}`);
  if (match.tournamentId) throw started('is part of a tournament. Play it, or resign.');
  const mine = seatsInPlayOf(draft, playerId);
  if (mine.length === 0) throw started('you have no seat in play.');
  if (mine.some((seat) => position.awaiting.includes(seat)))
    throw started('it is your turn. Move, or resign.');
  const absent = neverMoved(position, lateSeats(match));
  if (absent.length === 0) throw started('the players that it waits for have moved before. Wait, or resign.');
  const seconds = Math.ceil((match.timing.waitingSince + PATIENCE_MS - now) / 1000);
  if (seconds > 0) throw started(`you may call it off in ${seconds} s if nobody has moved by then.`);
  draft.abort('no-show', absent);
}

/** Whom `callOff` will accept as absent, and from when. */
export function noShowIn(match: MatchRecord): NoShow | null {
  const { position, timing, clock } = match;
  if (!position || match.tournamentId || position.moved.length === match.seats.length) return null;
  const seats = neverMoved(position, lateSeats(match));
  const from = timing.waitingSince + PATIENCE_MS;
  const clockActsFirst = clock?.onTimeout !== 'warn' && (timing.deadline ?? Infinity) <= from;
  return seats.length === 0 || clockActsFirst ? null : { seats, abortableAt: isoTime(from) };
}

export function seatsInPlayOf({ match }: Draft, playerId: string): number[] {
  const inPlay = match.status === 'active' ? seatsOf(match, playerId) : [];
  return inPlay.filter((seat) => !match.position?.resigned.includes(seat));
}

/** Resigns each of a player's seats that is still in play. Without the rules, the match can only be aborted. */
export function forfeit(draft: Draft, playerId: string, by: 'player' | 'operator'): void {
  if (!draft.rules) return abortForLeaving(draft, playerId, by);
  for (const seat of seatsInPlayOf(draft, playerId))
    if (draft.active) draft.apply(resign(draft.context, draft.position, seat, by));
}

/** Resigns a seat that is in play, and records how its program failed. The detail may be any text, such as its output. */
export function resignWithFault(draft: Draft, seat: number, { kind, detail = '' }: ProgramFault): void {
  const line = detail.replace(/[\s\p{Cc}\p{Cs}\p{Bidi_Control}]+/gu, ' ').trim();
  const short = [...line].slice(0, LONGEST_DETAIL).join('');
  draft.apply(
    resign(draft.context, draft.position, seat, 'player', short ? { kind, detail: short } : { kind }),
  );
  draft.editSeat(seat, { fault: kind });
}

/** Ends a match without its rules, and records whose leaving did. A tournament scores that as a walkover. */
export function abortForLeaving(draft: Draft, playerId: string, by: 'player' | Remover): void {
  const seats = seatsInPlayOf(draft, playerId);
  if (seats.length === 0) return;
  draft.edit({ rated: false });
  if (by === 'player') draft.abort('withdrawn', seats);
  else if (draft.match.tournamentId) draft.abort('removed', seats, by);
  else draft.abort('operator', seats);
}

/** Takes a suspended or erased player out of a match. `by` is `player` for one who erased themself. */
export function expel(draft: Draft, playerId: string, by: 'player' | 'operator'): void {
  const { match } = draft;
  if (hasEnded(match) || !hasPartIn(match, playerId)) return;
  if (match.status === 'waiting') {
    standUp(draft, playerId);
    const { abort } = draft.match;
    if (abort && by === 'operator') draft.abort('operator', abort.seats);
    return;
  }
  const seats = seatsInPlayOf(draft, playerId);
  forfeit(draft, playerId, by);
  // Erasing oneself is a resignation, and a win that follows at once is rated like any other.
  if (by === 'player' && !draft.active) return;
  for (const seat of seats) draft.editSeat(seat, { unrated: true });
  const tooFew = draft.match.seats.filter(({ unrated }) => !unrated).length < 2;
  if (draft.match.rated && (tooFew || losesByWalkover(draft.match))) draft.edit({ rated: false });
}

/** Whether a seat that stayed has lost because another was taken out, as a partner does. */
function losesByWalkover({ position }: MatchRecord): boolean {
  if (position?.ending?.reason !== 'walkover') return false;
  return position.ending.places.some((place, seat) => place > 1 && !position.resigned.includes(seat));
}
