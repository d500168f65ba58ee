import { battleArena } from '../../src/games/battle-arena';
import { Match } from './match';
import { sharesOf } from './trials';

const { setups } = battleArena;
const hero = (name, health, min = 1, max = min) => ({ name, health, attacks: [{ name: 'Jab', min, max }] });
const names = (heroes) => heroes.map(({ name }) => name).join('');
const strikers = ({ events }) => names(events.flatMap(({ attacker }) => attacker ?? []));

function battle(mode, ...teams) {
  return new Match('battle-arena', { options: { mode }, setups: teams.map((heroes) => ({ heroes })) });
}

describe('teams', () => {
  test('strike by turns, and the extra heroes of the longer team follow', () => {
    const match = battle('teams', [hero('A', 50)], [hero('x', 50), hero('y', 50), hero('z', 50)]);
    expect(match.play('c')).toMatchObject({ roundWinner: null });
    expect(strikers(match.steps[0])).toBe('Axyz');
  });

  test('are sorted by health after a round, equals keeping their order', () => {
    const match = battle(
      'teams',
      [hero('A', 10), hero('B', 90), hero('C', 10), hero('D', 50)],
      [hero('x', 1)],
    );
    expect(names(match.playAll('c').view().teams[0])).toBe('BDAC');
  });

  test('keep their dead, who neither strike nor are struck', () => {
    const match = battle('teams', [hero('A', 99, 5)], [hero('x', 5), hero('y', 5), hero('z', 5)]).playOut();
    const dead = [];
    for (const event of match.steps.flatMap(({ events }) => events)) {
      if (event.type === 'hero-died') dead.push(event.hero.id);
      if (event.type === 'attack')
        expect(dead.filter((id) => [event.attacker.id, event.target.id].includes(id))).toEqual([]);
    }
    expect(match.view().teams[1]).toHaveLength(3);
    expect(match.view().fallen.map(({ id }) => id)).toEqual(dead);
    expect(match.scores).toEqual([96, 0]);
  });

  test('stop as soon as one is wiped out, with health no lower than 0', () => {
    const { events } = battle('teams', [hero('A', 9, 30), hero('B', 9)], [hero('x', 5)]).play('');
    expect(events).toMatchObject([
      { type: 'attack', text: 'A attacks x with Jab and inflicts 30 damage', damage: 30, health: 0 },
      { type: 'hero-died', hero: { id: '1-0', seat: 1, name: 'x' } },
      { type: 'game-over', text: 'Game Over: Team 1 (Ada) wins', winner: 0 },
    ]);
  });
});

describe('duels', () => {
  const begun = () => battle('duels', [hero('A', 3, 5), hero('B', 4, 5)], [hero('x', 10), hero('y', 20, 2)]);

  test('leave the winner on top, unhealed, and the loser among the fallen', () => {
    const match = begun();
    expect(match.play('c').roundWinner).toBe(0);
    expect(match.steps[0].events.at(-1)).toMatchObject({
      type: 'duel-ended',
      winner: { name: 'A' },
      health: 2,
    });
    expect(match.view()).toMatchObject({
      teams: [[{ name: 'A', health: 2, maxHealth: 3 }, { name: 'B' }], [{ name: 'y' }]],
      fallen: [{ name: 'x', health: 0 }],
      duels: [{ winner: { id: '0-0' }, loser: { id: '1-0' } }],
    });
  });

  test('keep alternating blows from one to the next', () => {
    expect(begun().playOut().steps.map(strikers)).toEqual(['AxA', 'y', 'ByBy']);
  });

  test('read round by round, and end with who beat whom', () => {
    const match = begun().playOut();
    expect(match.logText()).toContain(
      'health left\n\nRound 2\ny attacks A with Jab and inflicts 2 damage\nA has died',
    );
    expect(match.positionText().split('\n')).toEqual([
      'Team 1 (Ada)',
      '  No heroes left',
      'Team 2 (Grace)',
      '  y  [#####.....] 10/20',
      'Duels',
      '  A beat x',
      '  y beat A',
      '  y beat B',
      'Fallen: x, A, B',
    ]);
  });
});

describe('a setup', () => {
  test('may repeat a name, since ids tell heroes apart', () => {
    const twins = [hero('Twin', 5), hero('Twin', 5)];
    const heroes = battle('teams', twins, twins).view().teams.flat();
    expect(heroes.map(({ id }) => id)).toEqual(['0-0', '0-1', '1-0', '1-1']);
  });

  test('with wide names keeps the health bars in line', () => {
    const text = battle('teams', [hero('孫悟空', 100)], [hero('Ox', 5)]).positionText();
    expect(text).toContain('  孫悟空  [##########] 100/100');
    expect(text).toContain('  Ox      [##########]   5/5');
  });

  test('needs each max to be at least its min', () => {
    const heroes = [hero('A', 5, 3, 3), hero('B', 5, 4, 3)];
    expect(setups.check({ heroes })).toMatchObject({ field: 'heroes[1].attacks[0].max' });
  });

  test('has at most 2,500 health, counting the default of 100', () => {
    const team = (last) => ({ heroes: [hero('A', 1000), hero('B', 1000), hero('C'), hero('D', last)] });
    expect(setups.check(team(400))).toBeNull();
    expect(setups.check(team(401))).toMatchObject({ field: 'heroes' });
  });

  test('is completed with default health, and is never rated', () => {
    const completed = setups.complete([{ heroes: [hero('A')] }, null]);
    expect(completed[0]).toEqual({ heroes: [hero('A', 100)] });
    expect(setups.complete(completed)).toEqual(completed);
    expect(setups.rateable({ heroes: [hero('A')] })).toBe(false);
  });

  test.each(['teams', 'duels'])('of the feeblest and toughest heroes still ends in mode %s', (mode) => {
    const team = [hero('A', 1000, 0, 1), hero('B', 1000, 0, 1), hero('C', 500, 0, 1)];
    expect(battle(mode, team, team).playOut().scores).toContain(0);
  });
});

describe('the default teams', () => {
  test('are four at 100 health each, led by Iron Man and Captain America', () => {
    const [first, second] = setups.complete([null, null]).map(({ heroes }) => heroes);
    expect([...first, ...second].map(({ health }) => health)).toEqual(Array(8).fill(100));
    expect([first[0].name, first[0].attacks[0].name, second[0].name]).toEqual([
      'Iron Man',
      'Unibeam',
      'Captain America',
    ]);
  });

  test.each(['teams', 'duels'])('each win 47 to 53 in a hundred in mode %s', (mode) => {
    const series = { seed: 'balance', matches: 5000, seat: 0, options: { mode } };
    const { won } = sharesOf(battleArena, 'bot:random', 'bot:random', series);
    expect(Math.abs(won - 0.5)).toBeLessThanOrEqual(0.03);
  });
});
