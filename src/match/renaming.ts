import { at } from '../engine/at';
import { folded } from '../engine/labels';
import { endingText } from '../engine/prose';
import { type Advance, begin, GameFault, playAgain } from '../engine/referee';
import type { PlayerRecord } from '../player/record';
import type { Draft } from './draft';
import { labelsOf, type MatchRecord, type SeatRecord, type SeatWishes, type StepRecord } from './record';
import { withLabelsSwapped } from './renamed-answers';

/** A player as they are now, and the names that their matches may still hold. */
export interface Renamed extends PlayerRecord {
  formerNames: readonly string[];
}

interface History {
  steps: StepRecord[];
  state: unknown;
}

/** Whether giving this match the player's new name changes the labels that its moves were told with. */
export function changesLabels({ match }: Draft, player: Renamed): boolean {
  return renamedSeats(match.seats, match.creatorId, player).some(
    ({ settled }, seat) => settled?.label !== match.seats[seat]?.settled?.label,
  );
}

/** Gives a match the player's new name, and may pause. `stored` are all its moves, if it `changesLabels`. */
export function* renameIn(
  draft: Draft,
  player: Renamed,
  stored: readonly StepRecord[] | null,
): Generator<void, void> {
  const { match: before } = draft;
  const labelsBefore = before.seats.flatMap(({ settled }) => settled?.label ?? []);
  const seats = renamedSeats(before.seats, before.creatorId, player);
  const labels = labelsOf(seats).map((label, seat) => seats[seat]?.settled?.label ?? label);
  const settled = labels.map((label) => label ?? '');
  draft.edit({ seats });
  draft.renamedSteps = [];

  const { position, result } = before;
  let inViews = false;
  if (position && stored) {
    const { steps, state } =
      (yield* replayed(draft, stored)) ?? (yield* swapped(before, stored, labelsBefore, settled));
    for (const [index, step] of steps.entries()) {
      yield;
      if (JSON.stringify(step.events) !== JSON.stringify(at(stored, index).events))
        draft.renamedSteps.push(step);
    }
    inViews = JSON.stringify(state) !== JSON.stringify(position.state);
    if (inViews) draft.edit({ position: { ...position, state } });
  }
  if (result) {
    const renamed = result.seats.map((seat) => ({
      ...seat,
      player: seat.playerId === player.id ? player.name : seat.player,
      label: at(settled, seat.seat),
    }));
    draft.edit({ result: { ...result, seats: renamed, text: endingText(result, settled) } });
  }
  draft.rename = {
    playerId: player.id,
    name: player.name,
    erased: player.status === 'erased',
    version: before.version + 1,
    labelsBefore,
    seats: seats.map(({ player: sitter, preset }, seat) => ({
      playerId: sitter?.id ?? null,
      label: labels[seat] ?? null,
      lostPreset:
        preset.label === at(before.seats, seat).preset.label
          ? null
          : (at(before.seats, seat).preset.label ?? null),
    })),
    resultText: draft.match.result?.text ?? null,
    inViews,
  };
}

function renamedSeats(seats: readonly SeatRecord[], creatorId: string, player: Renamed): SeatRecord[] {
  const { id, name } = player;
  const erased = player.status === 'erased';
  const former = new Set(player.formerNames.map(folded));
  const afterwards = (label: string, theirs: boolean, chooserId: string | undefined): string | undefined => {
    if (erased) return theirs || chooserId === id ? undefined : label;
    if (!theirs) return label;
    if (former.has(folded(label))) return undefined;
    // One player in two seats is `Ada 1` and `Ada 2`, which a rematch takes over as if they had been chosen.
    const [, stem = '', number] = /^(.*) (\d+)$/.exec(label) ?? [];
    return former.has(folded(stem)) ? `${name} ${number}` : label;
  };
  const next = seats.map((seat): SeatRecord => {
    const theirs = seat.player?.id === id;
    const revised = (wishes: SeatWishes, chooserId: string | undefined): SeatWishes =>
      wishes.label === undefined
        ? wishes
        : { ...wishes, label: afterwards(wishes.label, theirs, wishes.labelledBy ?? chooserId) };
    return {
      ...seat,
      player: theirs ? { id, name } : seat.player,
      preset: revised(seat.preset, creatorId),
      joined: seat.joined && revised(seat.joined, seat.player?.id),
    };
  });
  const labels = labelsOf(next);
  return next.map((seat, index) =>
    seat.settled ? { ...seat, settled: { ...seat.settled, label: labels[index] ?? '' } } : seat,
  );
}

/** The rules themselves tell the moves anew, so no other word is touched. `null` if they are absent, or now play otherwise. */
function* replayed(draft: Draft, stored: readonly StepRecord[]): Generator<void, History | null> {
  if (!draft.rules) return null;
  const kindsIn = ({ events }: Advance['step']): string => events.map(({ type }) => type).join();
  try {
    let position = begin(draft.context);
    const steps: StepRecord[] = [];
    for (const step of stored) {
      yield;
      const again = playAgain(draft.context, position, step);
      if (kindsIn(again.step) !== kindsIn(step)) return null;
      steps.push({ ...step, events: again.step.events });
      position = again.position;
    }
    return position.ending?.winner === draft.match.position?.ending?.winner
      ? { steps, state: position.state }
      : null;
  } catch (error) {
    if (error instanceof GameFault) return null;
    throw error;
  }
}

function* swapped(
  { status, position }: MatchRecord,
  stored: readonly StepRecord[],
  before: readonly string[],
  after: readonly string[],
): Generator<void, History> {
  const steps: StepRecord[] = [];
  for (const step of stored) {
    yield;
    steps.push({ ...step, events: withLabelsSwapped(step.events, before, after) });
  }
  if (status !== 'active') return { steps, state: withLabelsSwapped(position?.state, before, after) };
  // A wrong guess would spoil a match in play, so there only the whole list of labels is taken for one.
  const state = JSON.stringify(position?.state).replaceAll(JSON.stringify(before), () =>
    JSON.stringify(after),
  );
  return { steps, state: JSON.parse(state) };
}
