// Which matches await the player. A browser allows six connections to a server, so one tab asks for all of them and
// tells the others. Web Locks would choose that tab, but are missing over plain HTTP.
import { signal } from '@preact/signals';
import { allItems, MAX_PAGE, randomHex } from '../../sdk/api';
import { PER_CREATOR } from '../../sdk/matchmaking';
import { ApiError } from '../../sdk/transport';
import { ownName } from '../storage';
import { api } from './client';
import { dropToken, session, type Session } from './session';

/** The rest after an answer, for each full page of turns in it. */
const REST_MS = 750;
const RETRY_MS = 1500;
/** After this long without a word from the tab that asks, another takes over. */
const SILENCE_MS = 800;

interface Turn {
  id: string;
  version: number;
  invited: boolean;
  /** Whether a clock runs on it. */
  timed: boolean;
  tournamentId: string | null;
}

/** The server holds a request for as long as the turns still have the `digest` that it names. */
interface TurnList {
  playerId: string;
  digest: string;
  turns: Turn[];
}

/** What the tab that asks tells the others, at every tick. */
interface Message {
  leader: string;
  list?: TurnList;
}

/** The matches in which it is the player's turn, or to which they are invited. It changes only when they do. */
export const turns = signal<Turn[]>([]);

const channel = new BroadcastChannel(ownName('turns'));
/** This tab's id. If two tabs ask at once, the one with the lower id, which is the older, goes on. */
const tab = `${Date.now()} ${randomHex()}`;
let list: TurnList | undefined;
let leading = false;
let heardAt = 0;
let dueAt = 0;
let request: AbortController | undefined;

export function watchTurns(): void {
  channel.onmessage = ({ data }: MessageEvent<Message>) => {
    heardAt = Date.now();
    if (leading && data.leader > tab) return;
    leading = false;
    request?.abort();
    if (data.list) update(data.list);
  };
  session.subscribe((player) => {
    if (list && list.playerId !== player?.id) {
      list = undefined;
      turns.value = [];
    }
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
  channel.postMessage({ leader: tab, list } satisfies Message);
  if (!request && Date.now() >= dueAt) void poll(player);
}

async function poll({ id: playerId, token }: Session): Promise<void> {
  const controller = (request = new AbortController());
  const server = api.with({ token, signal: controller.signal });
  const query = { invitations: true, perCreator: PER_CREATOR };
  try {
    const first = await server.turns({ ...query, afterDigest: list?.digest ?? 'first' });
    const matches = await allItems(async (cursor) =>
      cursor ? server.turns({ ...query, cursor }, false) : first,
    );
    const found = matches.map(({ id, version, status, deadline, tournamentId }) => ({
      id,
      version,
      tournamentId,
      invited: status === 'waiting',
      timed: deadline !== null,
    }));
    update({ playerId, digest: first.digest ?? 'first', turns: found });
    dueAt = Date.now() + (REST_MS * found.length) / MAX_PAGE;
    channel.postMessage({ leader: tab, list } satisfies Message);
  } catch (error) {
    const failure = error instanceof ApiError ? error : undefined;
    if (!controller.signal.aborted) dueAt = Date.now() + Math.max(RETRY_MS, failure?.retryAfterMs ?? 0);
    // The token is dropped after a delay, as another tab may have just replaced it and be about to store the new one.
    if (failure?.status === 401) setTimeout(() => dropToken(token), RETRY_MS / 2);
  } finally {
    request = undefined;
  }
}

function update(next: TurnList): void {
  if (next.playerId !== session.value?.id) return;
  list = next;
  if (JSON.stringify(next.turns) !== JSON.stringify(turns.value)) turns.value = next.turns;
}
