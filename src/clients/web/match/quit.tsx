import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { departureOf, noShowFor } from '../../sdk/state';
import { ConfirmButton } from '../ui/dialog';
import { Choices } from '../ui/fields';
import type { MatchWithMoves } from './live-match';
import { labelOf, mySeats } from './seats';

/** At one keyboard it asks who quits. With more than two seats, a match goes on without whoever has. */
export function QuitButton({
  match,
  moves,
  onQuit,
}: MatchWithMoves & { onQuit(seat: number): void }): VNode | null {
  const [chosen, setChosen] = useState<number>();
  const playing = mySeats(match).filter((seat) => !departureOf(moves, seat));
  const quitter = [chosen, match.you, ...playing].find((seat): seat is number =>
    playing.includes(seat ?? -1),
  );
  if (quitter === undefined) return null;
  const cost = match.rated ? 'It counts as a loss, and your rating will fall.' : 'It counts as a loss.';
  return (
    <ConfirmButton
      label="Quit"
      question="Quit this match?"
      consequence={mySeats(match).length > 1 ? `${labelOf(match, quitter)} resigns and loses.` : cost}
      onConfirm={() => onQuit(quitter)}
    >
      {noShowFor(match, moves) && (
        <p>If you wait 30 seconds for a player who has never moved, you can call the match off at no cost.</p>
      )}
      {playing.length > 1 && (
        <Choices
          label="Who quits?"
          choices={playing.map((seat) => ({ value: seat, label: labelOf(match, seat) }))}
          value={quitter}
          onChange={setChosen}
        />
      )}
    </ConfirmButton>
  );
}
