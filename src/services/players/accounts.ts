import { randomUUID } from 'node:crypto';
import { invalid, Refusal } from '../../contract/problems';
import type { PlayerChange, Profile } from '../../contract/types';
import { isBot } from '../../engine/bots';
import type { PlayerRecord } from '../../match/record';
import type { PlayerEdit } from '../../store/writing/players';
import { type Caller, playerOf } from '../caller';
import type { MatchDependencies } from '../matches/dependencies';
import type { AmendmentService } from './amendments';
import { anonymousName, checkedName, nameTaken } from './names';
import { noSuchPlayer } from './players';

/** Renaming, suspending and erasing. Each answers only once all of the player's matches have followed. */
export class AccountService {
  constructor(
    private readonly deps: MatchDependencies,
    private readonly amendments: AmendmentService,
  ) {}

  async change(caller: Caller, given: string, { name, suspended }: PlayerChange): Promise<Profile> {
    const { players, store } = this.deps;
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
    return players.profileOf(caller, (await store.players.withIds([player.id])).get(player.id) ?? player);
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
    const player = await this.deps.players.named(caller, given);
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
    const { store, players, audit, now } = this.deps;
    const done = await store.players.edit({ ...edit, playerId, stamp: randomUUID(), now: now() });
    if (!done) throw noSuchPlayer(name);
    if (done.takenBy !== undefined) throw nameTaken(edit.name ?? name, done.takenBy);
    for (const tokenHash of done.revoked) players.revoke(tokenHash);
    if (caller.operator) for (const act of acts) if (act) audit(act, { playerId });
    await this.amendments.complete(playerId);
  }
}
