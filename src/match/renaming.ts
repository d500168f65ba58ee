import { at } from '../engine/at';
import { folded } from '../engine/labels';
import { endingIn } from '../engine/places';
import { faultText } from '../engine/prose';
import { faultOf } from '../engine/referee';
import { EVERY_LABEL, type PlayerRecord } from '../player/record';
import type { Draft } from './draft';
import { labelsOf, type SeatRecord, type SeatWishes, type StepRecord } from './record';
import { RenamedTexts, settledLabels } from './renamed-texts';
import { resultText } from './result';

/** A player as they are now, and the names that their matches may still hold. */
export interface Renamed extends PlayerRecord {
  formerNames: readonly string[];
}

/** Whether the match's moves may hold a label that the new name changes, or a fault's detail that must go. */
export function changesMoves({ match }: Draft, player: Renamed): boolean {
  if (match.seats.some((seat) => seat.fault && losesDetail(seat, player))) return true;
  return renamedSeats(match.seats, match.creatorId, player).some(
    ({ settled }, seat) => settled?.label !== match.seats[seat]?.settled?.label,
  );
}

/** Gives a match the player's new name, and may pause. `stored` are all its moves, if it `changesMoves`. */
export function* renameIn(
  draft: Draft,
  player: Renamed,
  stored: readonly StepRecord[] | null,
): Generator<void, void> {
  const { match: before } = draft;
  const labelsBefore = settledLabels(before);
  const seats = renamedSeats(before.seats, before.creatorId, player);
  const labels = labelsOf(seats).map((label, seat) => seats[seat]?.settled?.label ?? label);
  const settled = labels.map((label) => label ?? '');
  draft.edit({ seats });
  draft.renamedSteps = [];

  const { position, result } = before;
  let inViews = false;
  if (position && stored) {
    const texts = new RenamedTexts(before, draft.match, draft.rules);
    for (const step of stored) {
      yield;
      const renamed = withFaultRenamed(
        { ...step, events: texts.eventsOf(step) },
        at(seats, step.seat),
        player,
      );
      if (JSON.stringify(renamed.events) !== JSON.stringify(step.events)) draft.renamedSteps.push(renamed);
    }
    const state = texts.finalState();
    inViews = JSON.stringify(state) !== JSON.stringify(position.state);
    if (inViews) draft.edit({ position: { ...position, state } });
  }
  if (result) {
    const renamed = result.seats.map((seat) => ({
      ...seat,
      player: seat.playerId === player.id ? player.name : seat.player,
      label: at(settled, seat.seat),
    }));
    draft.edit({ result: { ...result, seats: renamed, text: resultText(draft.match, endingIn(result)) } });
  }
  draft.rename = {
    playerId: player.id,
    name: player.name,
    losesLabels: losesLabels(player),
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

function losesLabels({ status, formerNames }: Renamed): boolean {
  return status === 'erased' || formerNames.includes(EVERY_LABEL);
}

function losesDetail(seat: SeatRecord, player: Renamed): boolean {
  return seat.player?.id === player.id && losesLabels(player);
}

/** A fault's detail is its player's own text, and may name them. It goes when their labels do, and stays in a rename. */
function withFaultRenamed(step: StepRecord, seat: SeatRecord, player: Renamed): StepRecord {
  const stored = faultOf(step.move);
  if (!stored) return step;
  const fault = losesDetail(seat, player) ? { kind: stored.kind } : stored;
  const text = faultText(seat.settled?.label ?? '', fault);
  const move = { ...step.move, fault };
  return { ...step, move, events: step.events.map((event) => ({ ...event, text })) };
}

function renamedSeats(seats: readonly SeatRecord[], creatorId: string, player: Renamed): SeatRecord[] {
  const { id, name } = player;
  const former = new Set(player.formerNames.map(folded));
  const afterwards = (label: string, theirs: boolean, chooserId: string | undefined): string | undefined => {
    if (losesLabels(player)) return theirs || chooserId === id ? undefined : label;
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
