import { Api } from '../sdk/api';
import { type Connection, Failure, isRefusal } from '../sdk/transport';
import type { Schemas } from '../sdk/types';
import { SUSPENDED } from '../sdk/wording';
import type { Output } from './connection';
import { askName, confirm, NAME } from './questions';
import type { Terminal } from './terminal';
import { BEARER, type Login, TokenFile } from './token-file';

const MOST_TRIED = 10;

/**
 * A file from an earlier release does not mark labels. There, a name is a label if the player's own looks like
 * this.
 */
const GENERATED = /^Guest-\w{6}$/;

function isSame(name: string, other: string): boolean {
  const plain = (text: string): string => text.trim().replace(/[‘’]/g, "'");
  return plain(name).localeCompare(plain(other), 'en', { sensitivity: 'accent' }) === 0;
}

/** The login of `player`, who goes by `name`. If the two differ, `name` is a label for their seats. */
function loginAs(token: string, name: string, player: string): Login {
  return isSame(name, player) ? { token, name: player } : { token, name, player };
}

export interface Identity {
  name?: string;
  token?: string;
  signupKey?: string;
}

/** Somebody who is ready to play. */
export interface Session {
  terminal: Terminal;
  api: Api;
  token: string;
  /** The label of their seats. It is never their own name, because a label would stay after a rename. */
  label?: string;
}

/** Finds the token that was given or kept, or else signs up. */
export class SignIn<Out extends Output = Terminal> {
  private readonly tokenFile: TokenFile;

  constructor(
    private readonly terminal: Out,
    private readonly connection: Connection,
    private readonly identity: Identity,
  ) {
    for (const [flag, secret] of Object.entries({
      '--token': identity.token,
      '--signup-key': identity.signupKey,
    })) {
      if (secret && !BEARER.test(secret)) throw new Failure(`${flag} must be ASCII without spaces.`);
    }
    if (identity.name !== undefined && !NAME.test(identity.name.trim()))
      throw new Failure('--name must be 1 to 32 characters, with no control characters.');
    this.tokenFile = new TokenFile(connection.url);
  }

  /** For reading what is public. */
  get guest(): Api {
    return new Api(this.connection);
  }

  get hasName(): boolean {
    return this.identity.name !== undefined;
  }

  /** Asks nothing: any kept token will do, and a newcomer gets a generated name. */
  async asAnyone(): Promise<Api> {
    const known = (await this.given()) ?? (await this.firstKnown(this.saved()));
    return known
      ? this.apiFor(known.token)
      : this.saveAndUse({ token: (await this.signUp()).token, name: '' });
  }

  /** Asks nothing, and settles for no other name than the one that was given. With none, it is a new guest. */
  async asNamed(): Promise<Api> {
    const { name } = this.identity;
    const given = await this.given();
    if (given) return this.apiFor(given.token);
    if (name === undefined) return this.apiFor((await this.signUp()).token);
    for (const login of this.savedAs(name).slice(0, MOST_TRIED)) {
      // A login's name may be only the label of a guest.
      if (isSame((await this.holderOf(login.token))?.name ?? '', name)) return this.apiFor(login.token);
    }
    return this.saveAndUse(await this.signUp(name));
  }

  /** Each name is a player of its own, so several people can share a machine. A given token takes any name. */
  async interactively(this: SignIn): Promise<Session> {
    const given = await this.given();
    const name =
      this.identity.name?.trim() ??
      (await askName(this.terminal, 'What is your name?', given?.name ?? (await this.defaultName())));
    const login = given ? loginAs(given.token, name, given.name) : await this.loginOf(name);
    if ((await this.holderOf(login.token))?.suspended) this.terminal.warn(SUSPENDED);
    return this.startSession(login);
  }

  /** Keeps the login, and plays under it. */
  startSession(this: SignIn, login: Login): Session {
    return {
      terminal: this.terminal,
      api: this.saveAndUse(login),
      token: login.token,
      label: login.player && login.name,
    };
  }

  forget(token: string): void {
    this.withTokenFile(() => this.tokenFile.remove(token));
  }

  private async defaultName(): Promise<string | undefined> {
    const last = this.saved().find((login) => login.name !== '');
    return last && ((await this.firstKnown([last])) ?? last).name;
  }

  private async given(): Promise<Login | undefined> {
    const { token } = this.identity;
    if (!token) return undefined;
    const holder = await this.holderOf(token);
    if (holder) return { token, name: holder.name };
    throw new Failure(
      'The server does not know this token. Check it, or ask the operator to run "parlor token NAME".',
    );
  }

  private saved(): Login[] {
    return this.withTokenFile(() => this.tokenFile.logins()) ?? [];
  }

  /** The saved logins that have this name, followed by those that had it before a rename. */
  private savedAs(name: string): Login[] {
    const former = (this.withTokenFile(() => this.tokenFile.history()) ?? []).filter(({ player }) => !player);
    const fitting = [...this.saved(), ...former].filter((login) => isSame(login.name, name));
    return fitting.filter(({ token }, place) => fitting.findIndex((one) => one.token === token) === place);
  }

  /** The first login that the server knows, under the player's present name. A rename also drops a label. */
  private async firstKnown(logins: readonly Login[]): Promise<Login | undefined> {
    for (const { token, name, player } of logins.slice(0, MOST_TRIED)) {
      const now = (await this.holderOf(token))?.name;
      if (now === undefined) continue;
      const labelled = player ? player === now : GENERATED.test(now);
      return loginAs(token, labelled ? name : now, now);
    }
    return undefined;
  }

  private async loginOf(this: SignIn, name: string): Promise<Login> {
    const saved = this.savedAs(name);
    const known = (await this.firstKnown(saved)) ?? (await this.renamedTo(name));
    if (known && !isSame(known.name, name)) this.terminal.say(`${name} is now called ${known.name}.`);
    if (known) return known;
    if (saved.length > 0)
      this.terminal.warn('The server no longer knows your token, so you are signed up afresh.');
    return this.register(name);
  }

  private async renamedTo(name: string): Promise<Login | undefined> {
    for (const { token } of this.saved().slice(0, MOST_TRIED)) {
      const holder = await this.holderOf(token);
      if (holder && isSame(holder.name, name)) return { token, name: holder.name };
    }
    return undefined;
  }

  private async holderOf(token: string): Promise<Schemas['Profile'] | undefined> {
    try {
      return await this.apiFor(token).me();
    } catch (error) {
      if (isRefusal(error, 'unauthenticated')) return undefined;
      throw error;
    }
  }

  private async register(this: SignIn, name: string): Promise<Login> {
    try {
      return await this.signUp(name);
    } catch (error) {
      if (!isRefusal(error, 'name-taken', 'invalid-request')) throw error;
      const taken = `Somebody here is called ${name} already. If that is you, start again with --token.`;
      this.terminal.warn(error.problem.code === 'name-taken' ? taken : error.message);
    }
    if (
      await confirm(this.terminal, `Play as ${name} anyway, with a generated name in the rankings?`, true)
    ) {
      const guest = await this.signUp();
      return loginAs(guest.token, name, guest.name);
    }
    return this.loginOf(await askName(this.terminal, 'What other name would you like?'));
  }

  private async signUp(name?: string): Promise<Login> {
    const { signupKey } = this.identity;
    try {
      return await this.apiFor(signupKey).signUp(name);
    } catch (error) {
      if (!isRefusal(error, 'unauthenticated')) throw error;
      throw new Failure(
        signupKey
          ? 'The server does not take this sign-up key. Ask its operator for the right one, if it needs one at all.'
          : 'Signing up here needs a key. Ask the operator for it and use --signup-key, or sign in with --token.',
      );
    }
  }

  private apiFor(token: string | undefined): Api {
    return new Api(this.connection, { token });
  }

  private saveAndUse(login: Login): Api {
    this.withTokenFile(() => this.tokenFile.add(login));
    return this.apiFor(login.token);
  }

  /** A config folder that cannot be used is no reason not to play. */
  private withTokenFile<T>(work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      this.terminal.warn(`Your token cannot be kept in ${this.tokenFile.path} (${Object(error).code}).`);
      return undefined;
    }
  }
}
