import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Match, MoveRecord } from '../../sdk/types';
import { labelOf, myAwaitedSeat, mySeats } from '../match/seats';
import { useFocusOnArrival } from '../ui/focus';

/**
 * At one keyboard, what to show in place of a seat's secrets until its player says that they are the one looking.
 * It stays lifted only while every move is that player's own. After any other, the keyboard may have changed hands.
 */
export function useCurtain(match: Match, moves: readonly MoveRecord[], action: string): VNode | null {
  const [lifted, setLifted] = useState<{ seat: number; moveCount: number }>();
  if (match.status !== 'active' || mySeats(match).length < 2) return null;
  const next = myAwaitedSeat(match);
  if (next === undefined)
    return <p class="curtain">Hidden until it is the turn of someone at this keyboard.</p>;
  const { moveCount } = match;
  if (next === lifted?.seat && next === match.you) {
    const own = moves.filter(
      ({ number, seat, by }) => number > lifted.moveCount && seat === next && by === 'player',
    );
    if (own.length === moveCount - lifted.moveCount) return null;
  }
  const lift = (): void => setLifted({ seat: next, moveCount });
  return <Curtain key={next} name={labelOf(match, next)} action={action} onLift={lift} />;
}

function Curtain({ name, action, onLift }: { name: string; action: string; onLift(): void }): VNode {
  // The focus goes to the heading. On the button, the last player's second press of Enter would lift the curtain.
  const notice = useFocusOnArrival<HTMLHeadingElement>();
  return (
    <div class="curtain stack">
      <h3 ref={notice} tabIndex={-1}>
        Pass the keyboard to {name}
      </h3>
      <p>Everyone else, look away.</p>
      <p>
        <button class="button primary" onClick={onLift}>
          {action}
        </button>
      </p>
    </div>
  );
}
