import { quoted, Refusal } from '../../contract/problems';
import type { Credentials, Player, Profile, SignUpRequest } from '../../contract/types';
import type { PlayerRecord } from '../../store/records';
import type { Store } from '../../store/store';
import { type Caller, type Now, playerOf, wrongToken } from '../caller';
import type { Ids } from '../ids';
import type { Holds } from '../live/holds';
import { figuresOf } from './figures';
import { checkedName, generatedName, isMe } from './names';
import { hashOf, newToken } from './tokens';

function shown({ id, name, createdAt }: PlayerRecord): Player {
  return { id, name, createdAt: new Date(createdAt).toISOString() };
}

export class PlayerService {
  constructor(
    private readonly store: Store,
    private readonly holds: Holds,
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
    this.holds.revoke(tokenHash);
  }
}
