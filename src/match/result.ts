import { at } from '../engine/at';
import type { Game, PlacedEnding } from '../engine/game';
import { outcomeOf } from '../engine/places';
import { endingText, faultText } from '../engine/prose';
import { scoresOf } from '../engine/referee';
import { contextOf, type MatchRecord, type UnratedResult } from './record';

/** Says which programs failed, and then who won. */
export function resultText({ seats, position }: MatchRecord, ending: PlacedEnding): string {
  const labels = seats.map(({ settled }) => settled?.label ?? '');
  const faults = seats.flatMap(({ fault }, seat) =>
    fault ? `${faultText(at(labels, seat), { kind: fault })}.` : [],
  );
  // Where only faults took seats out, nobody chose to resign, and the reason has just been given.
  const explained = faults.length > 0 && faults.length === position?.resigned.length;
  return [...faults, endingText(explained ? { ...ending, reason: 'played-out' } : ending, labels)].join(' ');
}

/** The result of a match that has just finished. The writer adds the ratings. */
export function resultOf(match: MatchRecord, game: Game, now: number): UnratedResult {
  const { position, startedAt } = match;
  if (!position?.ending || startedAt === null) throw new Error('The match has not finished.');
  const { ending } = position;
  const context = contextOf(match, game);
  const { labels } = context.terms;
  const scores = scoresOf(context, position);
  return {
    matchId: match.id,
    game: match.game,
    options: match.options,
    tag: match.tag,
    tournamentId: match.tournamentId,
    rated: match.rated,
    reason: ending.reason,
    winner: ending.winner,
    seats: match.seats.map(({ player }, seat) => {
      if (!player) throw new Error('A finished match has an empty seat.');
      const who = { seat, playerId: player.id, player: player.name, label: at(labels, seat) };
      return {
        ...who,
        outcome: outcomeOf(seat, ending),
        place: at(ending.places, seat),
        score: at(scores, seat),
      };
    }),
    unratedSeats: match.seats.flatMap(({ unrated }, seat) => (unrated ? [seat] : [])),
    roundCount: position.round,
    moveCount: position.moveCount,
    text: resultText(match, ending),
    startedAt: new Date(startedAt).toISOString(),
    finishedAt: new Date(now).toISOString(),
  };
}
