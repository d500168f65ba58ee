import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Match } from '../../../sdk/types';
import { capitalized } from '../../../sdk/wording';
import type { Controls } from '../../match/controls';
import { mySeats } from '../../match/seats';
import { Choices, Form } from '../../ui/fields';
import { useFocusOnArrival } from '../../ui/focus';
import { HintButton } from '../buttons';
import { useCurtain } from '../curtain';
import type { BoardProps } from '../screen';
import { roundsPlayed, Tally, Versus } from '../tally';
import { HiddenThrow, Legend, type Shape, ShapePicture, SHAPES } from './art';

export function RockPaperScissorsBoard({
  match,
  view,
  moves,
  controls,
}: BoardProps<'rock-paper-scissors'>): VNode {
  const curtain = useCurtain(match, moves, 'Choose my shape');
  const { lastRound, held } = view;
  const choosing = controls && match.legalMoves.length > 0;
  const pictures =
    lastRound?.shapes.map((shape) => <ShapePicture key={roundsPlayed(view)} shape={shape} named />) ??
    view.thrown.map((thrown) => <HiddenThrow thrown={thrown} />);
  return (
    <>
      {(lastRound || !choosing) && <Versus match={match} pictures={pictures} winner={lastRound?.winner} />}
      {curtain ?? (choosing && <ThrowForm match={match} controls={controls} />)}
      {held && controls && match.status === 'active' && mySeats(match).length === 1 && (
        <p class="centered">
          You threw <b>{capitalized(held)}</b>. It stays secret until both throws are in.
        </p>
      )}
      {match.options.rounds > 1 && <Tally match={match} score={view} rounds={match.options.rounds} />}
      {(!controls || match.status === 'active') && !match.result && <Legend />}
    </>
  );
}

function ThrowForm({ match, controls }: { match: Match; controls: Controls }): VNode {
  const [choice, setChoice] = useState<{ turn: number; shape: Shape }>();
  const shape = choice?.turn === match.turn ? choice.shape : undefined;
  const form = useFocusOnArrival<HTMLDivElement>();
  const { hint } = controls;
  const choose = (shape: Shape | undefined): void => {
    setChoice(shape && { turn: match.turn, shape });
    controls.clearWarning();
  };
  const submit = (): void =>
    shape ? controls.play({ type: 'throw', shape }) : controls.warn('Choose a shape first, then press OK.');
  return (
    <div ref={form} tabIndex={-1} data-per-move>
      <Form class="stack centered" onSubmit={submit}>
        <Choices
          label="Choose a shape"
          look="pictures"
          choices={SHAPES.map((value) => ({
            value,
            label: capitalized(value),
            picture: <ShapePicture shape={value} />,
          }))}
          value={shape}
          onChange={choose}
        />
        <p>
          <button class="button primary wide">OK</button>
        </p>
        <HintButton
          match={match}
          controls={controls}
          advice={hint?.type === 'throw' && capitalized(hint.shape)}
        />
      </Form>
    </div>
  );
}
