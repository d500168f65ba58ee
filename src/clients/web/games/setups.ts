import type { GameInfo } from '../../sdk/types';
import { Stored } from '../storage';

/** The two seats of a draft, with one's setup replaced. */
export function withSetup<Setup>(
  seats: { setup?: Setup | null }[] | null | undefined,
  changed: number,
  setup: Setup | undefined,
): { setup?: Setup }[] {
  return [0, 1].map((seat) => ({ setup: seat === changed ? setup : (seats?.[seat]?.setup ?? undefined) }));
}

/**
 * Editing a setup that is switched on and off. The browser keeps the last edit, so that switching on brings it back,
 * in this match or a later one. `place` is 0 for the user's own.
 */
export function storedSetup<Setup>(
  { id, rulesVersion }: GameInfo,
  place: number,
  defaultValue: Setup,
  onChange: (setup: Setup | undefined) => void,
): { edit(setup: Setup): void; toggle(on: boolean): void } {
  const stored = new Stored<Setup>(`setup.${id}@${rulesVersion}.${place}`);
  return {
    edit(setup) {
      stored.write(setup);
      onChange(setup);
    },
    toggle: (on) => onChange(on ? (stored.read() ?? defaultValue) : undefined),
  };
}
