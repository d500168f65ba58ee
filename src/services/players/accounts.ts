import { randomUUID } from 'node:crypto';
import { invalid, Refusal } from '../../contract/problems';
import type { PlayerChange, Profile } from '../../contract/types';
import { isBot } from '../../engine/bots';

import type { PlayerEdit } from '../../store/writing/players';
import { type Audit, type Caller, type Now, playerOf } from '../caller';
import type { AccountChangeService } from './account-changes';
import { anonymousName, checkedName, nameTaken } from './names';
import { noSuchPlayer, type PlayerService } from './players';
import type { PlayerRecord } from '../../player/record';
import type { Store } from '../../store/store';

/** Renaming, suspending and erasing. Each answers only once all of the player's matches have followed. */
export class AccountService {
  constructor(
    private readonly store: Store,
    private readonly players: PlayerService,
    private readonly now: Now,
    private readonly audit: Audit,
    private readonly accountChanges: AccountChangeService,
  ) {}

  async change(caller: Caller, given: string, { name, suspended }: PlayerChange): Promise<Profile> {
    const player = await this.toBeChanged(caller, given);
    if (suspended !== undefined && !caller.operator)
      throw new Refusal('forbidden', 'Only the operator can suspend or restore a player.');
    if (name === undefined && suspended === undefined) throw invalid('body', 'must have name or suspended');
    const status = suspended === undefined ? undefined : suspended ? 'suspended' : 'active';
    const acts = [
      name !== undefined && 'rename',
      suspended === true && 'suspend',
      suspended === false && 'restore',
    ];
    await this.edit(caller, player, { name: name === undefined ? name : checkedName(name), status }, acts);
    return this.players.profileOf(
      caller,
      (await this.store.players.withIds([player.id])).get(player.id) ?? player,
    );
  }

  async erase(caller: Caller, given: string): Promise<void> {
    await this.edit(
      caller,
      await this.toBeChanged(caller, given),
      { name: anonymousName(), status: 'erased' },
      ['erase'],
    );
  }

  private async toBeChanged(caller: Caller, given: string): Promise<PlayerRecord> {
    const player = await this.players.named(caller, given);
    if (!caller.operator && playerOf(caller).id !== player.id)
      throw new Refusal('forbidden', 'Only that player, or the operator, can do this.');
    if (isBot(player.id))
      throw new Refusal('forbidden', `${player.name} is played by the server, and stays as it is.`);
    return player;
  }

  private async edit(
    caller: Caller,
    { id: playerId, name }: PlayerRecord,
    edit: Pick<PlayerEdit, 'name' | 'status'>,
    acts: readonly (string | false)[],
  ): Promise<void> {
    const done = await this.store.players.edit({ ...edit, playerId, stamp: randomUUID(), now: this.now() });
    if (!done) throw noSuchPlayer(name);
    if (done.takenBy !== undefined) throw nameTaken(edit.name ?? name, done.takenBy);
    for (const tokenHash of done.revoked) this.players.revoke(tokenHash);
    if (caller.operator) for (const act of acts) if (act) this.audit(act, { playerId });
    await this.accountChanges.complete(playerId);
  }
}
