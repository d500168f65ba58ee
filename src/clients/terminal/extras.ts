import { Failure } from '../sdk/transport';
import type { GameInfo, Schemas } from '../sdk/types';
import { askFor, askNumber, choose, confirm } from './questions';
import { readTeam } from './setup-file';
import type { Terminal } from './terminal';
import { LONGEST_TURN_SECONDS, type Wishes } from './wishes';

export function extrasTitle(game: GameInfo): string {
  const extras = ['a clock', !game.continues && 'hints', game.id === 'battle-arena' && 'my own team'];
  return `Set up ${extras.filter(Boolean).join(' or ')} first`;
}

/** What most matches do without, and so is asked for only on request. */
export async function askExtras(terminal: Terminal, game: GameInfo): Promise<Partial<Wishes>> {
  const clock = await askClock(terminal);
  const practice = !game.continues && (await confirm(terminal, 'Play unrated, with hints?', true));
  return { clock, practice, ...(game.id === 'battle-arena' && { setup: await askTeam(terminal) }) };
}

async function askClock(terminal: Terminal): Promise<Wishes['clock']> {
  const range = { min: 0, max: LONGEST_TURN_SECONDS, usual: 0 };
  const seconds = await askNumber(terminal, 'Seconds for each turn, or 0 for no clock:', range);
  if (seconds === 0) return null;
  const entries: [string, Omit<Schemas['Clock'], 'seconds'>][] = [
    ['Warn', { onTimeout: 'warn' }],
    ['Play a random move', { onTimeout: 'move' }],
    ['Forfeit the match, but call it off if a player never moved', { onTimeout: 'forfeit', noShow: 'abort' }],
    ['Lose the match, even before a first move', { onTimeout: 'forfeit', noShow: 'forfeit' }],
  ];
  return { seconds, ...(await choose(terminal, 'When time runs out?', entries, { usual: 0 })) };
}

async function askTeam(terminal: Terminal): Promise<object | undefined> {
  const asked = { question: 'The JSON file of your heroes, or Enter for the usual team:', advice: '' };
  for (;;) {
    // A file that is dragged into a terminal arrives in quotes.
    const path = await askFor(terminal, asked, (answer) => answer.replace(/^(['"])(.*)\1$/, '$2'));
    try {
      return path ? readTeam(path) : undefined;
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      terminal.warn(error.message);
    }
  }
}
