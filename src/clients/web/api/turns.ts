// Which matches await the player. A browser allows six connections to a server, so one tab asks for all of them and
// tells the others. Web Locks would choose that tab, but are missing over plain HTTP.
import { signal } from '@preact/signals';
import { allItems, MAX_PAGE, randomHex } from '../../sdk/api';
import { PER_CREATOR } from '../../sdk/matchmaking';
import { ApiError } from '../../sdk/transport';
import { ownName } from '../storage';
import { api } from './client';
import { forget, session, type Session } from './session';

/** The server holds the request only while nothing awaits the player. Otherwise it is repeated this often, for each page. */
const REPEAT_MS = 750;
const RETRY_MS = 1500;
/** After this long without a word from the tab that asks, another takes over. */
const SILENCE_MS = 800;

export interface Turn {
  id: string;
  version: number;
  invited: boolean;
  tournamentId: string | null;
}

type Message = { asker: string } | { playerId: string; turns: Turn[] };

/** The matches in which it is the player's turn, or to which they are invited. It changes only when they do. */
export const turns = signal<Turn[]>([]);

const channel = new BroadcastChannel(ownName('turns'));
/** Of two tabs that ask at once, the older goes on. */
const tab = `${Date.now()} ${randomHex()}`;
let asking = false;
let heardAt = 0;
let dueAt = 0;
let request: AbortController | undefined;

export function watchTurns(): void {
  channel.onmessage = ({ data }: MessageEvent<Message>) => {
    if ('turns' in data) return learn(data.playerId, data.turns);
    heardAt = Date.now();
    if (data.asker > tab) return;
    asking = false;
    request?.abort();
  };
  let player = session.value?.id;
  session.subscribe((next) => {
    if (next?.id !== player) turns.value = [];
    player = next?.id;
    request?.abort();
    dueAt = 0;
  });
  new Worker('ticker.js').onmessage = tick;
}

function tick(): void {
  const player = session.value;
  if (!player) return;
  asking ||= Date.now() - heardAt > SILENCE_MS;
  if (!asking) return;
  channel.postMessage({ asker: tab });
  if (!request && Date.now() >= dueAt) void ask(player);
}

async function ask({ id, token }: Session): Promise<void> {
  const controller = (request = new AbortController());
  const server = api.with({ token, signal: controller.signal });
  const wait = dueAt > 0 && turns.value.length === 0;
  try {
    const matches = await allItems((cursor) =>
      server.turns({ invitations: true, perCreator: PER_CREATOR, cursor }, wait && !cursor),
    );
    const found = matches.map(({ id, version, status, tournamentId }) => ({
      id,
      version,
      tournamentId,
      invited: status === 'waiting',
    }));
    channel.postMessage({ playerId: id, turns: found });
    learn(id, found);
    dueAt = Date.now() + REPEAT_MS * Math.max(1, found.length / MAX_PAGE);
  } catch (error) {
    const failure = error instanceof ApiError ? error : undefined;
    if (!controller.signal.aborted) dueAt = Date.now() + Math.max(RETRY_MS, failure?.retryAfterMs ?? 0);
    // Not at once: the tab that has just replaced the token may be about to store the new one.
    if (failure?.status === 401) setTimeout(() => forget(token), RETRY_MS / 2);
  } finally {
    request = undefined;
  }
}

function learn(playerId: string, found: Turn[]): void {
  if (playerId === session.value?.id && JSON.stringify(found) !== JSON.stringify(turns.value))
    turns.value = found;
}
