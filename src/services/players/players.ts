import { z } from 'zod';
import { invalid, quoted, Refusal } from '../../contract/problems';
import type { Figures, PlayerPage, PlayersQuery, Profile } from '../../contract/types';
import { BOT_NAMES } from '../../engine/bots';
import { toHundredths } from '../../engine/prose';
import { type PlayerRecord, shownPlayer } from '../../player/record';
import { isProvisional, type PlayerRating } from '../../ratings/glicko';
import type { Store } from '../../store/store';
import { type Caller, playerOf } from '../caller';
import type { GameRegistry } from '../games';
import type { OpenStreams } from '../live/open-streams';
import { ID_PATTERN } from '../ids';
import { Pager } from '../paging';
import { idIn, isMe } from './names';

const NAME_PLACE = z.string().regex(/^[^\0]{1,1000}$/);

/** Finding players, and showing them. */
export class PlayerService {
  constructor(
    private readonly store: Store,
    private readonly registry: GameRegistry,
    private readonly streams: OpenStreams,
  ) {}

  /** Whose token this is. `null` if nobody's. */
  withToken(tokenHash: string): Promise<PlayerRecord | null> {
    return this.store.players.withToken(tokenHash);
  }

  /** Looks up a name, `id:ID` or `me`. An erased player is found by none of them. */
  async find(caller: Caller, name: string): Promise<PlayerRecord | null> {
    if (isMe(name)) return playerOf(caller);
    const id = idIn(name);
    if (id === undefined) return this.store.players.named(name);
    const player = ID_PATTERN.test(id) ? (await this.store.players.withIds([id])).get(id) : undefined;
    return player && player.status !== 'erased' ? player : null;
  }

  async named(caller: Caller, name: string): Promise<PlayerRecord> {
    const player = await this.find(caller, name);
    if (!player) throw noSuchPlayer(name);
    return player;
  }

  /** Looks up somebody who is to be given a seat. `field` is where the request named them. */
  async ableToPlay(caller: Caller, name: string, field: string): Promise<PlayerRecord> {
    const player = await this.find(caller, name);
    const accepted = `me, ${BOT_NAMES.join(', ')} or a player's name`;
    if (!player) throw invalid(field, `must be ${accepted}, and nobody ${isKnownAs(name)}`);
    if (player.status !== 'active')
      throw invalid(field, `must be able to play, and ${quoted(player.name)} is suspended`);
    return player;
  }

  async list(caller: Caller, query: PlayersQuery): Promise<PlayerPage> {
    const pager = new Pager('players', NAME_PLACE, query);
    const found = await caller.budget.read(() =>
      this.store.players.startingWith(query.search ?? '', pager.after, pager.wanted),
    );
    return pager.page(found, ({ key }) => key, shownPlayer);
  }

  async profile(caller: Caller, name: string): Promise<Profile> {
    return this.profileOf(caller, await this.named(caller, name));
  }

  async profileOf(caller: Caller, player: PlayerRecord): Promise<Profile> {
    const { ratings } = this.store;
    const profile: Profile = { ...shownPlayer(player), standings: [] };
    for (const row of await ratings.of(player.id)) {
      const rankOf = (): Promise<number> => ratings.rankOf(player.id, row, this.registry.rankingOf(row.game));
      const rank = profile.suspended ? null : await caller.budget.read(rankOf);
      profile.standings.push({ game: row.game, rank, ...figuresOf(row) });
    }
    return profile;
  }

  /** Acts on word that a token was replaced, here or by another process. */
  revoke(tokenHash: string): void {
    this.store.players.forgetToken(tokenHash);
    this.streams.revoke(tokenHash);
  }
}

export function noSuchPlayer(name: string): Refusal {
  const advice = idIn(name) === undefined ? 'Check the spelling.' : 'They may have been erased.';
  return new Refusal('not-found', `No player ${isKnownAs(name)}. ${advice}`);
}

/** `is called "Ada"`, or `has the id "…"`. */
function isKnownAs(name: string): string {
  const id = idIn(name);
  return id === undefined ? `is called ${quoted(name)}` : `has the id ${quoted(id)}`;
}

export function figuresOf(own: PlayerRating): Figures {
  const { rating, deviation, played, wins, losses, draws } = own;
  const shown = { rating: toHundredths(rating), deviation: toHundredths(deviation) };
  return { ...shown, provisional: isProvisional(own), played, wins, losses, draws };
}
