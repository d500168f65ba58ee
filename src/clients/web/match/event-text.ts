import type { GameEvent, Match, MoveRecord } from '../../sdk/types';
import { counted, toldEvent } from '../../sdk/wording';
import { hasScreen } from '../games/screens';
import { friendly } from '../words';
import { labelOf, mySeats } from './seats';

/** As in `R3 (red 3)`. Nobody types a card here, so its name is enough. */
const CARD_NOTATION = /\b[RYGBA][\dSOWT] \(([\w ]+)\)/g;

export function eventText(match: Match, move: MoveRecord, event: GameEvent): string {
  const uno = match.game === 'uno-express' && hasScreen(match.game, match.rulesVersion);
  // The server names a drawn card to its seat, but at one keyboard everyone reads the same screen.
  const hidden =
    uno && event.type === 'cards-drawn' && match.status === 'active' && mySeats(match).length > 1;
  const text = hidden ? `${labelOf(match, event.seat)} draws ${counted(event.count, 'card')}` : event.text;
  const told = toldEvent(match, move, event, text);
  return friendly(uno ? told.replace(CARD_NOTATION, '$1') : told, match.seats);
}

export function eventTexts(match: Match, moves: MoveRecord[]): string[] {
  return moves.flatMap((move) => move.events.map((event) => eventText(match, move, event)));
}
