import { at } from '../../engine/at';
import type { SetupRules } from '../../engine/game';
import type { FieldError } from '../../engine/shapes';
import type { BattleArenaAttack, BattleArenaHeroSetup, BattleArenaSetup, BattleArenaTypes } from './types';

function attack(name: string, min: number, max: number): BattleArenaAttack {
  return { name, min, max };
}

/** By seat. The second team hits a little harder, to make up for striking second. */
const DEFAULT_TEAMS: readonly BattleArenaSetup[] = [
  {
    heroes: [
      { name: 'Iron Man', attacks: [attack('Unibeam', 10, 25), attack('Repulsor Blast', 12, 20)] },
      { name: 'Black Widow', attacks: [attack('Baton Strike', 12, 18), attack("Widow's Bite", 8, 26)] },
      { name: 'Black Panther', attacks: [attack('Claw Swipe', 11, 21), attack('Kinetic Burst', 5, 30)] },
      { name: 'Spider-Man', attacks: [attack('Web Shot', 9, 19), attack('Swing Kick', 12, 24)] },
    ],
  },
  {
    heroes: [
      { name: 'Captain America', attacks: [attack('Shield Throw', 10, 25), attack('Shield Bash', 13, 20)] },
      { name: 'Hawkeye', attacks: [attack('Quick Shot', 12, 19), attack('Explosive Arrow', 8, 27)] },
      { name: 'Scarlet Witch', attacks: [attack('Hex Bolt', 11, 22), attack('Chaos Wave', 5, 30)] },
      { name: 'Ant-Man', attacks: [attack('Tiny Punch', 9, 20), attack('Giant Stomp', 12, 25)] },
    ],
  },
];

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
