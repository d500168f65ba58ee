import type { VNode } from 'preact';
import { eventTexts } from '../../match/event-text';
import { labelOf, mySeats } from '../../match/seats';
import { capitalized, counted } from '../../words';
import { useCurtain } from '../curtain';
import type { BoardProps } from '../props';
import { CardBack, cardName, CardPicture, Suit } from './cards';
import { Hand } from './hand';

const MOST_BACKS = 8;
const MOST_RECAPPED = 4;

export function UnoExpressBoard(props: BoardProps<'uno-express'>): VNode {
  const { match, view, moves, controls } = props;
  const curtain = useCurtain(match, 'Show my hand');
  const playing =
    controls && match.status === 'active' && match.you !== null && !view.withdrawn.includes(match.you);
  const mayDraw = playing && !curtain && match.legalMoves.some(({ type }) => type === 'draw');
  // The computer answers at once, so the table says what has happened since the viewer's last move.
  const lastOfMine = moves.findLastIndex(({ seat }) => seat === match.you);
  const recap = eventTexts(match, moves.slice(Math.min(lastOfMine + 1, moves.length - 1))).slice(
    -MOST_RECAPPED,
  );
  const others = match.seats.filter(
    ({ seat }) => !playing || seat !== match.you || mySeats(match).length > 1,
  );
  return (
    <>
      <ul class="hands" aria-label="Cards held">
        {others.map(({ seat }) => {
          const size = view.handSizes[seat] ?? 0;
          const open = view.hands?.[seat];
          return (
            <li>
              <span>
                <b>{labelOf(match, seat)}</b>{' '}
                {view.withdrawn.includes(seat) ? 'has left' : counted(size, 'card')}{' '}
                {size === 1 && <span class="badge hurry">UNO!</span>}
              </span>
              <span class={open ? 'faces' : 'backs'}>
                {open?.map((card) => <CardPicture card={card} label={cardName(card)} />) ??
                  Array.from({ length: Math.min(size, MOST_BACKS) }, () => <CardBack />)}
              </span>
            </li>
          );
        })}
      </ul>
      <div class="piles">
        <figure>
          {mayDraw ? (
            <button aria-label="Draw from the pile" onClick={() => controls.play({ type: 'draw' })}>
              <CardBack />
            </button>
          ) : (
            <CardBack />
          )}
          <figcaption>{view.drawPile} to draw</figcaption>
        </figure>
        <figure>
          <div key={view.discards.length} class="dealt">
            <CardPicture card={view.top} label={cardName(view.top)} />
          </div>
          <figcaption>Top card</figcaption>
        </figure>
        <figure>
          <Suit color={view.color} />
          <figcaption>
            <b>{capitalized(view.color)}</b> in play
          </figcaption>
        </figure>
      </div>
      <p class="recap">
        {recap.join('. ')}
        {recap.length > 0 && '.'}
      </p>
      {playing && (curtain ?? <Hand {...props} controls={controls} />)}
    </>
  );
}
