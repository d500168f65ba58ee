import { Match } from './match';

/** For each game with secrets: a state and history that differ from these only in what the viewer may not know. */
const DISGUISES = {
  'rock-paper-scissors'({ state, steps, position }, viewer) {
    const other = { rock: 'paper', paper: 'scissors', scissors: 'rock' };
    const held = state.held.map((shape, seat) => (shape && seat !== viewer ? other[shape] : shape));
    const disguised = (step) => ({ ...step, move: { ...step.move, shape: held[step.seat] } });
    return {
      state: { ...state, held },
      steps: steps.map((step) => (step.turn === position.turn ? disguised(step) : step)),
    };
  },

  'uno-express'({ state, steps }, viewer, random) {
    const hidden = random.shuffle([
      ...state.hands.filter((_, seat) => seat !== viewer).flat(),
      ...state.drawPile,
    ]);
    const hands = state.hands.map((hand, seat) => (seat === viewer ? hand : hidden.splice(0, hand.length)));
    const disguised = (event) => {
      if (!event.secret || event.seat === viewer) return event;
      return { ...event, secret: { ...event.secret, fields: { cards: ['AT'], text: 'Something else' } } };
    };
    return {
      state: { ...state, hands, drawPile: hidden },
      steps: steps.map((step) => ({ ...step, events: step.events.map(disguised) })),
    };
  },
};

/** A match that the viewer must be unable to tell from this one. */
export function twinOf(match, viewer, random) {
  const { state, steps } = DISGUISES[match.game.id]?.(match, viewer, random) ?? match;
  const { context, position } = match;
  return Object.assign(Object.create(Match.prototype), { context, position: { ...position, state }, steps });
}
