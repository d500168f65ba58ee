import { at } from '../../engine/at';
import type { Emitted } from '../../engine/game';
import { counted, listed } from '../../engine/prose';
import { cardName, isWild } from './cards';
import type { UnoExpressCard, UnoExpressColor, UnoExpressDrawCause, UnoExpressEvent } from './types';

/** Words and collects the events of one move. */
export class Announcer {
  readonly events: Emitted<UnoExpressEvent>[] = [];

  constructor(private readonly labels: readonly string[]) {}

  cardPlayed(seat: number, card: UnoExpressCard, color: UnoExpressColor): void {
    const text = this.about(seat, `plays ${cardName(card)}${isWild(card) ? ` and names ${color}` : ''}`);
    this.events.push({ type: 'card-played', text, seat, card, color });
  }

  cardsDrawn(seat: number, cards: UnoExpressCard[], cause: UnoExpressDrawCause): void {
    const count = cards.length;
    const drawing = (what: string): string =>
      this.about(seat, count === 0 ? 'finds no card left to draw' : `draws ${what}`);
    const text = drawing(counted(count, 'card'));
    const secret = { seat, fields: { cards, text: drawing(listed(cards.map(cardName))) } };
    this.events.push({ type: 'cards-drawn', text, seat, cause, count, cards: null, secret });
  }

  turnPassed(seat: number): void {
    this.events.push({ type: 'turn-passed', text: this.about(seat, 'passes'), seat });
  }

  turnSkipped(seat: number): void {
    this.events.push({ type: 'turn-skipped', text: this.about(seat, 'loses a turn'), seat });
  }

  uno(seat: number): void {
    this.events.push({ type: 'uno', text: `UNO! ${this.about(seat, 'has one card left')}`, seat });
  }

  pileReshuffled(count: number): void {
    const text = `The discards are shuffled into a new draw pile of ${counted(count, 'card')}`;
    this.events.push({ type: 'pile-reshuffled', text, count });
  }

  private about(seat: number, deed: string): string {
    return `${at(this.labels, seat)} ${deed}`;
  }
}
