// Puts what the server says into words for a player, in a browser and in a terminal alike.
import { departureOf, isBot, isDisqualified, isKnockedOut, isOver, latestPairingOf } from './state';
import type { GameEvent, Match, MoveRecord, Pairing, Schemas, Tournament, TournamentSummary } from './types';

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

/** A match that is not rated need not be for practice: it may have one bot in two seats, or a chosen seed. */
export function ratedText(rated: boolean): string {
  return rated ? 'Rated' : 'Not rated';
}

// How a match ended. The text of a result comes from the server.

/** Who called a match off, and why, as the end of a sentence: `: Ada declined`. `nameOf` names a seat. */
export function whyCalledOff(
  { abort, seats, tournamentId }: Match,
  nameOf: (seat: number) => string,
): string {
  if (!abort) return '';
  const who = listed([...new Set(abort.seats.map(nameOf))]);
  // The API calls it declining also when an invited player sits down and then leaves.
  const hadAccepted = abort.seats.some((seat) => seats[seat]?.status === 'seated');
  const why: Record<typeof abort.reason, string> = {
    cancelled: ` by ${tournamentId ? 'its tournament' : who || 'its creator'}`,
    declined: `: ${who} ${hadAccepted ? 'stopped waiting' : 'declined'}`,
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

/** How a seat left a match, to follow its name: `ran out of time`. */
export function departureText({ by }: MoveRecord): string {
  return by === 'clock' ? 'ran out of time' : by === 'operator' ? 'was taken out' : 'has left';
}

/** Tells the viewer why they are out of a match that others played on. With two seats, the result says it. */
export function ownDepartureText(
  { you, seats, status }: Match,
  moves: readonly MoveRecord[],
): string | undefined {
  const by = departureOf(moves, you)?.by;
  if (!by || seats.length < 3) return undefined;
  const why =
    by === 'clock' ? 'You ran out of time' : by === 'operator' ? 'The operator took you out' : 'You resigned';
  return `${why}, so you are out of this match.${status === 'active' ? ' The others play on.' : ''}`;
}

// How a pairing ended.

/** Gives a player the name that the client shows. */
type NameOf = (player: string) => string;

/** Why an entrant is out of a tournament: as a word beside their name, after their name, and as a sentence for them. */
export const WITHDRAWALS: Record<Schemas['WithdrawnReason'], { word: string; deed: string; toThem: string }> =
  {
    left: { word: 'withdrawn', deed: 'withdrew', toThem: 'You have withdrawn from this tournament.' },
    unknown: { word: 'withdrawn', deed: 'is out', toThem: 'You are withdrawn from this tournament.' },
    removed: { word: 'removed', deed: 'was removed', toThem: 'You were removed from this tournament.' },
    absent: {
      word: 'absent',
      deed: 'was absent',
      toThem: 'You are out of this tournament, as your time ran out in your matches before you made a move.',
    },
    suspended: {
      word: 'suspended',
      deed: 'was suspended',
      toThem: 'You are out of this tournament, as you were suspended.',
    },
    erased: { word: 'erased', deed: 'was erased', toThem: 'You are out of this tournament.' },
  };

export function withdrawnReasonOf(
  { entrants }: Tournament,
  player: string,
): Schemas['WithdrawnReason'] | null {
  return entrants.find((entrant) => entrant.player === player)?.withdrawnReason ?? null;
}

/** By twelfths. Tables of three and four share their points in quarters and sixths. */
const FRACTIONS: Record<number, string> = { 2: '⅙', 3: '¼', 4: '⅓', 6: '½', 8: '⅔', 9: '¾', 10: '⅚' };

/** `2½`, or `2.13` where there is no such sign. */
export function pointsText(points: number): string {
  const fraction = FRACTIONS[Number(((points % 1) * 12).toFixed(2))];
  return fraction ? `${Math.floor(points) || ''}${fraction}` : String(Number(points.toFixed(2)));
}

export function roundName({ format, rounds }: TournamentSummary, round: number): string {
  const named = format === 'knockout' && ['Final', 'Semi-finals', 'Quarter-finals'][rounds - round];
  return named || `Round ${round}`;
}

/** `Match 2` or `Tie-break 1`, for one of a pairing's `matchIds`. */
export function matchName(
  { matchesPerPairing }: TournamentSummary,
  { matchIds, matchCount }: Pairing,
  id: string,
): string {
  // A long pairing lists only its latest matches.
  const number = matchCount - matchIds.length + matchIds.indexOf(id) + 1;
  return number > matchesPerPairing ? `Tie-break ${number - matchesPerPairing}` : `Match ${number}`;
}

function hasTieBreaks({ matchesPerPairing }: TournamentSummary, { matchCount }: Pairing): boolean {
  return matchCount > matchesPerPairing;
}

/** Whether a pairing ended before all its matches were made. A sequential test is meant to stop early. */
function endedEarly(tournament: TournamentSummary, { players, decidedBy, matchCount }: Pairing): boolean {
  if (players.length === 1 || !(decidedBy || isOver(tournament))) return false;
  return (
    (decidedBy !== 'points' && decidedBy !== 'lot') ||
    (matchCount < tournament.matchesPerPairing && !tournament.contest?.sprt)
  );
}

/** Whether its score stands for matches that were not all played: after a walkover, a no-show or a cancellation. */
export function isPartlyPlayed(tournament: TournamentSummary, pairing: Pairing): boolean {
  return endedEarly(tournament, pairing) || pairing.missed.some((count) => count > 0);
}

/** Where a pairing stands, in a word or two. Nothing if it was simply played to its end. */
export function pairingState(tournament: TournamentSummary, pairing: Pairing): string | undefined {
  const { decidedBy, matchCount } = pairing;
  if (decidedBy === 'points') return hasTieBreaks(tournament, pairing) ? 'After tie-breaks' : undefined;
  if (decidedBy) return { walkover: 'Walkover', bye: 'Bye', lot: 'By lot' }[decidedBy];
  if (isOver(tournament)) return 'Called off';
  if (tournament.paused) return 'Paused';
  if (hasTieBreaks(tournament, pairing)) return 'In tie-breaks';
  return matchCount > 0 ? 'In play' : 'Waiting';
}

/** One player's line in a pairing. `won` earns a tick, and `note` says what the points alone would hide. */
export function sideOf(
  tournament: Tournament,
  pairing: Pairing,
  player: string,
): { won: boolean; note?: string } {
  const { players, winner, decidedBy, missed } = pairing;
  const reason = withdrawnReasonOf(tournament, player);
  const count = missed[players.indexOf(player)] ?? 0;
  // Whoever left later on has still played this pairing.
  const wentOutHere =
    decidedBy === 'walkover' ? player !== winner : decidedBy === 'points' && endedEarly(tournament, pairing);
  if (reason && isDisqualified(reason)) return { won: false, note: WITHDRAWALS[reason].word };
  if (reason && wentOutHere) return { won: player === winner, note: WITHDRAWALS[reason].word };
  if (decidedBy === 'bye') return { won: false, note: 'bye' };
  const won = player === winner;
  if (won && decidedBy === 'lot') return { won, note: 'by lot' };
  if (won && decidedBy === 'walkover') return { won, note: 'walkover' };
  return { won, note: count > 0 ? `missed ${count}` : undefined };
}

/** How a pairing ended, or why it goes on longer than was planned. Otherwise nothing. */
export function pairingText(tournament: Tournament, pairing: Pairing, nameOf: NameOf): string | undefined {
  const { players, points, missed, winner, decidedBy } = pairing;
  const what = players.length > 2 ? 'table' : 'pairing';
  const score = points
    .toSorted((one, other) => other - one)
    .map(pointsText)
    .join('–');
  const tieBreaks = hasTieBreaks(tournament, pairing);
  if (!decidedBy) {
    if (isOver(tournament)) return `The ${what} was called off.`;
    const planned = counted(tournament.matchesPerPairing, 'match', 'matches');
    return tieBreaks ? `The pairing was level after ${planned}, so it goes to tie-break matches.` : undefined;
  }
  const wins = winner && `${nameOf(winner)} wins the ${what}`;
  if (decidedBy === 'bye') return `${listed(players.map((player) => nameOf(player)))} has a bye.`;
  if (decidedBy === 'lot') return `The pairing ended level at ${score}, so a lot was drawn. ${wins} by lot.`;
  if (decidedBy === 'walkover') {
    const gone = players.flatMap((player) => {
      const reason = player !== winner && withdrawnReasonOf(tournament, player);
      return reason ? `${nameOf(player)} ${WITHDRAWALS[reason].deed}` : [];
    });
    return `${wins ? `${wins} by walkover` : `Nobody wins the ${what}`}${gone.length > 0 ? `, as ${listed(gone)}` : ''}.`;
  }
  const level =
    players.length > 2
      ? `Nobody wins the table alone: it ended ${score}.`
      : `The pairing ended level at ${score}.`;
  const outcome = wins ? `${wins} ${score}${tieBreaks ? ' after tie-breaks' : ''}.` : level;
  const absences = players.flatMap((player, side) => {
    const count = missed[side];
    return count ? `${nameOf(player)} made no move in ${counted(count, 'match', 'matches')}.` : [];
  });
  return [
    outcome,
    ...absences,
    ...(endedEarly(tournament, pairing) ? ['Not all of its matches were played.'] : []),
  ].join(' ');
}

// How a tournament, and an entrant's run in it, ended.

const MOST_WINNERS_NAMED = 4;

export const PAUSED = 'The tournament is paused. No match starts, and the clocks stand still.';

/** For a finished tournament. It has no full stop, as it may be a heading. */
export function championText({ winners }: Tournament, nameOf: NameOf): string {
  const names = winners.map((winner) => nameOf(winner));
  if (names.length < 2) return `${names[0] ?? 'Nobody'} wins the tournament`;
  return `${names.length > MOST_WINNERS_NAMED ? `${names.length} entrants` : listed(names)} share first place`;
}

interface Run {
  tournament: Tournament;
  /** Those of the current round and, in a knockout, of the earlier ones. */
  pairings: readonly Pairing[];
  /** Needed only once the tournament has finished. */
  standings: readonly Schemas['TournamentStanding'][];
}

/** Tells a player how their run ended. Nothing while it goes on, or if they never entered. */
export function runEndText(
  { tournament, pairings, standings }: Run,
  player: string,
  nameOf: NameOf,
): string | undefined {
  const { status, entrants, winners, barred } = tournament;
  if (barred.includes(player))
    return `${WITHDRAWALS.removed.toThem}${status === 'open' ? ' You can join again if the organiser readmits you.' : ''}`;
  if (!entrants.some((entrant) => entrant.player === player)) return undefined;
  if (winners.includes(player))
    return winners.length > 1 ? 'You share first place in the tournament!' : 'You have won the tournament!';
  const reason = withdrawnReasonOf(tournament, player);
  if (reason) return WITHDRAWALS[reason].toThem;
  if (isKnockedOut(tournament, pairings, player)) {
    const last = latestPairingOf(pairings, player);
    return `${(last && pairingText(tournament, last, nameOf)) ?? ''} You are out of the tournament.`.trim();
  }
  if (status === 'cancelled') return 'The tournament was cancelled.';
  if (status !== 'finished') return undefined;
  const rank = standings.find((row) => row.player === player)?.rank;
  const shared = standings.filter((row) => row.rank === rank).length > 1;
  const place = rank ? ` You ${shared ? 'share' : 'take'} place ${rank} of ${entrants.length}.` : '';
  return `${championText(tournament, nameOf)}.${place}`;
}

// Refusals, ratings and events.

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
