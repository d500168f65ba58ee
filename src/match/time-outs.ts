import { movesOf, playListed, randomChoice } from '../engine/bots';
import { abortByForfeit, GameFault, type MatchContext, type Position, resign } from '../engine/referee';
import type { Draft } from './draft';
import { lateSeats, type MatchRecord } from './record';

/** However long a request is kept waiting, it holds a clock off for no longer than this. */
const LONGEST_DELAY_MS = 30_000;

/** How many of a late seat's moves are tried, before the game is taken to be at fault. */
const MOVES_TRIED = 3;

/** A request to change a match that has reached a server whole, and has not been answered. */
export interface PendingRequest {
  matchId: string;
  /** `null` while its token is being looked up. */
  playerId: string | null;
  /** It arrived no earlier than this. */
  since: number;
}

/** Whether a late seat may have moved in time, and is only waiting for the server. */
export function hasMovePending(match: MatchRecord, pending: readonly PendingRequest[], now: number): boolean {
  const { deadline } = match.timing;
  if (deadline === null || now - deadline >= LONGEST_DELAY_MS) return false;
  const late = lateSeats(match).map((seat) => match.seats[seat]?.player?.id);
  return pending.some(
    ({ matchId, playerId, since }) =>
      matchId === match.id && since <= deadline && (playerId === null || late.includes(playerId)),
  );
}

/** Does what is due in a match at `now`, if anything is. */
export function applyTimeout(draft: Draft, now: number): void {
  const { status, clock, timing } = draft.match;
  if (timing.deadline !== null && !timing.warned && timing.deadline <= now) {
    if (clock?.onTimeout === 'move') moveForLateSeats(draft);
    else if (clock?.onTimeout === 'forfeit') forfeit(draft);
    else draft.edit({ timing: { ...timing, warned: true } });
  } else if (timing.expiresAt !== null && timing.expiresAt <= now) {
    if (status === 'waiting') draft.abort('expired');
    else forfeit(draft);
  }
}

/** Makes a random move for each late seat, but stops when the turn has passed. */
function moveForLateSeats(draft: Draft): void {
  const { turn } = draft.position;
  for (const seat of lateSeats(draft.match)) {
    if (!draft.active || draft.position.turn !== turn) return;
    const { context, position } = draft;
    draft.apply(playListed(context, position, seat, randomChoice(context, position, seat, 'clock'), 'clock'));
  }
}

function forfeit(draft: Draft): void {
  const late = lateSeats(draft.match);
  for (const seat of late) requirePlayable(draft.context, draft.position, seat);
  const abort = abortByForfeit(draft.context.terms, draft.position, late, draft.match.clock?.noShow);
  if (abort) return draft.abort(abort.reason, abort.seats);
  for (const seat of late)
    if (draft.active) draft.apply(resign(draft.context, draft.position, seat, 'clock'));
}

/** Nobody loses on time in a position that the game kept them from playing. Throws the game's fault if it did. */
function requirePlayable(context: MatchContext, position: Position, seat: number): void {
  const { game } = context;
  game.view(position.state, seat, false);
  const moves = movesOf(game, position, seat).slice(0, MOVES_TRIED);
  for (const move of moves) {
    try {
      // On a copy, in case the game changes the state that it is given.
      const next = playListed(context, structuredClone(position), seat, move, 'player').position;
      game.view(next.state, seat, next.ending !== null);
      return;
    } catch (error) {
      if (!(error instanceof GameFault) || error.timedOut || move === moves.at(-1)) throw error;
    }
  }
}
