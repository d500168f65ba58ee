import { botTurn } from '../engine/bots';
import { type Advance, GameFault, type Step } from '../engine/referee';
import type { Draft } from './draft';
import { botsOf } from './record';

/**
 * Moves for the bots until a person is awaited, and may pause after each move. `stored` covers their memory. Returns
 * the first fault of a bot, if there was one.
 */
export function* playBots(draft: Draft, stored: readonly Step[]): Generator<void, GameFault | undefined> {
  const history: Step[] = [...stored, ...draft.steps];
  let firstFault: GameFault | undefined;
  while (draft.active) {
    let advance: Advance | null;
    try {
      advance = botTurn(draft.context, draft.position, botsOf(draft.match), history);
    } catch (error) {
      if (!(error instanceof GameFault)) throw error;
      advance = randomMoveAfter(error, draft);
      firstFault ??= error;
    }
    if (!advance) break;
    draft.apply(advance);
    history.push(advance.step);
    yield;
  }
  return firstFault;
}

/** A bot that fails plays at random, and the match is no longer rated. A fault of the rules themselves is thrown. */
function randomMoveAfter(fault: GameFault, draft: Draft): Advance | null {
  const { context, position } = draft;
  const bots = botsOf(draft.match);
  const seat = Math.min(...position.awaiting);
  if (!context.game.bots || bots[seat] === 'bot:random') throw fault;
  const advance = botTurn(context, position, bots.with(seat, 'bot:random'), []);
  draft.edit({ rated: false });
  // Or each of its later moves could hold the server up as long.
  if (fault.timedOut) draft.editSeat(seat, { botFailed: true });
  return advance;
}
