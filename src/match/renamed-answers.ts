import type { Match, MoveRecord, Seat } from '../contract/types';
import { folded } from '../engine/labels';
import { seenBy } from '../engine/secrecy';
import { hasEnded, type StepRecord } from './record';
import { withLabelsSwapped } from './renamed-texts';

/** How a match reads once one of its players has another name. Plain data, for all that was stored with the old one. */
export interface Rename {
  playerId: string;
  name: string;
  /** The player was erased, or their labels were cleared. */
  losesLabels: boolean;
  /** The match's, from this change on. */
  version: number;
  /** Empty if the match never started. */
  labelsBefore: string[];
  /** As they are now. `lostPreset` is the creator's label for the seat, if that has just been taken away. */
  seats: (Pick<Seat, 'playerId' | 'label'> & { lostPreset: string | null })[];
  resultText: string | null;
  /** The game keeps labels in its state, so its views may show them. */
  inViews: boolean;
}

/** What a receipt may hold. Moves that were too many to keep are a range, which is read when it is sent. */
type KeptAnswer = Match | { match: Match; moves?: MoveRecord[] | { version: number } };

/** An earlier answer, as it would have been under the new name. `steps` are the changed moves, by number. */
export function renamedAnswer(
  answer: KeptAnswer,
  rename: Rename,
  steps: ReadonlyMap<number, StepRecord>,
): KeptAnswer {
  if (!('match' in answer)) return renamedMatch(answer, rename);
  const { moves } = answer;
  const match = renamedMatch(answer.match, rename);
  if (!Array.isArray(moves))
    return { ...answer, match, moves: moves && { ...moves, version: rename.version } };
  const vantage = { viewer: match.you, turn: match.turn, ended: hasEnded(match) };
  const renamed = (move: MoveRecord): MoveRecord => {
    const step = steps.get(move.number);
    return step ? { ...move, events: seenBy(step, vantage).events } : move;
  };
  return { ...answer, match, moves: moves.map(renamed) };
}

function renamedMatch(match: Match, rename: Rename): Match {
  const { playerId, name, losesLabels, labelsBefore, seats, resultText, inViews } = rename;
  function renamed<S extends Pick<Seat, 'seat' | 'playerId' | 'player' | 'label'>>(shown: S): S {
    const now = seats[shown.seat];
    const theirs = shown.playerId === playerId;
    const player = theirs ? name : shown.player;
    if (now?.playerId === shown.playerId) return { ...shown, player, label: now.label };
    // An answer from before the start may show somebody who has left the seat since, or nobody.
    const named = theirs && (losesLabels || folded(shown.label ?? '').startsWith(folded(shown.player ?? '')));
    return { ...shown, player, label: named || shown.label === now?.lostPreset ? player : shown.label };
  }
  const { result, view } = match;
  const labels = seats.map(({ label }) => label ?? '');
  return {
    ...match,
    seats: match.seats.map(renamed),
    result: result && { ...result, seats: result.seats.map(renamed), text: resultText ?? result.text },
    view: inViews ? withLabelsSwapped(view, labelsBefore, labels) : view,
    // A game may have put a label into its picture in any form, so a repeat draws it again.
    picture: null,
  };
}
