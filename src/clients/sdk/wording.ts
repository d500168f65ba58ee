// Puts what the server says into words for a player, in a browser and in a terminal alike.
import { isBot } from './state';
import type { GameEvent, Match, MoveRecord, Schemas } from './types';

type Hero = Schemas['BattleArenaHeroRef'];

export const ON_TIMEOUT: Record<Schemas['Clock']['onTimeout'], string> = {
  warn: 'a warning',
  move: 'a random move',
  forfeit: 'a forfeit',
};

export const SUSPENDED =
  'The operator has suspended you. You can look around, but not play, and your unfinished matches have ended. Ask the operator to restore you.';

export const ERASURE =
  'This cannot be undone. The name, labels and token go, and unfinished matches are forfeited or called off. Opponents keep their results, against an anonymous player.';

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? one : many}`;
}

export function listed(items: string[], type: Intl.ListFormatType = 'conjunction'): string {
  return new Intl.ListFormat('en-GB', { type }).format(items);
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** `maxTake`, `max_take` and `max-take` all read `Max take`. */
export function humanized(name: string): string {
  return capitalized(
    name
      .replace(/([\p{Ll}\d])(\p{Lu})(?=\p{Ll})/gu, (_, end, start: string) => `${end} ${start.toLowerCase()}`)
      .replace(/(\p{L})[_-]+(?=[\p{L}\d])/gu, '$1 '),
  );
}

/** A square of tic-tac-toe as it is typed: `b2`. */
export function squareName({ row, column }: Schemas['TicTacToeSquare']): string {
  return `${'abcdefgh'.charAt(column)}${row + 1}`;
}

/** `a forfeit, even before a first move`. */
export function timeoutText({ onTimeout, noShow }: Schemas['Clock']): string {
  const strict = onTimeout === 'forfeit' && noShow === 'forfeit';
  return `${ON_TIMEOUT[onTimeout] ?? 'a penalty'}${strict ? ', even before a first move' : ''}`;
}

/** Whether a seat's label says anything but who plays. The server numbers the seats of a bot that has several. */
export function isLabelled(player: string, label: string | null | undefined): label is string {
  if (!label || label === player) return false;
  return !isBot(player) || label.replace(/ \d+$/, '') !== player;
}

/** Who called a match off, and why, as the end of a sentence: `: Ada declined`. `nameOf` names a seat. */
export function whyCalledOff({ abort, tournamentId }: Match, nameOf: (seat: number) => string): string {
  if (!abort) return '';
  const who = listed([...new Set(abort.seats.map(nameOf))]);
  const why: Record<typeof abort.reason, string> = {
    cancelled: ` by ${tournamentId ? 'its tournament' : who || 'its creator'}`,
    declined: `: ${who} declined`,
    expired: ': it lapsed before every seat was taken',
    'no-show': `: ${who} never moved`,
    'all-late': ': everyone ran out of time',
    operator: ' by the operator',
    removed: `: the ${abort.by} took ${who} out of the tournament`,
    withdrawn: `: ${who} withdrew`,
    'game-fault': ': the rules of the game kept failing',
    unknown: '',
  };
  return why[abort.reason] ?? '';
}

/** Why an entrant is out of a tournament: as a word beside their name, and as a sentence for them. */
export const WITHDRAWALS: Record<Schemas['WithdrawnReason'], { word: string; toThem: string }> = {
  left: { word: 'withdrawn', toThem: 'You are withdrawn from this tournament.' },
  unknown: { word: 'withdrawn', toThem: 'You are withdrawn from this tournament.' },
  removed: { word: 'removed', toThem: 'You were removed from this tournament.' },
  absent: { word: 'absent', toThem: 'You are out of this tournament, as you made no move in your matches.' },
  suspended: { word: 'suspended', toThem: 'You are out of this tournament, as you were suspended.' },
  erased: { word: 'erased', toThem: 'You are out of this tournament.' },
};

/** A route, a header, a query, JSON or a setting: the mark of a sentence that is meant for a programmer. */
const TECHNICAL = /\/v1\/|\/docs\b|\?\w+=|\{"|"\w+": |Authorization|Idempotency-Key|\bGAMES\b/;
/** The parts of a request that only say where a field lies. */
const CONTAINERS = ['options', 'seats', 'setup', 'body'];
const ITEMS = new Map([
  ['heroes', 'hero'],
  ['attacks', 'attack'],
]);

/** A refusal without its field paths, routes and JSON. `labelOf` gives a field the name that a form has for it. */
export function refusalText(
  { detail, title, errors }: Schemas['Problem'],
  labelOf: (field: string) => string | undefined = () => undefined,
): string {
  const said = errors?.length
    ? errors.map(({ field, message }) => `${fieldText(field, labelOf)} ${message}.`).join(' ')
    : detail;
  const plain = (said.match(/\S.*?(?:[.;](?= )|$)/gs) ?? []).filter((sentence) => !TECHNICAL.test(sentence));
  return plain.join(' ').replace(/;$/, '.') || `${title}.`;
}

/** `seats[0].setup.heroes[1].attacks[0].max` reads `Hero 2, attack 1: the max`. */
function fieldText(field: string, labelOf: (field: string) => string | undefined): string {
  const parts = [...field.matchAll(/([^.[\]]+)(?:\[(\d+)\])?/g)];
  const named = parts.filter(
    ([, name = ''], place) => place === parts.length - 1 || !CONTAINERS.includes(name),
  );
  const words = named.map(([, name = '', index]) => {
    const word = (labelOf(name) ?? humanized(name)).toLowerCase();
    if (index === undefined) return `the ${word}`;
    const number = Number(index) + 1;
    return ITEMS.has(name) ? `${ITEMS.get(name)} ${number}` : `item ${number} of ${word}`;
  });
  const last = words.pop() ?? 'that';
  const text = words.length > 0 ? `${words.join(', ')}: ${last}` : last;
  return capitalized(text);
}

/**
 * A rating as a whole number. The server has rounded it to two decimals already, so one that ends in .50 may have
 * lain on either side of the half, and keeps it.
 */
export function shownRating(rating: number): number {
  return Math.abs(rating % 1) === 0.5 ? rating : Math.round(rating);
}

/** Says whose hero it is if the other team has one of the same name. */
export function heroName(match: Match, { seat, name }: Hero): string {
  if (match.game !== 'battle-arena') return name;
  const same = (other: { name: string }): boolean =>
    other.name.trim().toLowerCase() === name.trim().toLowerCase();
  const shared = match.seats.some((other) => other.seat !== seat && other.setup?.heroes.some(same));
  return shared ? `${match.seats[seat]?.label}'s ${name}` : name;
}

/** An event's text. Every event has one, so a type that no client has heard of reads as well as any. */
export function describeEvent(match: Match, move: MoveRecord, event: GameEvent, text = event.text): string {
  let done = '';
  let rest = text;
  for (const hero of match.game === 'battle-arena' && match.rulesVersion === 1 ? heroesIn(event) : []) {
    const start = rest.indexOf(hero.name);
    if (start < 0) continue;
    done += rest.slice(0, start) + heroName(match, hero);
    rest = rest.slice(start + hero.name.length);
  }
  // The text of a forfeit already says that time ran out.
  const late = move.by === 'clock' && event === move.events[0] && event.type !== 'seat-resigned';
  return `${done}${rest}${late ? ' (out of time)' : ''}`;
}

/** In the order in which the text names them. */
function heroesIn(event: GameEvent): Hero[] {
  if (event.type === 'attack') return [event.attacker, event.target];
  if (event.type === 'duel-ended') return [event.winner, event.loser];
  return event.type === 'hero-died' ? [event.hero] : [];
}
