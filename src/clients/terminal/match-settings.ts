// The settings of a new match that come from flags, or from the menu of extras.
import { type Option, optionsOf } from '../sdk/options';
import { Failure } from '../sdk/transport';
import type { GameInfo, Schemas } from '../sdk/types';
import { yesOrNo } from './questions';
import { readSetup, readTeam } from './setup-file';

export const LONGEST_TURN_SECONDS = 7 * 24 * 60 * 60;

export type Opponent = Schemas['BotName'] | 'friend' | 'anyone';

export interface MatchFlags {
  name?: string;
  join?: string;
  tournament?: string;
  opponent?: 'random' | 'casual' | 'expert' | 'friend' | 'anyone';
  players?: string;
  option?: string[];
  symbol?: string;
  team?: string;
  setup?: string;
  clock?: string;
  onTimeout?: Schemas['Clock']['onTimeout'];
  onNoShow?: Schemas['Clock']['noShow'];
  practice?: boolean;
}

export interface MatchSettings {
  /** Whether every question that the flags leave open takes its default. */
  useDefaults: boolean;
  opponent?: Opponent;
  players?: number;
  /** As `name=value`. */
  options?: string[];
  setup?: object;
  /** The game that the setup is for, where its flag tells. */
  setupFor?: { game: string; flag: string };
  /** `null` if the player wants none. */
  clock?: Schemas['Clock'] | null;
  practice?: boolean;
}

/** Refuses flags that would be wrong for any game. It runs before anybody is signed up. */
export function settingsFromFlags(flags: MatchFlags): MatchSettings {
  const { opponent, players, option, clock, practice, join } = flags;
  if (join !== undefined && [opponent, players, option, clock, practice].some((flag) => flag !== undefined))
    throw new Failure(
      'With --join the terms are set already. Only --name, --symbol, --team and --setup apply.',
    );
  if (practice && opponent === 'anyone')
    throw new Failure('A match against anyone is rated. Leave out --practice, or choose another opponent.');
  return {
    useDefaults: opponent !== undefined || (join !== undefined && flags.name !== undefined),
    opponent: opponent === 'friend' || opponent === 'anyone' ? opponent : opponent && `bot:${opponent}`,
    players: wholeNumber('--players', players, 1000),
    options: option,
    ...setupOf(flags),
    clock: clockOf(flags),
    practice,
  };
}

function clockOf({ clock, onTimeout, onNoShow: noShow }: MatchFlags): MatchSettings['clock'] {
  if (noShow && onTimeout !== 'forfeit') throw new Failure('--on-no-show needs --on-timeout forfeit.');
  if (clock !== undefined && clock !== 'none')
    return {
      seconds: wholeNumber('--clock', clock, LONGEST_TURN_SECONDS),
      onTimeout: onTimeout ?? 'warn',
      noShow,
    };
  if (onTimeout) throw new Failure('--on-timeout needs --clock.');
  return clock === 'none' ? null : undefined;
}

export function wholeNumber(flag: string, text: string, max: number): number;
export function wholeNumber(flag: string, text: string | undefined, max: number): number | undefined;
export function wholeNumber(flag: string, text: string | undefined, max: number): number | undefined {
  if (text === undefined) return undefined;
  if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= max) return Number(text);
  throw new Failure(`${flag} must be a whole number from 1 to ${max}.`);
}

function setupOf({ symbol, team, setup }: MatchFlags): Pick<MatchSettings, 'setup' | 'setupFor'> {
  if ([symbol, team, setup].filter((flag) => flag !== undefined).length > 1)
    throw new Failure('Give only one of --symbol, --team and --setup.');
  if (symbol !== undefined) return { setup: { symbol }, setupFor: { game: 'tic-tac-toe', flag: '--symbol' } };
  if (team !== undefined)
    return { setup: readTeam(team), setupFor: { game: 'battle-arena', flag: '--team' } };
  return setup === undefined ? {} : { setup: readSetup(setup) };
}

/** Refuses settings that do not suit the game. */
export function checkSettings(settings: MatchSettings, game: GameInfo): void {
  const { opponent, players, setup, setupFor } = settings;
  const { min, max } = game.seats;
  if (setupFor && setupFor.game !== game.id)
    throw new Failure(`${setupFor.flag} is only for ${setupFor.game}.`);
  if (setup && !game.defaultSetups) throw new Failure(`${game.name} takes no setup.`);
  if (players !== undefined && (players < min || players > max))
    throw new Failure(`${game.name} is for ${min === max ? min : `${min} to ${max}`} players.`);
  if (opponent === 'anyone' && (players ?? min) > 2)
    throw new Failure('A match against anyone is for two players.');
  optionsFrom(settings, game);
}

export function optionsFrom({ options = [] }: MatchSettings, game: GameInfo): object {
  const known = optionsOf(game);
  const entries = options.map((pair) => {
    const [name, ...rest] = pair.split('=');
    const option = known.find((one) => one.name === name?.trim());
    if (option && rest.length > 0) return [option.name, valueOf(option, rest.join('=').trim())];
    if (known.length === 0) throw new Failure(`${game.name} has no options.`);
    throw new Failure(
      `--option takes NAME=VALUE, and ${game.name} has: ${known.map((one) => one.name).join(', ')}.`,
    );
  });
  return Object.fromEntries(entries);
}

function valueOf(option: Option, text: string): unknown {
  const refuse = (takes: string): never => {
    throw new Failure(`The option ${option.name} must be ${takes}.`);
  };
  if (option.kind === 'boolean') return yesOrNo(text) ?? refuse('yes or no');
  if (option.kind !== 'choice') {
    const value = option.read(text);
    return value === undefined ? refuse(option.takes) : value;
  }
  const choice =
    option.choices.find(({ value }) => String(value) === text) ??
    option.choices.find(({ label }) => label.toLowerCase() === text.toLowerCase());
  return choice ? choice.value : refuse(`one of: ${option.choices.map(({ label }) => label).join(', ')}`);
}
