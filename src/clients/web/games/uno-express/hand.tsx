import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { GameMove, Schemas } from '../../../sdk/types';
import { capitalized, counted, listed } from '../../../sdk/wording';
import { Dialog } from '../../ui/dialog';
import { HintButton } from '../buttons';
import type { BoardProps } from '../screen';
import { type Card, cardName, CardPicture, type Color, colorOf, COLORS, faceName, Suit } from './cards';

export function Hand({ match, view, controls }: Required<BoardProps<'uno-express'>>): VNode {
  const [wild, setWild] = useState<{ card: Card; turn: number }>();
  const hand = view.hand ?? [];
  const { legalMoves } = match;
  const myTurn = legalMoves.length > 0;
  const playable = [...new Set(legalMoves.flatMap((move) => (move.type === 'play' ? [move.card] : [])))];
  const may = (type: 'draw' | 'pass'): boolean => legalMoves.some((move) => move.type === type);

  const sent = controls.sent?.type === 'play' ? hand.indexOf(controls.sent.card) : -1;

  // The button of a played card disappears with the focus in it, so the focus returns to the hand.
  const area = useRef<HTMLElement>(null);
  useEffect(() => {
    if (document.activeElement === document.body) area.current?.focus({ preventScroll: true });
  }, [match.version]);

  const advice =
    playable.length > 0
      ? `Play ${listed(playable.map(cardName), 'disjunction')}${may('pass') ? ', or pass' : ''}.`
      : `Nothing in your hand fits, so ${may('pass') ? 'pass' : 'draw a card'}.`;
  const refuse = (reason: string): void =>
    controls.warn(myTurn ? `${reason} ${advice}` : 'It is not your turn yet.');
  const choose = (card: Card): void => {
    controls.clearWarning();
    if (!playable.includes(card)) refuse(mismatch(card, view));
    else if (colorOf(card)) controls.play({ type: 'play', card });
    else setWild({ card, turn: match.turn });
  };
  const draw = (): void => {
    if (may('draw')) controls.play({ type: 'draw' });
    else refuse(view.drew ? 'You have already drawn in this turn.' : 'You may not draw while you can play.');
  };
  const pass = (): void =>
    may('pass') ? controls.play({ type: 'pass' }) : refuse('You may pass only after drawing.');
  const playWild = (card: Card, color: Color): void => {
    setWild(undefined);
    controls.play({ type: 'play', card, color });
  };

  return (
    <section ref={area} class="stack centered" aria-label="Your hand" tabIndex={-1} data-per-move>
      <h3>Your hand: {counted(hand.length, 'card')}</h3>
      <div class={`hand ${myTurn ? 'live' : ''}`}>
        {hand.map((card, place) => (
          <button
            key={card + hand.slice(0, place).filter((held) => held === card).length}
            class={`${playable.includes(card) ? 'playable' : ''} ${place === sent ? 'sent' : ''}`}
            onClick={() => choose(card)}
          >
            <CardPicture card={card} label={cardName(card) + (playable.includes(card) ? ', playable' : '')} />
          </button>
        ))}
      </div>
      <div class="actions centered">
        <button class={`button ${may('draw') ? 'primary' : ''}`} onClick={draw}>
          Draw a card
        </button>
        <button class={`button ${may('pass') ? 'primary' : ''}`} onClick={pass}>
          Pass
        </button>
      </div>
      <HintButton match={match} controls={controls} advice={controls.hint && described(controls.hint)} />
      {wild?.turn === match.turn && (
        <Dialog title="Choose the next colour" onClose={() => setWild(undefined)}>
          <div class="colors">
            {COLORS.map((color) => (
              <button class="button" onClick={() => playWild(wild.card, color)}>
                <Suit color={color} />
                {capitalized(color)}
              </button>
            ))}
          </div>
        </Dialog>
      )}
    </section>
  );
}

function mismatch(card: Card, { top, color }: Schemas['UnoExpressView']): string {
  const wanted = colorOf(top) ? `neither ${color} nor another ${faceName(top)}` : `not ${color}`;
  return `${cardName(card)} can't go on ${cardName(top)}: it is ${wanted}.`;
}

function described(move: GameMove): string {
  if (move.type !== 'play') return capitalized(move.type);
  return cardName(move.card) + (move.color ? `, naming ${move.color}` : '');
}
