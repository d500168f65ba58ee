import type { Scene } from '../engine/game';
import { endingIn } from '../engine/places';
import type { Match } from './types';

/** A game's texts and its picture are made from an answer, so they can show no more. `null` if it has no view. */
export function sceneOf({ status, options, seats, you, view, result }: Match): Scene | null {
  const labels = seats.map(({ label }) => label ?? '');
  const ending = result && endingIn(result);
  return view && { options, labels, viewer: you, view, ending, over: status !== 'active' };
}
