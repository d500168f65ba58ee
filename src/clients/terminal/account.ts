import { isRefusal } from '../sdk/transport';
import { ERASURE } from '../sdk/wording';
import { Quit } from './errors';
import { askName, choose, confirm } from './questions';
import type { Session, SignIn } from './sign-in';

/** One change to the player's own account. Returns the session as it is afterwards. */
export async function manageAccount(signIn: SignIn, session: Session): Promise<Session> {
  const { terminal, api } = session;
  const { name } = await api.me();
  const action = await choose(terminal, `Your account: ${name}`, [
    ['Change my name', rename],
    ['Replace my token', replaceToken],
    ['Erase me', erase],
    ['Go back', null],
  ]);
  try {
    return action ? await action(signIn, session, name) : session;
  } catch (error) {
    if (!isRefusal(error, 'name-taken', 'invalid-request', 'forbidden')) throw error;
    terminal.warn(error.message);
    return session;
  }
}

async function rename(signIn: SignIn, { terminal, api, token }: Session, before: string): Promise<Session> {
  const { name } = await api.changePlayer('me', {
    name: await askName(terminal, 'What is your new name?', before),
  });
  terminal.say(`You are now called ${name}, in your past matches too.`);
  return signIn.startSession({ token, name });
}

async function replaceToken(signIn: SignIn, session: Session, name: string): Promise<Session> {
  const { terminal, api, label } = session;
  if (
    !(await confirm(terminal, 'The old token stops working, which signs you out everywhere but here. Go on?'))
  )
    return session;
  const { token } = await api.replaceToken('me');
  terminal.sayUnwrapped(`Your new token: ${token}`);
  const renewed = signIn.startSession(label ? { token, name: label, player: name } : { token, name });
  signIn.forget(session.token);
  return renewed;
}

async function erase(signIn: SignIn, session: Session, name: string): Promise<Session> {
  const { terminal, api, token } = session;
  terminal.say(ERASURE);
  if (!(await confirm(terminal, `Erase ${name}?`))) return session;
  await api.erase('me');
  signIn.forget(token);
  terminal.say('You have been erased.');
  throw new Quit();
}
