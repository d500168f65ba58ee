import { Refusal } from '../contract/problems';
import { neverMoved, resign } from '../engine/referee';
import { activePosition, type Draft } from './draft';
import { hasEnded, lateSeats, type MatchRecord, seatsOf } from './record';
import { seatFor } from './seating';

// The ways out of a match, other than playing it to its end or running out of time.

/** How long a player must have waited for one who has never moved, to call the match off. */
const PATIENCE_MS = 30_000;

/** They created it, or are seated or invited. */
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
    throw new Refusal('forbidden', 'You have no part in this match, so cannot call it off.');
  if (match.status === 'waiting') return standUp(draft, playerId);

  const position = activePosition(match);
  const started = (why: string): Refusal => new Refusal('match-started', `The match has started, and ${why}`);
  if (match.tournamentId) throw started('is part of a tournament. Play it, or resign.');
  const mine = seatsOf(match, playerId).filter((seat) => !position.resigned.includes(seat));
  if (mine.length === 0) throw started('you have no seat in play.');
  if (mine.some((seat) => position.awaiting.includes(seat)))
    throw started('it is your turn. Move, or resign.');
  const absent = neverMoved(position, lateSeats(match));
  if (absent.length === 0) throw started('the players that it waits for have moved before. Wait, or resign.');
  const seconds = Math.ceil((match.timing.waitingSince + PATIENCE_MS - now) / 1000);
  if (seconds > 0) throw started(`you may call it off in ${seconds} s if nobody has moved by then.`);
  draft.abort('no-show', absent);
}

/** Resigns each of a player's seats that is still in play. */
export function forfeit(draft: Draft, playerId: string): void {
  for (const seat of seatsOf(draft.match, playerId)) {
    if (draft.active && !draft.position.resigned.includes(seat))
      draft.apply(resign(draft.context, draft.position, seat, 'player'));
  }
}

/** Takes a suspended or erased player out of a match. Without its rules, nobody can be given the win. */
export function expel(draft: Draft, playerId: string, byOperator: boolean): void {
  const { match, rules } = draft;
  if (hasEnded(match) || !hasPartIn(match, playerId)) return;
  if (match.status === 'active') {
    if (rules) forfeit(draft, playerId);
    else if (seatsOf(match, playerId).length > 0) draft.abort('operator');
    return;
  }
  standUp(draft, playerId);
  const { abort } = draft.match;
  if (abort && byOperator) draft.abort('operator', abort.seats);
}
