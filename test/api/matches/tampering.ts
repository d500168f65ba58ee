import { rowsOf } from '../../../src/store/writing/write';

/** Stores another game state for a match in play, so that a test can vary what no request can. */
export async function replaceState(server, id, change) {
  const { matches } = server.running.store;
  const before = await matches.current(id);
  const position = { ...before.position, state: change(before.position.state) };
  const match = { ...before, position, version: before.version + 1 };
  const rows = rowsOf({ before, match, steps: [], result: null }, { moves: [], bytes: 0 });
  await matches.save({ changes: [rows], guards: [] }, [match]);
}

/** Gives a seat of UNO the bottom of the draw pile for a hand, and turns the pile over. */
export function redealt(state, seat) {
  const hand = state.hands[seat];
  const drawPile = [...state.drawPile.slice(0, -hand.length), ...hand].reverse();
  return { ...state, hands: state.hands.with(seat, state.drawPile.slice(-hand.length)), drawPile };
}
