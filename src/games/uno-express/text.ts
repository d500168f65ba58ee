import { at } from '../../engine/at';
import type { GameText, Scene } from '../../engine/game';
import { counted, padded, widthOf } from '../../engine/prose';
import { cardName, isWild, matching } from './cards';
import type { UnoExpressTypes, UnoExpressView } from './types';

function position({ view, labels, viewer, over }: Scene<UnoExpressTypes>): string {
  const width = Math.max(...labels.map(widthOf));
  const lines = [
    `Top card: ${cardName(view.top)}. Colour: ${view.color}. Draw pile: ${counted(view.drawPile, 'card')}.`,
    ...labels.map((label, seat) => `  ${padded(label, width)}  ${holding(view, seat)}`),
  ];
  if (view.hand?.length && !over) {
    lines.push(`Your hand: ${view.hand.join(' ')}`);
    if (viewer === view.current) lines.push(prompt(view));
  }
  return lines.join('\n');
}

function holding({ withdrawn, handSizes, hands }: UnoExpressView, seat: number): string {
  if (withdrawn.includes(seat)) return 'has left';
  const size = counted(at(handSizes, seat), 'card');
  const shown = hands?.[seat]?.join(' ');
  return shown ? `${size}: ${shown}` : size;
}

function prompt({ hand, top, color, drew }: UnoExpressView): string {
  const playable = matching(hand ?? [], top, color);
  if (playable.length === 0) return `Nothing to play. Type ${drew ? 'E to pass' : 'N to draw a card'}.`;

  const sentences = [`Type a card to play it: ${playable.join(' ')}.`];
  const wild = playable.find(isWild);
  if (wild) sentences.push(`A wild takes a colour (R, Y, G or B), as in ${wild} B.`);
  if (drew) sentences.push('Or type E to pass.');
  return sentences.join(' ');
}

export const text: GameText<UnoExpressTypes> = { position };
