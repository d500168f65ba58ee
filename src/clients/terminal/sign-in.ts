import { Api } from './api';
import { type Connection, isRefusal, type Voice } from './connection';
import { Failure } from './endings';
import { BEARER, Keyring, type Login } from './keyring';
import { askName, confirm, NAME } from './questions';
import type { Terminal } from './terminal';

const MOST_TRIED = 10;

function isSame(name: string, other: string): boolean {
  return name.localeCompare(other.trim(), 'en', { sensitivity: 'accent' }) === 0;
}

export interface Identity {
  name?: string;
  token?: string;
  signupKey?: string;
}

/** Somebody who is ready to play. */
export interface Sitting {
  terminal: Terminal;
  api: Api;
  /** The label of their seats, which need not be the name that they signed up with. */
  name: string;
}

/** Finds the token that was given or kept, or else signs up. */
export class SignIn<Console extends Voice = Terminal> {
  private readonly keyring: Keyring;

  constructor(
    private readonly terminal: Console,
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
    this.keyring = new Keyring(connection.url);
  }

  get hasName(): boolean {
    return this.identity.name !== undefined;
  }

  /** Asks nothing: any kept token will do, and a newcomer gets a generated name. */
  async quietly(): Promise<Api> {
    const known = (await this.given()) ?? (await this.firstKnown(this.kept()));
    return known ? new Api(this.connection, known.token) : this.use({ token: await this.signUp(), name: '' });
  }

  /** Asks nothing, and settles for no other name than the one that was given. With none, it is a new guest. */
  async exactly(): Promise<Api> {
    const { name } = this.identity;
    const given = await this.given();
    if (given) return new Api(this.connection, given.token);
    if (name === undefined) return new Api(this.connection, await this.signUp());
    for (const login of this.keptAs(name).slice(0, MOST_TRIED)) {
      // A login's name may be only the label of a guest.
      if (isSame((await this.holderOf(login.token)) ?? '', name))
        return new Api(this.connection, login.token);
    }
    return this.use({ token: await this.signUp(name), name: name.trim() });
  }

  /** Each name is a player of its own, so several people can share a machine. A given token takes any name. */
  async named(this: SignIn): Promise<Sitting> {
    const given = await this.given();
    const usual = given ?? this.kept().find((login) => login.name !== '');
    const name =
      this.identity.name?.trim() ?? (await askName(this.terminal, 'What is your name?', usual?.name));
    const login = given ? { ...given, name } : await this.loginOf(name);
    return { terminal: this.terminal, api: this.use(login), name: login.name };
  }

  private async given(): Promise<Login | undefined> {
    const { token } = this.identity;
    if (!token) return undefined;
    const name = await this.holderOf(token);
    if (name) return { token, name };
    throw new Failure(
      'The server does not know this token. Check it, or ask the operator to run "parlor token NAME".',
    );
  }

  private kept(): Login[] {
    return this.withKeyring(() => this.keyring.logins()) ?? [];
  }

  private keptAs(name: string): Login[] {
    return this.kept().filter((login) => isSame(login.name, name));
  }

  private async firstKnown(logins: readonly Login[]): Promise<Login | undefined> {
    for (const login of logins.slice(0, MOST_TRIED)) if (await this.holderOf(login.token)) return login;
    return undefined;
  }

  private async loginOf(this: SignIn, name: string): Promise<Login> {
    const kept = this.keptAs(name);
    const known = await this.firstKnown(kept);
    if (known) return { ...known, name };
    if (kept.length > 0)
      this.terminal.warn('The server no longer knows your token, so you are signed up afresh.');
    return this.register(name);
  }

  private async holderOf(token: string): Promise<string | undefined> {
    try {
      return (await new Api(this.connection, token).me()).name;
    } catch (error) {
      if (isRefusal(error, 'unauthenticated')) return undefined;
      throw error;
    }
  }

  private async register(this: SignIn, name: string): Promise<Login> {
    try {
      return { token: await this.signUp(name), name };
    } catch (error) {
      if (!isRefusal(error, 'name-taken', 'invalid-request')) throw error;
      const taken = `Somebody here is called ${name} already. If that is you, start again with --token.`;
      this.terminal.warn(error.problem.code === 'name-taken' ? taken : error.message);
    }
    if (
      await confirm(this.terminal, `Play as ${name} anyway, with a generated name in the rankings?`, true)
    ) {
      return { token: await this.signUp(), name };
    }
    return this.loginOf(await askName(this.terminal, 'What other name would you like?'));
  }

  private async signUp(name?: string): Promise<string> {
    const { signupKey } = this.identity;
    try {
      return (await new Api(this.connection, signupKey).signUp(name)).token;
    } catch (error) {
      if (!isRefusal(error, 'unauthenticated')) throw error;
      throw new Failure(
        signupKey
          ? 'The server does not take this sign-up key. Ask its operator for the right one, if it needs one at all.'
          : 'Signing up here needs a key. Ask the operator for it and use --signup-key, or sign in with --token.',
      );
    }
  }

  private use(login: Login): Api {
    this.withKeyring(() => this.keyring.add(login));
    return new Api(this.connection, login.token);
  }

  /** A config folder that cannot be used is no reason not to play. */
  private withKeyring<T>(work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      this.terminal.warn(`Your token cannot be kept in ${this.keyring.path} (${Object(error).code}).`);
      return undefined;
    }
  }
}
