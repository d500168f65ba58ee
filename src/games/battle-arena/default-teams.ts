import type { BattleArenaAttack, BattleArenaSetup } from './types';

function attack(name: string, min: number, max: number): BattleArenaAttack {
  return { name, min, max };
}

/** By seat. The second team hits a little harder, to make up for striking second. */
export const DEFAULT_TEAMS: readonly BattleArenaSetup[] = [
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
