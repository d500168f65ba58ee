import stringWidth from 'string-width';
import type { Schemas } from '../../sdk/types';
import { type Line, styled } from '../ansi';
import { choose } from '../questions';
import { labelOf, type Screen } from './screen';

const BAR = 20;

function heroLine({ name, health, maxHealth }: Schemas['BattleArenaHero'], nameWidth: number): Line {
  const share = health / maxHealth;
  const filled = Math.ceil(BAR * share);
  return [
    `  ${name}${' '.repeat(nameWidth - stringWidth(name))}  [`,
    styled(share > 0.5 ? 'green' : share > 0.25 ? 'yellow' : 'red', '#'.repeat(filled)),
    `${'.'.repeat(BAR - filled)}] ${health === 0 ? 'dead' : `${health}/${maxHealth}`}`,
  ];
}

export const battleArena: Screen<Schemas['BattleArenaMatch']> = {
  askOptions: async (terminal) => ({
    mode: await choose(terminal, 'How do the heroes fight?', [
      ['Teams: everyone strikes once a round', 'teams'],
      ['Duels: one against one, to the death', 'duels'],
    ] as const),
  }),
  draw(match) {
    const { teams, fallen } = match.view;
    const nameWidth = Math.max(...[...teams.flat(), ...fallen].map(({ name }) => stringWidth(name)));
    return teams.flatMap((team, seat) => {
      const heroes = [
        ...team.filter(({ health }) => health > 0),
        ...fallen.filter((hero) => hero.seat === seat),
      ];
      return [
        styled('bold', `Team ${seat + 1} (${labelOf(match, seat)})`),
        ...heroes.map((hero) => heroLine(hero, nameWidth)),
      ];
    });
  },
  prompt: ({ round }) => `Press Enter to fight round ${round}`,
};
