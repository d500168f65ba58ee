import { createHmac, hash, randomUUID } from 'node:crypto';
import { Refusal } from '../../contract/problems';
import type { Credentials, SignUpRequest } from '../../contract/types';
import { isBot } from '../../engine/bots';
import { type PlayerRecord, shownPlayer } from '../../player/record';
import type { Store } from '../../store/store';
import type { NewToken } from '../../store/writing/players';
import { type Audit, type Caller, type Now, wrongToken } from '../caller';
import type { Idempotency } from '../idempotency';
import type { Ids } from '../ids';
import { checkedName, generatedName, nameTaken } from './names';
import { noSuchPlayer, type PlayerService } from './players';

const TOKEN_BYTES = 24;

/**
 * Gives out tokens. With an Idempotency-Key, the token is derived from that key and a stored salt, so a repeat can
 * be given it again, while the database alone yields neither the key nor the token.
 */
export class TokenService {
  constructor(
    private readonly store: Store,
    private readonly players: PlayerService,
    private readonly idempotency: Idempotency,
    private readonly ids: Ids,
    private readonly now: Now,
    private readonly audit: Audit,
  ) {}

  signUp(caller: Caller, request: SignUpRequest): Promise<Credentials> {
    return this.issue(caller, signUpSecret(caller, caller.retry?.key), async (issued) => {
      const asGuest = (): Promise<PlayerRecord> =>
        this.add(generatedName(), issued).catch((error: unknown) =>
          error instanceof Refusal ? asGuest() : Promise.reject(error),
        );
      const player = await (request.name === undefined
        ? asGuest()
        : this.add(checkedName(request.name), issued));
      if (caller.operator) this.audit('sign-up', { playerId: player.id });
    });
  }

  /** Whether a sign-up with this key would only repeat one. */
  async repeatsSignUp(caller: Caller, key: string | undefined): Promise<boolean> {
    const secret = signUpSecret(caller, key);
    return secret !== undefined && this.idempotency.hasReceipt(secret);
  }

  /** The caller's own. A repeat comes with the token that was replaced. */
  replaceOwn(caller: Caller): Promise<Credentials> {
    return this.issue(caller, secretOf(caller, caller.retry?.key), async (issued) => {
      const { player, tokenHash } = caller;
      if (!player || !tokenHash || !(await this.replace(player, issued, tokenHash))) throw wrongToken();
    });
  }

  /** For the operator. */
  replaceLost(caller: Caller, name: string): Promise<Credentials> {
    return this.issue(caller, secretOf(caller, caller.retry?.key), async (issued) => {
      const player = await this.players.named(caller, name);
      if (isBot(player.id)) throw new Refusal('forbidden', `${player.name} is a bot, and has no token.`);
      if (!(await this.replace(player, issued))) throw noSuchPlayer(name);
      this.audit('replace-token', { playerId: player.id });
    });
  }

  /**
   * For the server's own shell: a token for the player of this name, who is signed up if need be. One who has a token
   * keeps it. Nothing revokes this one, as it is lost with the process that asked.
   */
  async lend(given: string): Promise<string> {
    const token = derivedToken(randomUUID(), randomUUID());
    const hash = hashOf(token);
    const known = await this.store.players.named(given);
    if (known) await this.store.players.lendToken(known.id, hash);
    else await this.add(checkedName(given), { hash });
    return token;
  }

  private async add(name: string, token: NewToken): Promise<PlayerRecord> {
    const createdAt = this.now();
    const player: PlayerRecord = {
      id: this.ids.player(createdAt),
      name,
      status: 'active',
      nameLocked: false,
      createdAt,
    };
    const { takenBy } = await this.store.players.add(player, token);
    if (takenBy !== undefined) throw nameTaken(name, takenBy);
    return player;
  }

  private async replace({ id }: PlayerRecord, issued: NewToken, only?: string): Promise<boolean> {
    const revoked = await this.store.players.replaceToken(id, issued, this.now(), only);
    for (const tokenHash of revoked ?? []) this.players.revoke(tokenHash);
    return revoked !== null;
  }

  /** `save` stores the new token. The receipt keeps only the salt, from which a repeat derives the token again. */
  private async issue(
    caller: Caller,
    secret: string | undefined,
    save: (token: NewToken) => Promise<void>,
  ): Promise<Credentials> {
    const source = secret ?? randomUUID();
    const salt = await this.idempotency.onceBySecret(caller, secret, async (receipt) => {
      const answer = randomUUID();
      await save({ hash: hashOf(derivedToken(source, answer)), receipt: receipt && { ...receipt, answer } });
      return answer;
    });
    const token = derivedToken(source, salt);
    const player = await this.store.players.withToken(hashOf(token));
    if (player) return { ...shownPlayer(player), token };
    throw new Refusal(
      'idempotency-key-reused',
      'The token that this Idempotency-Key gave has been replaced since.',
    );
  }
}

/**
 * What a repeat must know. A key that could be guessed gets none, and so no repeat, except beside the operator's:
 * a player's old token is no proof, as it may have been replaced for having leaked.
 */
function secretOf(
  { operator, tokenHash }: Pick<Caller, 'operator' | 'tokenHash'>,
  key: string | undefined,
): string | undefined {
  if (key === undefined) return undefined;
  return operator || looksRandom(key) ? `${tokenHash} ${key}` : undefined;
}

/** A UUID or 32 hex digits, or as much as 16 bytes in base 64, whose kinds of character change more often than words'. */
function looksRandom(key: string): boolean {
  const hex = /[0-9a-f]{8}(?:-?[0-9a-f]{4}){4}[0-9a-f]{8}/i.exec(key)?.[0];
  if (hex) return new Set(hex).size >= 8;
  const runs = key.match(/[A-Z][a-z]+|[A-Z]+|[a-z]+|\d+/g) ?? [];
  return key.length >= 22 && new Set(key).size >= 12 && runs.filter((run) => run.length <= 2).length >= 3;
}

function signUpSecret({ operator, tokenHash }: Caller, key: string | undefined): string | undefined {
  return secretOf({ operator, tokenHash: operator ? tokenHash : null }, key);
}

/**
 * The prefix lets people and secret scanners recognise a token. The salt must be the HMAC's key: HMAC replaces a long
 * key by its hash, and the hash of the secret is stored.
 */
function derivedToken(secret: string, salt: string): string {
  return `parlor_${createHmac('sha256', salt).update(secret).digest().toString('hex', 0, TOKEN_BYTES)}`;
}

/** A token is too random to guess, so a fast hash is enough. */
export function hashOf(token: string): string {
  return hash('sha256', token);
}
