// Which matches await the player. A browser allows six connections to a server, so one tab asks for all of them and
// tells the others. Web Locks would choose that tab, but are missing over plain HTTP.
import { signal } from '@preact/signals';
import { allItems, MAX_PAGE, randomHex } from '../../sdk/api';
import { PER_CREATOR } from '../../sdk/matchmaking';
import { ApiError } from '../../sdk/transport';
import { ownName } from '../storage';
import { api } from './client';
import { dropToken, session, type Session } from './session';

/**
 * The server holds the request only while nothing awaits the player. Otherwise it is repeated this often, for each
 * page.
 */
const REPEAT_MS = 750;
const RETRY_MS = 1500;
/** After this long without a word from the tab that asks, another takes over. */
const SILENCE_MS = 800;

interface Turn {
  id: string;
  version: number;
  invited: boolean;
  tournamentId: string | null;
}

type Message = { leader: string } | { playerId: string; turns: Turn[] };

/** The matches in which it is the player's turn, or to which they are invited. It changes only when they do. */
export const turns = signal<Turn[]>([]);

const channel = new BroadcastChannel(ownName('turns'));
/** This tab's id. If two tabs poll at once, the one with the lower id, which is the older, goes on. */
const tab = `${Date.now()} ${randomHex()}`;
let leading = false;
let heardAt = 0;
let dueAt = 0;
let request: AbortController | undefined;

export function watchTurns(): void {
  channel.onmessage = ({ data }: MessageEvent<Message>) => {
    if ('turns' in data) return update(data.playerId, data.turns);
    heardAt = Date.now();
    if (data.leader > tab) return;
    leading = false;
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
  leading ||= Date.now() - heardAt > SILENCE_MS;
  if (!leading) return;
  channel.postMessage({ leader: tab });
  if (!request && Date.now() >= dueAt) void poll(player);
}

async function poll({ id, token }: Session): Promise<void> {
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
    update(id, found);
    dueAt = Date.now() + REPEAT_MS * Math.max(1, found.length / MAX_PAGE);
  } catch (error) {
    const failure = error instanceof ApiError ? error : undefined;
    if (!controller.signal.aborted) dueAt = Date.now() + Math.max(RETRY_MS, failure?.retryAfterMs ?? 0);
    // The token is dropped after a delay, as another tab may have just replaced it and be about to store the new one.
    if (failure?.status === 401) setTimeout(() => dropToken(token), RETRY_MS / 2);
  } finally {
    request = undefined;
  }
}

function update(playerId: string, found: Turn[]): void {
  if (playerId === session.value?.id && JSON.stringify(found) !== JSON.stringify(turns.value))
    turns.value = found;
}
