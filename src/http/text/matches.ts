import type { Match, MoveRecord, RoundPage, Seat, Update } from '../../contract/types';
import type { Game, Scene } from '../../engine/game';
import { listed } from '../../engine/prose';
import type { Caller } from '../../services/caller';
import type { Services } from '../../services/services';
import { morePages, paragraphs } from './layout';

// Text is made from the JSON answer alone, so it can show nothing that its viewer may not see.

export async function matchText(match: Match, { registry, log }: Services, caller: Caller): Promise<string> {
  const game = registry.find(match);
  if (!game) {
    const absent = 'This server does not have its rules just now. An unfinished match waits for them.';
    return paragraphs(`${match.game}, match ${match.id}`, absent, match.result?.text);
  }
  const scene = sceneOf(match);
  const heading = `${game.name}, match ${match.id}`;
  if (!scene) return paragraphs(heading, match.seats.map(seatText).join('\n'), statusText(match));
  const story =
    game.text.opening &&
    (await log.story(caller, match.id, match.moveCount, (moves) => logText(game, moves, scene)));
  return paragraphs(heading, game.text.opening?.(scene), story, game.text.position(scene), statusText(match));
}

export function updateText({ match, moves }: Update, { registry }: Services): string {
  const game = registry.rulesOf(match);
  const scene = sceneOf(match);
  const opening = scene && moves[0]?.number === 1 && game.text.opening?.(scene);
  return paragraphs(
    opening,
    scene && logText(game, moves, scene),
    scene && game.text.position(scene),
    statusText({ ...match, you: nextToMove(match) }),
  );
}

/** An update shows the seat that moved. At one keyboard, the next move may be taken as another's. */
function nextToMove({ you, awaiting, seats }: Match): number | null {
  if (you === null || !awaiting.includes(you)) return you;
  return awaiting.find((seat) => seats[seat]?.playerId === seats[you]?.playerId) ?? you;
}

export function roundsText(page: RoundPage): string {
  const rounds = page.items.map(({ number, events }) =>
    [`Round ${number}`, ...events.map(({ text }) => `  ${text}`)].join('\n'),
  );
  return paragraphs(...rounds, morePages(page)) || 'No round has begun.';
}

function sceneOf({ status, options, seats, you, view, result }: Match): Scene | null {
  const labels = seats.map(({ label }) => label ?? '');
  return view && { options, labels, viewer: you, view, ending: result, over: status !== 'active' };
}

function logText({ text }: Game, moves: readonly MoveRecord[], scene: Scene): string {
  return (
    text.log?.(moves, scene) ?? moves.flatMap(({ events }) => events.map((event) => event.text)).join('\n')
  );
}

function seatText({ seat, status, player, label }: Seat): string {
  return `Seat ${seat}: ${{ open: 'open', invited: `kept for ${player}`, seated: label }[status]}`;
}

function statusText({ id, status, result, seats, awaiting, you, deadline, overdue }: Match): string {
  if (result) return result.text;
  if (status === 'aborted') return 'The match was aborted.';
  if (status === 'waiting') return `Waiting for players, who join with POST /v1/matches/${id}/join`;
  const labels = (which: number[]): string => listed(which.map((seat) => seats[seat]?.label ?? ''));
  const turn =
    you !== null && awaiting.includes(you)
      ? `Your turn, ${labels([you])}.`
      : `Waiting for ${labels(awaiting)}.`;
  if (overdue.length > 0) return `${turn} Time is up for ${labels(overdue)}.`;
  return deadline ? `${turn} The clock runs out at ${deadline}.` : turn;
}
