import { setTimeout as sleep } from 'node:timers/promises';
import { pino } from 'pino';
import { quoted, Refusal, SetupError } from '../contract/problems';
import type { Player } from '../contract/types';
import { listed } from '../engine/prose';
import { playersText } from '../http/text/players';
import { environment, readSettings } from '../server/settings';
import { openCore } from '../server/start';
import type { Caller } from '../services/caller';
import type { AccountService } from '../services/players/accounts';
import { isMe } from '../services/players/names';
import type { Services } from '../services/services';
import { TICK_MS } from '../services/upkeep';
import { describeLocation } from '../store/database/location';
import type { Store } from '../store/store';

// The operator's acts from the server's shell. They go through the same services, whether a server runs or not.

function operatorOf({ budgets }: Services): Caller {
  return {
    player: null,
    tokenHash: null,
    operator: true,
    address: 'shell',
    budget: budgets.ofServer('shell'),
    arrivedSince: 0,
    retry: null,
    hangUp: () => new AbortController().signal,
  };
}

type Work<T> = (services: Services, operator: Caller, store: Store) => Promise<T>;

export interface ChangeOptions {
  withoutGames?: boolean;
}

async function withServices<T>(work: Work<T>, { migrate = false } = {}): Promise<T> {
  const { services, store, close } = await openCore(
    readSettings(environment()),
    pino({ level: 'error' }, process.stderr),
    { migrate },
  );
  return work(services, operatorOf(services), store).finally(close);
}

/** A running server on SQLite hears of another process's change at its next heartbeat, so this returns only after one. */
async function change<T>(work: Work<T>): Promise<T> {
  const done = await withServices(work);
  await sleep(1.5 * TICK_MS);
  return done;
}

/** This shell may only lack the server's GAMES. Going on would then guess at texts, and call off what could be won. */
function editAccount<T>(
  name: string,
  { withoutGames }: ChangeOptions,
  work: (accounts: AccountService, operator: Caller) => Promise<T>,
): Promise<T> {
  return change(async ({ players, registry, accounts }, operator, store) => {
    const { id } = await players.named(operator, person(name));
    const missing = withoutGames ? [] : await store.accountChanges.gamesAmong(id, registry.absent);
    if (missing.length === 0) return work(accounts, operator);
    throw new SetupError(
      `This player has matches of ${listed(missing)}. Set GAMES as the server has it or, if that game is gone for good, add --without-games.`,
    );
  });
}

export async function list(search: string | undefined): Promise<void> {
  const items: Player[] = [];
  await withServices(async ({ players }, operator) => {
    for (let cursor: string | null | undefined; cursor !== null;) {
      const page = await players.list(operator, { search, cursor, limit: 200 });
      items.push(...page.items);
      cursor = page.nextCursor;
    }
  });
  console.log(playersText({ items, nextCursor: null }));
}

/** A name that is refused does not keep the others from being added. */
export async function add(names: readonly string[]): Promise<void> {
  const addAll = async ({ tokens }: Services, operator: Caller): Promise<void> => {
    for (const given of names) {
      try {
        const { name, token } = await tokens.signUp(operator, { name: given });
        console.log(`${name}\t${token}`);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        console.error(`Not added, ${quoted(given)}: ${error.message}`);
        process.exitCode = 1;
      }
    }
  };
  // A class may be signed up before the first start.
  await withServices(addAll, { migrate: true });
  if (process.stderr.isTTY)
    console.error(`They are kept in ${describeLocation(readSettings(environment()).database)}`);
}

export async function rename(name: string, newName: string, options: ChangeOptions): Promise<void> {
  const renamed = await editAccount(name, options, (accounts, operator) =>
    accounts.change(operator, name, { name: newName }),
  );
  console.log(`Renamed to ${renamed.name}.`);
}

export async function setSuspended(name: string, suspended: boolean, options: ChangeOptions): Promise<void> {
  const player = await editAccount(name, options, (accounts, operator) =>
    accounts.change(operator, name, { suspended }),
  );
  console.log(`${player.name} is ${suspended ? 'suspended' : 'restored'}.`);
}

export async function setNameLocked(name: string, nameLocked: boolean): Promise<void> {
  const player = await change(({ accounts }, operator) =>
    accounts.change(operator, person(name), { nameLocked }),
  );
  console.log(`The name ${player.name} is ${nameLocked ? 'locked' : 'unlocked'}.`);
}

export async function clearLabels(name: string, options: ChangeOptions): Promise<void> {
  const player = await editAccount(name, options, (accounts, operator) =>
    accounts.change(operator, name, { clearLabels: true }),
  );
  console.log(`The labels of ${player.name} are cleared.`);
}

export async function erase(name: string, options: ChangeOptions): Promise<void> {
  await editAccount(name, options, (accounts, operator) => accounts.erase(operator, name));
  console.log('Erased.');
}

/** Prints the token alone, so that a script can capture it. */
export async function token(name: string): Promise<void> {
  console.log((await change(({ tokens }, operator) => tokens.replaceLost(operator, person(name)))).token);
}

function person(name: string): string {
  if (isMe(name)) throw new SetupError('"me" does not work in this command. Give the player\'s name.');
  return name;
}
