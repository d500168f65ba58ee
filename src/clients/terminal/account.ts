import { isRefusal } from '../sdk/transport';
import { ERASURE } from '../sdk/wording';
import { Quit } from './endings';
import { askName, choose, confirm } from './questions';
import type { SignIn, Sitting } from './sign-in';

/** One change to the player's own account. Returns the sitting as it is afterwards. */
export async function manageAccount(signIn: SignIn, sitting: Sitting): Promise<Sitting> {
  const { terminal, api } = sitting;
  const { name } = await api.me();
  const action = await choose(terminal, `Your account: ${name}`, [
    ['Change my name', rename],
    ['Replace my token', replaceToken],
    ['Erase me', erase],
    ['Go back', null],
  ]);
  try {
    return action ? await action(signIn, sitting, name) : sitting;
  } catch (error) {
    if (!isRefusal(error, 'name-taken', 'invalid-request', 'forbidden')) throw error;
    terminal.warn(error.message);
    return sitting;
  }
}

async function rename(signIn: SignIn, { terminal, api, token }: Sitting, before: string): Promise<Sitting> {
  const { name } = await api.changePlayer('me', {
    name: await askName(terminal, 'What is your new name?', before),
  });
  terminal.say(`You are now called ${name}, in your past matches too.`);
  return signIn.seat({ token, name });
}

async function replaceToken(signIn: SignIn, sitting: Sitting, name: string): Promise<Sitting> {
  const { terminal, api, label } = sitting;
  if (
    !(await confirm(terminal, 'The old token stops working, which signs you out everywhere but here. Go on?'))
  )
    return sitting;
  const { token } = await api.replaceToken('me');
  terminal.sayWhole(`Your new token: ${token}`);
  const renewed = signIn.seat(label ? { token, name: label, player: name } : { token, name });
  signIn.forget(sitting.token);
  return renewed;
}

async function erase(signIn: SignIn, sitting: Sitting, name: string): Promise<Sitting> {
  const { terminal, api, token } = sitting;
  terminal.say(ERASURE);
  if (!(await confirm(terminal, `Erase ${name}?`))) return sitting;
  await api.erase('me');
  signIn.forget(token);
  terminal.say('You have been erased.');
  throw new Quit();
}
