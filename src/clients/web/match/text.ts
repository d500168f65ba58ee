// A match's terms and events, in words.
import { choiceOf, inWords, optionsOf } from '../../sdk/options';
import type { GameEvent, Match, MatchSummary, MoveRecord } from '../../sdk/types';
import { counted, describeEvent, humanized, ratedText, timeoutText } from '../../sdk/wording';
import { gameInfo } from '../api/catalog';
import { hasScreen } from '../games/screen';
import { duration, withBotNames } from '../words';
import { labelOf, mySeats } from './seats';

/** `Rated · Level: Basic · 30 s a turn, then a forfeit`. */
export function termsOf({
  game,
  rated,
  options,
  clock,
  tag,
}: Pick<MatchSummary, 'game' | 'rated' | 'options' | 'clock' | 'tag'>): string {
  const limit = clock && `${duration(clock.seconds)} a turn, then ${timeoutText(clock)}`;
  const info = gameInfo(game);
  const described = info ? optionsOf(info) : [];
  const choices = Object.entries(options).map(([name, value]: [string, unknown]) => {
    const option = described.find((one) => one.name === name);
    const choice = option?.kind === 'choice' ? choiceOf(option.choices, value) : undefined;
    const words = choice?.label ?? (typeof value === 'string' && value ? value : inWords(value));
    return `${option?.label ?? humanized(name)}: ${words}`;
  });
  return [ratedText(rated), ...choices, limit, tag && `Tag: ${tag}`].filter(Boolean).join(' · ');
}

/** As in `R3 (red 3)`. Nobody types a card here, so its name is enough. */
const CARD_NOTATION = /\b[RYGBA][\dSOWT] \(([\w ]+)\)/g;

export function eventText(match: Match, move: MoveRecord, event: GameEvent): string {
  const uno = match.game === 'uno-express' && hasScreen(match.game, match.rulesVersion);
  // The server names a drawn card to its seat, but at one keyboard everyone reads the same screen.
  const hidden =
    uno && event.type === 'cards-drawn' && match.status === 'active' && mySeats(match).length > 1;
  const text = hidden ? `${labelOf(match, event.seat)} draws ${counted(event.count, 'card')}` : event.text;
  const sentence = describeEvent(match, move, event, text);
  return withBotNames(uno ? sentence.replace(CARD_NOTATION, '$1') : sentence, match.seats);
}

export function eventTexts(match: Match, moves: MoveRecord[]): string[] {
  return moves.flatMap((move) => move.events.map((event) => eventText(match, move, event)));
}
