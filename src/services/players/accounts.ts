import { randomUUID } from 'node:crypto';
import { invalid, Refusal } from '../../contract/problems';
import type { PlayerChange, Profile } from '../../contract/types';
import { isBot } from '../../engine/bots';
import type { PlayerRecord } from '../../player/record';
import type { Players } from '../../store/players';
import type { PlayerEdit } from '../../store/writing/players';
import { type Audit, type Caller, type Now, playerOf, wrongToken } from '../caller';
import type { Idempotency } from '../idempotency';
import type { AccountChangeService } from './account-changes';
import { anonymousName, checkedName, nameTaken } from './names';
import { noSuchPlayer, type PlayerService } from './players';

/** What a receipt keeps of a changed player. It holds no name, so a later rename or erasure need not look for it. */
type Kept = Pick<PlayerRecord, 'id' | 'status' | 'nameLocked'>;

/** Renaming, clearing labels, suspending and erasing. Each answers only once the player's matches have followed. */
export class AccountService {
  constructor(
    private readonly store: Players,
    private readonly players: PlayerService,
    private readonly changes: AccountChangeService,
    private readonly idempotency: Idempotency,
    private readonly now: Now,
    private readonly audit: Audit,
  ) {}

  async change(caller: Caller, given: string, request: PlayerChange): Promise<Profile> {
    const { name, suspended, nameLocked, clearLabels } = request;
    const kept = await this.idempotency.once(caller, async (receipt): Promise<Kept> => {
      const player = await this.toBeChanged(caller, given);
      if (!caller.operator && (suspended !== undefined || nameLocked !== undefined || clearLabels))
        throw new Refusal(
          'forbidden',
          'Only the operator can suspend or restore a player, lock a name or clear labels.',
        );
      if (actsOf(request).length === 0)
        throw invalid('body', 'must have name, suspended or nameLocked, or clearLabels as true');
      const status = suspended === undefined ? undefined : suspended ? 'suspended' : 'active';
      const answer = {
        id: player.id,
        status: status ?? player.status,
        nameLocked: nameLocked ?? player.nameLocked,
      };
      const edit = { name: name === undefined ? name : checkedName(name), status, nameLocked } as const;
      await this.edit(
        caller,
        player,
        { ...edit, clearLabels, receipt: receipt && { ...receipt, answer } },
        actsOf(request),
      );
      return answer;
    });
    const rewritesMatches = name !== undefined || clearLabels;
    await (rewritesMatches ? this.changes.complete(kept.id) : this.changes.applyStatus(kept.id));
    const player = (await this.store.withIds([kept.id])).get(kept.id);
    if (!player) throw noSuchPlayer(given);
    return this.players.profileOf(caller, { ...player, ...kept });
  }

  async erase(caller: Caller, given: string): Promise<void> {
    // An erased player's token no longer works, and their own receipts are deleted. Knowing the token finds this one.
    const secret = `${caller.tokenHash} ${caller.retry?.key}`;
    const playerId = await this.idempotency.onceBySecret(caller, secret, async (receipt) => {
      if (!caller.player && !caller.operator) throw wrongToken();
      const player = await this.toBeChanged(caller, given);
      const edit = { name: anonymousName(), status: 'erased' } as const;
      await this.edit(caller, player, { ...edit, receipt: receipt && { ...receipt, answer: player.id } }, [
        'erase',
      ]);
      return player.id;
    });
    await this.changes.complete(playerId);
  }

  private async toBeChanged(caller: Caller, given: string): Promise<PlayerRecord> {
    const player = await this.players.named(caller, given);
    if (!caller.operator && playerOf(caller).id !== player.id)
      throw new Refusal('forbidden', 'Only that player, or the operator, can do this.');
    if (isBot(player.id)) throw new Refusal('forbidden', `${player.name} is a bot, and cannot be changed.`);
    return player;
  }

  private async edit(
    { operator }: Caller,
    { id: playerId, name }: PlayerRecord,
    edit: Pick<PlayerEdit, 'name' | 'status' | 'nameLocked' | 'clearLabels' | 'receipt'>,
    acts: readonly string[],
  ): Promise<void> {
    const done = await this.store.edit({
      ...edit,
      playerId,
      byOperator: operator,
      stamp: randomUUID(),
      now: this.now(),
    });
    if (done === 'erased') throw noSuchPlayer(name);
    if (done === 'locked')
      throw new Refusal('forbidden', 'The operator has locked your name. Ask them to change it.');
    if ('takenBy' in done) throw nameTaken(edit.name ?? name, done.takenBy);
    for (const tokenHash of done.revoked) this.players.revoke(tokenHash);
    if (operator) for (const act of acts) this.audit(act, { playerId });
  }
}

/** The lines that a change adds to the operator's log. */
function actsOf({ name, suspended, nameLocked, clearLabels }: PlayerChange): string[] {
  return [
    ...(name === undefined ? [] : ['rename']),
    ...(suspended === undefined ? [] : [suspended ? 'suspend' : 'restore']),
    ...(nameLocked === undefined ? [] : [nameLocked ? 'lock-name' : 'unlock-name']),
    ...(clearLabels ? ['clear-labels'] : []),
  ];
}
