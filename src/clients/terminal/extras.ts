import { Failure } from '../sdk/transport';
import type { GameInfo, Schemas } from '../sdk/types';
import { LONGEST_TURN_SECONDS, type MatchSettings } from './match-settings';
import { askFor, askNumber, choose, confirm } from './questions';
import { readTeam } from './setup-file';
import type { Terminal } from './terminal';

export function extrasTitle(game: GameInfo): string {
  const extras = ['a clock', !game.continues && 'hints', game.id === 'battle-arena' && 'my own team'];
  return `Set up ${extras.filter(Boolean).join(' or ')} first`;
}

/** Asks for a clock, hints and a team. Most matches do without these, so the menu offers them separately. */
export async function askExtras(terminal: Terminal, game: GameInfo): Promise<Partial<MatchSettings>> {
  const clock = await askClock(terminal);
  const practice = !game.continues && (await confirm(terminal, 'Play unrated, with hints?', true));
  return { clock, practice, ...(game.id === 'battle-arena' && { setup: await askTeam(terminal) }) };
}

async function askClock(terminal: Terminal): Promise<MatchSettings['clock']> {
  const range = { min: 0, max: LONGEST_TURN_SECONDS, defaultValue: 0 };
  const seconds = await askNumber(terminal, 'Seconds for each turn, or 0 for no clock:', range);
  if (seconds === 0) return null;
  const entries: [string, Omit<Schemas['Clock'], 'seconds'>][] = [
    ['Warn', { onTimeout: 'warn' }],
    ['Play a random move', { onTimeout: 'move' }],
    ['Forfeit the match, but call it off if a player never moved', { onTimeout: 'forfeit', noShow: 'abort' }],
    ['Lose the match, even before a first move', { onTimeout: 'forfeit', noShow: 'forfeit' }],
  ];
  return { seconds, ...(await choose(terminal, 'When time runs out?', entries, { defaultValue: 0 })) };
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
