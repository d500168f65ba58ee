import type { VNode } from 'preact';
import { departureOf } from '../../../sdk/state';
import { capitalized, counted, departureText } from '../../../sdk/wording';
import type { MatchWithMoves } from '../../match/live-match';
import { labelOf, mySeats } from '../../match/seats';
import { eventText } from '../../match/text';
import { useCurtain } from '../curtain';
import type { BoardProps } from '../screen';
import { CardBack, cardName, CardPicture, Suit } from './cards';
import { Hand } from './hand';

const MOST_BACKS = 8;
const MOST_RECAPPED = 4;

export function UnoExpressBoard(props: BoardProps<'uno-express'>): VNode {
  const { match, view, moves, controls } = props;
  const curtain = useCurtain(match, moves, 'Show my hand');
  const playing =
    controls && match.status === 'active' && match.you !== null && !view.withdrawn.includes(match.you);
  const mayDraw = playing && !curtain && match.legalMoves.some(({ type }) => type === 'draw');
  const others = match.seats.filter(
    ({ seat }) => !playing || seat !== match.you || mySeats(match).length > 1,
  );
  return (
    <>
      <ul class="hands" aria-label="Cards held">
        {others.map(({ seat }) => {
          const size = view.handSizes[seat] ?? 0;
          const departure = view.withdrawn.includes(seat) && departureOf(moves, seat);
          const open = view.hands?.[seat];
          return (
            <li class={match.awaiting.includes(seat) ? 'marked' : ''}>
              <span>
                <b>{labelOf(match, seat)}</b> {departure ? departureText(departure) : counted(size, 'card')}{' '}
                {size === 1 && !departure && <span class="badge hurry">UNO!</span>}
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
      <Recap match={match} moves={moves} />
      {playing && (curtain ?? <Hand {...props} controls={controls} />)}
    </>
  );
}

/** The computer answers at once, so the table says what has happened since the viewer's last move. */
function Recap({ match, moves }: MatchWithMoves): VNode {
  const lastOfMine = moves.findLastIndex(({ seat }) => seat === match.you);
  const events = moves.slice(Math.min(lastOfMine + 1, moves.length - 1)).flatMap((move) => {
    const penalty = move.events.find(
      (event) => event.type === 'cards-drawn' && event.seat === match.you && move.seat !== match.you,
    );
    return move.events.map((event) => ({ move, event, penalty }));
  });
  // However much came after it, a move that made the viewer draw is told.
  const told = events.filter(({ penalty }, place) => penalty || place >= events.length - MOST_RECAPPED);
  return (
    <p class="recap">
      {told.map(({ move, event, penalty }) => {
        const text = `${eventText(match, move, event)}. `;
        return event === penalty ? <b>{text}</b> : text;
      })}
    </p>
  );
}
