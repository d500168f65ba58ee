import type { Schemas } from '../sdk/types';
import { askName } from './questions';
import { askRounds } from './screens/any-game';
import type { SignIn } from './sign-in';
import type { Terminal } from './terminal';

/** PseudoWar for two people at this keyboard: three questions, and then the whole match. */
export async function playTwoNames(
  terminal: Terminal,
  signIn: SignIn,
  game: Schemas['PseudoWarGameInfo'],
): Promise<void> {
  const api = await signIn.quietly();
  const first = await askName(terminal, "What is the first player's name?");
  const second = await askName(terminal, "What is the second player's name?");
  const { rounds } = await askRounds(terminal, game, `How many rounds will ${first} and ${second} play?`);
  terminal.say(`You chose ${rounds} ${rounds === 1 ? 'round' : 'rounds'}.`, '');
  const seats = [first, second].map((label) => ({ player: 'me', label }));
  const match = await api.createMatch({ game: 'pseudo-war', options: { rounds }, seats });
  terminal.say((await api.playRoundsAsText(match, rounds)).trimEnd());
}
