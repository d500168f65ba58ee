import { at } from '../../engine/at';
import type { Played, Progress, Terms } from '../../engine/game';
import type { Random } from '../../engine/random';
import type { ContinueMove } from '../../engine/shapes';
import { attackEvent, duelEndedEvent, gameOverEvent, heroDiedEvent, refOf } from './events';
import { rosterOf } from './setups';
import type { BattleArenaEvent, BattleArenaHero as Hero, BattleArenaTypes, BattleArenaView } from './types';

export interface State extends BattleArenaView {
  round: number;
  /** In duels, the seat whose hero strikes the next blow. */
  striker: number;
}

/** One round as it is fought. `state` is the round's own copy, which its blows change in place. */
interface Fight {
  state: State;
  events: BattleArenaEvent[];
  random: Random;
}

export function start({ setups }: Terms<BattleArenaTypes>): State {
  const teams = setups.map((setup, seat) =>
    rosterOf(setup, seat).map(({ name, health, attacks }, place) => {
      return { id: `${seat}-${place}`, seat, name, health, maxHealth: health, attacks };
    }),
  );
  return { teams, fallen: [], duels: [], round: 1, striker: 0 };
}

export function play(
  before: State,
  _seat: number,
  _move: ContinueMove,
  { options, labels }: Terms<BattleArenaTypes>,
  random: Random,
): Played<BattleArenaTypes, State> {
  const teams = before.teams.map((team) => team.map((hero) => ({ ...hero })));
  const fight: Fight = { state: { ...before, teams, round: before.round + 1 }, events: [], random };
  const roundWinner = options.mode === 'duels' ? fightDuel(fight) : fightAsTeams(fight);

  const { state, events } = fight;
  const winner = winnerOf(state);
  if (winner !== null) events.push(gameOverEvent(winner, labels));
  return { state, events, roundWinner };
}

/** Such a round has no winner. */
function fightAsTeams(fight: Fight): null {
  const { teams } = fight.state;
  for (const hero of strikingOrder(teams)) {
    const targets = at(teams, 1 - hero.seat).filter(isAlive);
    if (isAlive(hero) && targets.length > 0) strike(fight, hero, fight.random.pick(targets));
  }
  for (const team of teams) team.sort((one, other) => other.health - one.health);
  return null;
}

function strikingOrder(teams: readonly Hero[][]): Hero[] {
  const places = Math.max(...teams.map((team) => team.length));
  return Array.from({ length: places }, (_, place) => teams.flatMap((team) => team[place] ?? [])).flat();
}

/** Returns the seat whose hero won. */
function fightDuel(fight: Fight): number {
  const { state } = fight;
  const pair = state.teams.map((team) => at(team, 0));
  while (pair.every(isAlive)) {
    strike(fight, at(pair, state.striker), at(pair, 1 - state.striker));
    state.striker = 1 - state.striker;
  }
  // The hero who would have struck next is the one who died.
  const loser = at(pair, state.striker);
  const winner = at(pair, 1 - state.striker);
  at(state.teams, loser.seat).shift();
  state.duels = [...state.duels, { winner: refOf(winner), loser: refOf(loser) }];
  fight.events.push(duelEndedEvent(winner, loser));
  return winner.seat;
}

function strike({ state, events, random }: Fight, attacker: Hero, target: Hero): void {
  const { name, min, max } = random.pick(attacker.attacks);
  const damage = min + random.below(max - min + 1);
  target.health = Math.max(0, target.health - damage);
  events.push(attackEvent(attacker, target, name, damage));
  if (isAlive(target)) return;
  state.fallen = [...state.fallen, target];
  events.push(heroDiedEvent(target));
}

function isAlive(hero: Hero): boolean {
  return hero.health > 0;
}

function winnerOf({ teams }: State): number | null {
  const beaten = teams.findIndex((team) => !team.some(isAlive));
  return beaten === -1 ? null : 1 - beaten;
}

export function progress(state: State): Progress {
  const winner = winnerOf(state);
  return winner === null ? { awaiting: [0, 1], round: state.round } : { winner };
}

export function scores({ teams }: State): number[] {
  return teams.map((team) => team.reduce((sum, hero) => sum + hero.health, 0));
}

export function view({ teams, fallen, duels }: State): BattleArenaView {
  return { teams, fallen, duels };
}
