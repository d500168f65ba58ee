// How a game is played that has no screen here, from what every game has: default options, text and legal moves.
import type { Line } from '../ink';
import { askFor } from '../questions';
import type { Match, Schemas } from '../shapes';
import type { Terminal } from '../terminal';

export const ANY_PROMPT = 'Type a move, or its #number';

/** Each answer takes the type of the option's default. The server says if it is out of range. */
export async function askAnyOptions(terminal: Terminal, defaults: object): Promise<object> {
  const options = [];
  for (const [option, usual] of Object.entries(defaults)) {
    if (typeof usual === 'object') continue;
    const advice = typeof usual === 'boolean' ? 'Type true or false.' : 'Type a number.';
    const asked = { question: `Option "${option}":`, usual: String(usual), advice };
    options.push([option, await askFor(terminal, asked, (answer) => typedLike(usual, answer))]);
  }
  return Object.fromEntries(options);
}

function typedLike(usual: unknown, answer: string): unknown {
  if (typeof usual === 'number') return /^-?\d+(\.\d+)?$/.test(answer) ? Number(answer) : undefined;
  if (typeof usual === 'boolean') return /^(true|false)$/.test(answer) ? answer === 'true' : undefined;
  return answer;
}

export function legalMoveList({ legalMoves }: Match): Line[] {
  return legalMoves.map(({ type, ...fields }, index) => {
    const details = Object.entries(fields).map(([field, value]) => ` ${field}=${JSON.stringify(value)}`);
    return `  #${index + 1} ${type}${details.join('')}`;
  });
}

/** `#2` is the second legal move. It takes the sign because a bare number may be a game's notation. */
export function listedMove({ legalMoves }: Match, typed: string): Schemas['GameMove'] | undefined {
  return /^#\d+$/.test(typed) ? legalMoves[Number(typed.slice(1)) - 1] : undefined;
}
