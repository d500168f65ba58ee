import { teamName } from './text';
import type { BattleArenaEvent, BattleArenaHero as Hero, BattleArenaHeroRef } from './types';

export function refOf({ id, seat, name }: Hero): BattleArenaHeroRef {
  return { id, seat, name };
}

/** `target` has taken the damage already. */
export function attackEvent(attacker: Hero, target: Hero, attack: string, damage: number): BattleArenaEvent {
  return {
    type: 'attack',
    text: `${attacker.name} attacks ${target.name} with ${attack} and inflicts ${damage} damage`,
    attacker: refOf(attacker),
    target: refOf(target),
    attack,
    damage,
    health: target.health,
  };
}

export function heroDiedEvent(hero: Hero): BattleArenaEvent {
  return { type: 'hero-died', text: `${hero.name} has died`, hero: refOf(hero) };
}

export function duelEndedEvent(winner: Hero, loser: Hero): BattleArenaEvent {
  const text = `${winner.name} wins the duel against ${loser.name} with ${winner.health} health left`;
  return { type: 'duel-ended', text, winner: refOf(winner), loser: refOf(loser), health: winner.health };
}

export function gameOverEvent(winner: number, labels: readonly string[]): BattleArenaEvent {
  return { type: 'game-over', text: `Game Over: ${teamName(winner, labels)} wins`, winner };
}
