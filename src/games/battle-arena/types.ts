import type { ContinueMove, Label } from '../../engine/shapes';

/** In `teams` every living hero strikes once a round. In `duels` a round is one fight to the death. */
export type BattleArenaMode = 'teams' | 'duels';

/** The options of a Battle Arena match. */
export interface BattleArenaOptions {
  /**
   * How the teams fight.
   * @default "teams"
   */
  mode: BattleArenaMode;
}

/** One way in which a hero strikes. */
export interface BattleArenaAttack {
  name: Label;
  /**
   * The least damage of a blow.
   * @minimum 0
   * @maximum 1000
   */
  min: number;
  /**
   * The most damage of a blow: no less than `min`.
   * @minimum 1
   * @maximum 1000
   */
  max: number;
}

/** A hero as a seat enters it. */
export interface BattleArenaHeroSetup {
  name: Label;
  /**
   * The health to start with. A team has at most 2,500 in all.
   * @minimum 1
   * @maximum 1000
   * @default 100
   */
  health?: number;
  /**
   * Each blow uses one of these, picked at random.
   * @minItems 1
   * @maxItems 4
   */
  attacks: BattleArenaAttack[];
}

/** A seat's own team. A match with one is not rated. */
export interface BattleArenaSetup {
  /**
   * In fighting order.
   * @minItems 1
   * @maxItems 20
   */
  heroes: BattleArenaHeroSetup[];
}

/** Names one hero. */
export interface BattleArenaHeroRef {
  /** Unique and fixed for the match, as a name need not be: the seat and the place in its setup, such as `1-0`. */
  id: string;
  /** The seat whose team the hero is in. */
  seat: number;
  name: string;
}

/** A hero in the battle. */
export interface BattleArenaHero {
  /** Unique and fixed for the match, as a name need not be: the seat and the place in its setup, such as `1-0`. */
  id: string;
  /** The seat whose team the hero is in. */
  seat: number;
  name: string;
  /** The health left. At 0 the hero is dead. */
  health: number;
  /** The health that the hero started with. */
  maxHealth: number;
  attacks: BattleArenaAttack[];
}

/** How one duel came out. */
export interface BattleArenaDuel {
  winner: BattleArenaHeroRef;
  loser: BattleArenaHeroRef;
}

/** A battle as it stands. Nothing in it is secret. */
export interface BattleArenaView {
  /** Each seat's heroes in fighting order. The dead stay listed in mode `teams`, and leave in mode `duels`. */
  teams: BattleArenaHero[][];
  /** The dead of both teams, the latest last. */
  fallen: BattleArenaHero[];
  /** The duels so far, oldest first. Empty in mode `teams`. */
  duels: BattleArenaDuel[];
}

/** One hero struck another. */
export interface BattleArenaAttackEvent {
  type: 'attack';
  text: string;
  attacker: BattleArenaHeroRef;
  target: BattleArenaHeroRef;
  /** The name of the attack used. */
  attack: string;
  /** The damage rolled, which may be more than the target had left. */
  damage: number;
  /** The target's health after the blow. */
  health: number;
}

/** A hero's health reached 0. */
export interface BattleArenaHeroDiedEvent {
  type: 'hero-died';
  text: string;
  hero: BattleArenaHeroRef;
}

/** A duel was fought to its end. */
export interface BattleArenaDuelEndedEvent {
  type: 'duel-ended';
  text: string;
  winner: BattleArenaHeroRef;
  loser: BattleArenaHeroRef;
  /** The health that the winner has left. */
  health: number;
}

/** One team has no living hero. */
export interface BattleArenaGameOverEvent {
  type: 'game-over';
  text: string;
  /** The seat whose team won. */
  winner: number;
}

/** Something that happened in Battle Arena. */
export type BattleArenaEvent =
  BattleArenaAttackEvent | BattleArenaHeroDiedEvent | BattleArenaDuelEndedEvent | BattleArenaGameOverEvent;

/** The JSON shapes of Battle Arena. */
export interface BattleArenaTypes {
  options: BattleArenaOptions;
  setup: BattleArenaSetup;
  view: BattleArenaView;
  move: ContinueMove;
  event: BattleArenaEvent;
}
