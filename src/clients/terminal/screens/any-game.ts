// How a game is played that has no screen here, from what every game has: a schema of options, text and legal moves.
import { isDeepStrictEqual } from 'node:util';
import {
  ANY_JSON,
  asTyped,
  type ChoiceOption,
  type Option,
  optionsOf,
  type TypedOption,
} from '../../sdk/options';
import type { GameInfo, Match, Schemas } from '../../sdk/types';
import { listed } from '../../sdk/wording';
import { type Line, styled } from '../ansi';
import { askFor, choose, yesOrNo } from '../questions';
import type { Terminal } from '../terminal';

const MOST_LISTED = 50;

export async function askAnyOptions(terminal: Terminal, game: GameInfo): Promise<object> {
  const answers = [];
  for (const option of optionsOf(game)) answers.push([option.name, await askOption(terminal, option)]);
  return Object.fromEntries(answers);
}

/** `undefined` leaves the option out. */
async function askOption(terminal: Terminal, option: Option): Promise<unknown> {
  if (option.kind === 'choice' && option.choices.length === 1) return option.defaultValue;
  const help = option.help ? [styled('dim', option.help)] : [];
  // In a numbered menu of 3, 5 and 7, the answer 3 would mean 7.
  if (option.kind === 'choice' && !option.choices.some(({ label }) => /^-?\d/.test(label))) {
    const entries = option.choices.map(
      ({ label, note, value }) => [note ? `${label}: ${note}` : label, value] as const,
    );
    const defaultValue = option.choices.findIndex(({ value }) => value === option.defaultValue);
    return choose(terminal, option.label, entries, { defaultValue, help });
  }
  terminal.say('', ...help);
  if (option.kind === 'choice') return askByLabel(terminal, option);
  if (option.kind !== 'boolean') return askTyped(terminal, option, `${option.label}, ${option.takes}:`);
  const asked = { question: `${option.label} (y/n):`, defaultValue: option.defaultValue ? 'y' : 'n' };
  return askFor(terminal, { ...asked, advice: 'Answer y for yes, or n for no.' }, yesOrNo);
}

async function askByLabel(
  terminal: Terminal,
  { label, choices, defaultValue }: ChoiceOption,
): Promise<unknown> {
  const labels = listed(
    choices.map((one) => one.label),
    'disjunction',
  );
  const asked = {
    question: `${label}, ${labels}:`,
    defaultValue: choices.find(({ value }) => value === defaultValue)?.label,
    advice: `Type ${labels}.`,
  };
  const { value } = await askFor(
    terminal,
    asked,
    (answer) =>
      choices.find((one) => one.label.toLowerCase() === answer.toLowerCase()) ??
      choices.find((one) => String(one.value) === answer),
  );
  return value;
}

async function askTyped(terminal: Terminal, option: TypedOption, question: string): Promise<unknown> {
  const asked = {
    question,
    defaultValue: asTyped(option, option.defaultValue),
    advice: `Type ${option.takes}.`,
  };
  const { value } = await askFor(terminal, asked, (answer) => {
    if (answer === asked.defaultValue) return { value: option.defaultValue };
    // Enter takes the default, so an empty text needs a spelling.
    const value = option.read(option.kind === 'text' && answer === '""' ? '' : answer);
    return value === undefined ? undefined : { value };
  });
  return value;
}

/** The number of rounds, within the bounds that the game's schema gives. */
export async function askRounds(
  terminal: Terminal,
  game: GameInfo,
  question = 'How many rounds?',
): Promise<{ rounds: number }> {
  const option = optionsOf(game).find(({ name }) => name === 'rounds');
  if (option?.kind !== 'integer') throw new Error(`${game.id} has no number of rounds.`);
  return { rounds: Number(await askTyped(terminal, option, question)) };
}

export async function askAnySetup(
  terminal: Terminal,
  { defaultSetups }: GameInfo,
): Promise<object | undefined> {
  if (!defaultSetups) return undefined;
  terminal.say('', styled('dim', `A seat may bring a setup, such as ${JSON.stringify(defaultSetups[0])}`));
  const option = { ...ANY_JSON, name: 'setup', label: 'Setup', defaultValue: undefined };
  const setup = await askTyped(terminal, option, 'Your setup as JSON, or Enter for the usual one:');
  // The cast: the server checks the setup against the game's schema.
  return setup as object | undefined;
}

export function anyPrompt(game: GameInfo, match: Match): string {
  return onlyGoesOn(game, match) ? `Press Enter to play round ${match.round}` : 'Type a move, or its #number';
}

function onlyGoesOn({ continues }: GameInfo, { legalMoves }: Match): boolean {
  return continues && legalMoves.length === 1;
}

export function legalMoveList({ legalMoves }: Match): Line[] {
  const lines = legalMoves.slice(0, MOST_LISTED).map((move, index) => `  #${index + 1} ${described(move)}`);
  return legalMoves.length > MOST_LISTED ? [...lines, `  and so on, to #${legalMoves.length}`] : lines;
}

/** A move as the list of legal moves has it. */
export function numberedMove({ legalMoves }: Match, move: Schemas['GameMove']): string {
  const index = legalMoves.findIndex((legal) => isDeepStrictEqual(legal, move));
  return `${index < 0 ? '' : `#${index + 1} `}${described(move)}`;
}

function described({ type, ...fields }: Schemas['GameMove']): string {
  return [type, ...Object.entries(fields).map(([field, value]) => `${field}=${JSON.stringify(value)}`)].join(
    ' ',
  );
}

/** `#2` is the second legal move. It takes the sign because a bare number may be a game's notation. */
export function listedMove(game: GameInfo, match: Match, typed: string): Schemas['GameMove'] | undefined {
  if (typed === '' && onlyGoesOn(game, match)) return match.legalMoves[0];
  return /^#\d+$/.test(typed) ? match.legalMoves[Number(typed.slice(1)) - 1] : undefined;
}
