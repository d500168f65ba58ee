import { sceneOf } from '../../contract/scene';
import type {
  Abort,
  AbortReason,
  Hint,
  Match,
  MovePage,
  MoveRecord,
  Replay,
  RoundPage,
  Seat,
  Update,
} from '../../contract/types';
import { at } from '../../engine/at';
import type { Game, Scene } from '../../engine/game';
import { listed, notationOf } from '../../engine/prose';
import type { Caller } from '../../services/caller';
import type { Services } from '../../services/services';
import { figure, morePages, paragraphs, table, withPlayer } from './layout';

// Text is made from the JSON answer alone, so it can show nothing that its viewer may not see.

export async function matchText(match: Match, { registry, log }: Services, caller: Caller): Promise<string> {
  const game = registry.find(match);
  if (!game) {
    const absent = 'This server does not have its rules just now. An unfinished match waits for them.';
    return paragraphs(
      `${match.game}, match ${match.id}`,
      absent,
      match.result?.text,
      match.abort && abortText(match, match.abort),
    );
  }
  const scene = sceneOf(match);
  const heading = `${game.name}, match ${match.id}`;
  if (!scene) return paragraphs(heading, match.seats.map(seatText).join('\n'), statusText(match));
  const render = (moves: MoveRecord[]): string => (moves.length === 0 ? '' : logText(game, moves, scene));
  const story = game.text.opening
    ? await log.story(caller, match.id, match.moveCount, (moves) => logText(game, moves, scene))
    : match.you !== null && (await log.recap(caller, match, render));
  return paragraphs(
    heading,
    playersText(match),
    game.text.opening?.(scene),
    story,
    game.text.position(scene),
    statusText(match),
    match.rematchId &&
      `The latest rematch offered is match ${match.rematchId}. To play again: POST /v1/matches/${match.id}/rematch?again=true`,
  );
}

export function updateText({ match, moves }: Update, { registry }: Services): string {
  const game = registry.rulesOf(match);
  const scene = sceneOf(match);
  const opening = scene && moves[0]?.number === 1 && game.text.opening?.(scene);
  return paragraphs(
    playersText(match),
    opening,
    scene && logText(game, moves, scene),
    scene && game.text.position(scene),
    statusText({ ...match, you: nextToMove(match) }),
  );
}

/** The seat that the caller's next move will be made for. With several seats, it may not be the one that just moved. */
function nextToMove({ you, awaiting, seats }: Match): number | null {
  if (you === null || !awaiting.includes(you)) return you;
  return awaiting.find((seat) => seats[seat]?.playerId === seats[you]?.playerId) ?? you;
}

export function movesText(page: MovePage, match: Match, { registry }: Services): string {
  if (page.items.length === 0) return 'No moves.';
  const game = registry.find(match);
  const list = table(page.items, [
    figure('Move', ({ number }) => number),
    figure('Round', ({ round }) => round),
    {
      heading: 'Seat',
      cell: ({ seat, by }) =>
        `${nameIn(match, seat)}${by === 'clock' || by === 'operator' ? `, by the ${by}` : ''}`,
    },
    { heading: 'Played', cell: ({ move }) => (move ? notationOf(game, move) : '(hidden)') },
    { heading: 'What happened', cell: ({ events }) => events.map(({ text }) => text).join('; ') },
  ]);
  return paragraphs(list, morePages(page));
}

/** Only the move, so that a shell script can post it unchanged. */
export function hintText({ move }: Hint, match: Match, { registry }: Services): string {
  return notationOf(registry.find(match), move);
}

export function replayText({ move, view }: Replay, match: Match, { registry }: Services): string {
  const game = registry.rulesOf(match);
  const scene = sceneOf({ ...match, view, result: move === match.moveCount ? match.result : null });
  return paragraphs(
    `${game.name}, match ${match.id}, after move ${move} of ${match.moveCount}`,
    playersText(match),
    // No move is asked for in a position that is past.
    scene && (game.text.position({ ...scene, over: true }) || JSON.stringify(view)),
  );
}

export function roundsText(page: RoundPage): string {
  const rounds = page.items.map(({ number, events }) =>
    [`Round ${number}`, ...events.map(({ text }) => `  ${text}`)].join('\n'),
  );
  return paragraphs(...rounds, morePages(page)) || 'No round has begun.';
}

function logText({ text }: Game, moves: readonly MoveRecord[], scene: Scene): string {
  return (
    text.log?.(moves, scene) ?? moves.flatMap(({ events }) => events.map((event) => event.text)).join('\n')
  );
}

function seatText(seat: Seat): string {
  return `Seat ${seat.seat}: ${{ open: 'open', invited: `kept for ${seat.player}`, seated: withPlayer(seat) }[seat.status]}`;
}

function isOnePlayers({ seats }: Match): boolean {
  return seats.every(({ playerId }) => playerId === seats[0]?.playerId);
}

/** One person at one keyboard needs no reminding who is behind each label. */
function nameIn(match: Match, index: number): string {
  const seat = at(match.seats, index);
  return isOnePlayers(match) ? (seat.label ?? '') : withPlayer(seat);
}

/** The game's own texts know only labels, so this line says who is behind them, where that differs. */
function playersText(match: Match): string | null {
  const { seats } = match;
  return isOnePlayers(match) || seats.every(({ label, player }) => label === player)
    ? null
    : seats.map(withPlayer).join(' vs ');
}

function abortText(match: Match, { reason, seats, by }: Abort): string {
  const who = listed(seats.map((seat) => nameIn(match, seat)));
  const why: Record<AbortReason, string> = {
    cancelled: match.tournamentId ? 'Its tournament called it off.' : `${who || 'Its creator'} cancelled it.`,
    declined: `${who} ${seats.some((seat) => match.seats[seat]?.status === 'seated') ? 'stopped waiting' : 'declined'}.`,
    expired: 'It expired before every seat was taken.',
    'no-show': `${who} never moved.`,
    'all-late': 'Everyone ran out of time.',
    operator: 'The operator ended it.',
    removed: `The ${by} took ${who} out of the tournament.`,
    withdrawn: `${who} withdrew.`,
    'game-fault': 'The rules of the game kept failing.',
    unknown: '',
  };
  return `${why[reason]} The match was aborted.`.trim();
}

function statusText(match: Match): string {
  const { id, status, result, abort, awaiting, you, deadline, overdue } = match;
  if (result) return result.text;
  if (abort) return abortText(match, abort);
  if (status === 'waiting') return `Waiting for players, who join with POST /v1/matches/${id}/join`;
  const labels = (which: number[]): string => listed(which.map((seat) => nameIn(match, seat)));
  const turn =
    you !== null && awaiting.includes(you)
      ? `Your turn, ${labels([you])}.`
      : `Waiting for ${labels(awaiting)}.`;
  if (overdue.length > 0) return `${turn} Time is up for ${labels(overdue)}.`;
  return deadline ? `${turn} The clock runs out at ${deadline}.` : turn;
}
