import type { Schemas } from '../../sdk/types';
import { askName } from '../questions';
import type { SignIn } from '../sign-in';
import type { Terminal } from '../terminal';
import { askRounds } from './any-game';
import { scoreLine, type Screen } from './screen';

export const pseudoWar: Screen<Schemas['PseudoWarMatch']> = {
  askOptions: askRounds,
  // At the end the server's text has the whole table and the summary.
  draw: (match) => (match.result ? null : [scoreLine(match)]),
  prompt: ({ round, options }) => `Press Enter to play round ${round} of ${options.rounds}`,
};

/** PseudoWar for two people at this keyboard: three questions, and then the whole match. */
export async function playTwoNames(
  terminal: Terminal,
  signIn: SignIn,
  game: Schemas['PseudoWarGameInfo'],
): Promise<void> {
  const api = await signIn.asAnyone();
  const first = await askName(terminal, "What is the first player's name?");
  const second = await askName(terminal, "What is the second player's name?");
  const { rounds } = await askRounds(terminal, game, `How many rounds will ${first} and ${second} play?`);
  terminal.say(`You chose ${rounds} ${rounds === 1 ? 'round' : 'rounds'}.`, '');
  const seats = [first, second].map((label) => ({ player: 'me', label }));
  const match = await api.createMatch({ game: 'pseudo-war', options: { rounds }, seats });
  terminal.say((await api.playRoundsAsText(match, rounds)).trimEnd());
}
