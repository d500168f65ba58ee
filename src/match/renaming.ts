import { at } from '../engine/at';
import { folded } from '../engine/labels';
import { endingIn } from '../engine/places';
import { endingText } from '../engine/prose';
import { EVERY_LABEL, type PlayerRecord } from '../player/record';
import type { Draft } from './draft';
import { labelsOf, type SeatRecord, type SeatWishes, type StepRecord } from './record';
import { RenamedTexts, settledLabels } from './renamed-texts';

/** A player as they are now, and the names that their matches may still hold. */
export interface Renamed extends PlayerRecord {
  formerNames: readonly string[];
}

/** Whether the player's new name changes a label, which the texts of the match's moves may hold. */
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
      const events = texts.eventsOf(step);
      if (JSON.stringify(events) !== JSON.stringify(step.events))
        draft.renamedSteps.push({ ...step, events });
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
    draft.edit({ result: { ...result, seats: renamed, text: endingText(endingIn(result), settled) } });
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
