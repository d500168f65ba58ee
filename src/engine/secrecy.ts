import type { AnyEvent, Emitted, SeenMove } from './game';
import { RESIGN, type Step } from './referee';

/** Who is looking, and when. */
export interface Vantage {
  /** `null` for a spectator. */
  viewer: number | null;
  /** The match's turn now. */
  turn: number;
  /** Once a match has ended, everything in it is public. */
  ended: boolean;
}

/** The one filter between stored moves and anyone who reads them: every route, stream and bot. */
export function seenBy(step: Step, vantage: Vantage): SeenMove {
  const { number, round, seat, move } = step;
  const sealed = step.turn === vantage.turn && move.type !== RESIGN.type;
  const hidden = sealed && !vantage.ended && seat !== vantage.viewer;
  const events = step.events.map((event) => eventSeenBy(event, vantage));
  return { number, round, seat, move: hidden ? null : move, events };
}

function eventSeenBy(event: Emitted, { viewer, ended }: Vantage): AnyEvent {
  if (!event.secret) return event;
  const { secret, ...open } = event;
  return ended || secret.seat === viewer ? { ...open, ...secret.fields } : open;
}
