import { hash, randomBytes } from 'node:crypto';
import { quoted, Refusal } from '../../contract/problems';
import type { Credentials, Figures, Player, Profile, SignUpRequest } from '../../contract/types';
import { toHundredths } from '../../engine/prose';
import type { PlayerRecord } from '../../match/record';
import { isProvisional, type Standing } from '../../ratings/standings';
import type { Store } from '../../store/store';
import { type Caller, type Now, playerOf, wrongToken } from '../caller';
import type { Ids } from '../ids';
import type { OpenStreams } from '../live/open-streams';
import { checkedName, generatedName, isMe } from './names';

function shown({ id, name, createdAt }: PlayerRecord): Player {
  return { id, name, createdAt: new Date(createdAt).toISOString() };
}

export class PlayerService {
  constructor(
    private readonly store: Store,
    private readonly streams: OpenStreams,
    private readonly ids: Ids,
    private readonly now: Now,
  ) {}

  async signUp(request: SignUpRequest): Promise<Credentials> {
    const name = request.name === undefined ? generatedName() : checkedName(request.name);
    const createdAt = this.now();
    const player = { id: this.ids.player(createdAt), name, createdAt };
    const token = newToken();
    if (await this.store.players.add(player, hashOf(token))) return { ...shown(player), token };
    if (request.name === undefined) return this.signUp(request);
    throw new Refusal(
      'name-taken',
      `Somebody is called ${quoted(name)} already. Choose another name, or leave it out.`,
    );
  }

  /** Whose token this is. `null` if nobody's. */
  withToken(tokenHash: string): Promise<PlayerRecord | null> {
    return this.store.players.withToken(tokenHash);
  }

  /** Looks up a name, or `me`. */
  async find(caller: Caller, name: string): Promise<PlayerRecord | null> {
    return isMe(name) ? playerOf(caller) : this.store.players.named(name);
  }

  async profile(caller: Caller, name: string): Promise<Profile> {
    const player = await this.find(caller, name);
    if (!player) throw new Refusal('not-found', `No player is called ${quoted(name)}. Check the spelling.`);
    const standings = await this.store.standings.of(player.id);
    return { ...shown(player), standings: standings.map((row) => ({ game: row.game, ...figuresOf(row) })) };
  }

  async replaceToken(caller: Caller): Promise<Credentials> {
    const player = playerOf(caller);
    const token = newToken();
    const old = caller.tokenHash ?? undefined;
    const revoked = await this.store.players.replaceToken(player.id, hashOf(token), this.now(), old);
    if (revoked.length === 0) throw wrongToken();
    for (const tokenHash of revoked) this.revoke(tokenHash);
    return { ...shown(player), token };
  }

  /** Acts on word that a token was replaced, here or by another process. */
  revoke(tokenHash: string): void {
    this.store.players.forgetToken(tokenHash);
    this.streams.revoke(tokenHash);
  }
}

export function figuresOf(standing: Standing): Figures {
  const { rating, deviation, played, wins, losses, draws } = standing;
  const shown = { rating: toHundredths(rating), deviation: toHundredths(deviation) };
  return { ...shown, provisional: isProvisional(standing), played, wins, losses, draws };
}

/** The prefix lets people and secret scanners recognise one. */
export function newToken(): string {
  return `parlor_${randomBytes(24).toString('hex')}`;
}

/** A token is too random to guess, so a fast hash is enough. */
export function hashOf(token: string): string {
  return hash('sha256', token);
}
