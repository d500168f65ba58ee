import { at } from '../../engine/at';
import type { SetupRules } from '../../engine/game';
import type { FieldError } from '../../engine/shapes';
import { DEFAULT_TEAMS } from './default-teams';
import type { BattleArenaHeroSetup, BattleArenaSetup, BattleArenaTypes } from './types';

const DEFAULT_HEALTH = 100;
/** Bounds the length of a battle. */
const TEAM_HEALTH_LIMIT = 2500;

function check({ heroes }: BattleArenaSetup): FieldError | null {
  for (const [place, { attacks }] of heroes.entries()) {
    for (const [index, { min, max }] of attacks.entries()) {
      const field = `heroes[${place}].attacks[${index}].max`;
      if (max < min) return { field, message: `must be at least min, which is ${min}` };
    }
  }
  const health = heroes.reduce((sum, hero) => sum + (hero.health ?? DEFAULT_HEALTH), 0);
  if (health <= TEAM_HEALTH_LIMIT) return null;
  return { field: 'heroes', message: `must have at most ${TEAM_HEALTH_LIMIT} health in all, not ${health}` };
}

/** The heroes that a seat fights with, with every default filled in. */
export function rosterOf(setup: BattleArenaSetup | null, seat: number): Required<BattleArenaHeroSetup>[] {
  const { heroes } = setup ?? at(DEFAULT_TEAMS, seat);
  return heroes.map(({ name, health = DEFAULT_HEALTH, attacks }) => ({ name, health, attacks }));
}

export const setups: SetupRules<BattleArenaTypes> = {
  check,
  rateable: () => false,
  complete: (given) => given.map((setup, seat) => ({ heroes: rosterOf(setup, seat) })),
};
