import { setTimeout as sleep } from 'node:timers/promises';
import { type Api, MAX_PAGE, randomHex } from '../sdk/api';
import { hasEnded, isMyTurn } from '../sdk/state';
import { isRefusal } from '../sdk/transport';
import type { Match, MatchRequest, Schemas } from '../sdk/types';
import type { Outcome, Runner } from './runner';

// How a program finds its matches: in a tournament, or by matchmaking and invitations.

/** While any turn awaits us, the server answers at once and does not hold the request. We then ask this often. */
const POLL_MS = 200;
const LOBBY_POLL_MS = 1000;
const MOST_AT_ONCE = 8;
/** The most matches at once against one opponent, so that nobody takes up all of them. */
const MOST_WITH_ONE = 2;
const OFFER_SECONDS = 60;
/** When no match has begun for this long, the program looks for another, as its opponents may have left. */
const PATIENCE_MS = 30_000;
const PAUSE_AFTER_FAULT_MS = 1000;

type OnOutcome = (outcome: Outcome) => void;

/** Plays the turns of one tournament, and of nothing else, until the signal. */
export async function playTournament(
  api: Api,
  id: string,
  over: AbortSignal,
  play: (match: Match) => Promise<void>,
): Promise<void> {
  try {
    for (;;) {
      const { items: turns } = await api.with({ signal: over }).turns({});
      const match = turns.find(({ tournamentId }) => tournamentId === id);
      if (match) await play(match);
      else if (turns.length > 0) await sleep(POLL_MS, null, { signal: over });
    }
  } catch (error) {
    if (!(over.aborted && isAbort(error, over))) throw error;
  }
}

/**
 * Meets strangers on these terms, accepts invitations, and plays every turn of the game, until the signal or a
 * failure.
 */
export async function playAnyone(
  runner: Runner,
  terms: Schemas['MatchmakingRequest'],
  seats: number,
  stop: AbortSignal,
  onOutcome: OnOutcome,
): Promise<void> {
  const { api } = runner;
  const failed = new AbortController();
  const signal = AbortSignal.any([stop, failed.signal]);
  const playing = new Map<string, { opponents: string[]; ended: Promise<void> }>();
  const refused = new Set<string>();
  let seekFrom = 0;

  function begin(match: Match): void {
    const play = async (): Promise<void> => {
      const outcome = await runner.play(match, () => playing.size >= MOST_AT_ONCE);
      if (outcome.fault || hasEnded(outcome.match)) onOutcome(outcome);
      if (playing.size === 1) seekFrom = Date.now() + (outcome.fault ? PAUSE_AFTER_FAULT_MS : 0);
    };
    seekFrom = Date.now() + PATIENCE_MS;
    const ended = play()
      .catch((error: unknown) => failed.abort(error))
      .finally(() => playing.delete(match.id));
    playing.set(match.id, { opponents: opponentsIn(match), ended });
  }

  function hasRoomFor(match: Match): boolean {
    const met = [...playing.values()].flatMap(({ opponents }) => opponents);
    const often = (id: string): boolean => met.filter((other) => other === id).length >= MOST_WITH_ONE;
    return playing.size < MOST_AT_ONCE && !opponentsIn(match).some(often);
  }

  async function takeTurns(): Promise<never> {
    for (;;) {
      const { items: turns } = await api.with({ signal }).turns({ invitations: true, perCreator: 2 });
      for (const match of turns) {
        if (match.game !== terms.game || playing.has(match.id) || refused.has(match.id)) continue;
        if (!hasRoomFor(match)) continue;
        if (isMyTurn(match)) begin(match);
        else
          await api
            .join(match, {})
            .catch((error: unknown) => (isRefusal(error) ? refused.add(match.id) : Promise.reject(error)));
      }
      if (turns.length > 0) await sleep(POLL_MS, null, { signal });
    }
  }

  async function seek(): Promise<never> {
    for (;;) {
      while (Date.now() < seekFrom || playing.size >= MOST_AT_ONCE) await sleep(POLL_MS, null, { signal });
      const match = await (seats === 2 ? meet(api, terms, signal) : gather(api, terms, seats, signal));
      // Its first turn may be the opponent's.
      if (match.status === 'active') seekFrom = Date.now() + PATIENCE_MS;
    }
  }

  const loops = [takeTurns(), seek()].map((loop) => loop.catch((error: unknown) => failed.abort(error)));
  await Promise.all(loops);
  if (!stop.aborted) throw failed.signal.reason;
  await Promise.all([...playing.values()].map(({ ended }) => ended));
}

/** Keeps an offer open until somebody takes it. At the signal it is withdrawn. */
async function meet(api: Api, terms: Schemas['MatchmakingRequest'], signal: AbortSignal): Promise<Match> {
  const request = { ...terms, expiresIn: OFFER_SECONDS, entropy: randomHex() };
  let offer = await api.findMatch(request);
  try {
    while (offer.status === 'waiting') {
      offer = await api.with({ signal }).waitForMatch(offer);
      if (offer.status === 'waiting') offer = await api.findMatch({ ...request, renew: offer.id });
    }
    return offer;
  } catch (error) {
    await api.abort(offer.id).catch(() => {});
    throw error;
  }
}

/**
 * Matchmaking pairs only two. For a larger table we take a seat in the oldest open match on our terms, or else open
 * one. At the signal we leave it.
 */
async function gather(
  api: Api,
  { game, options, clock }: Schemas['MatchmakingRequest'],
  seats: number,
  signal: AbortSignal,
): Promise<Match> {
  const refused = new Set<string>();
  const joinOneBefore = async (own?: Match): Promise<Match | undefined> => {
    const { items } = await api.matches({ game, joinable: true, limit: MAX_PAGE });
    for (const open of items.toSorted((a, b) => (a.id < b.id ? -1 : 1))) {
      if (own && open.id >= own.id) break;
      if (refused.has(open.id) || open.seats.length !== seats || open.clock?.seconds !== clock?.seconds)
        continue;
      try {
        return await api.join(open, { options: options ?? {} });
      } catch (error) {
        if (!isRefusal(error)) throw error;
        refused.add(open.id);
      }
    }
    return undefined;
  };
  const open = Array.from({ length: seats - 1 }, () => ({}));
  // The server checks these against schemas that the types may never have heard of.
  const request = { game, options, clock, listed: true, seats: [{ player: 'me' }, ...open] } as MatchRequest;
  let table = (await joinOneBefore()) ?? (await api.createMatch(request));
  try {
    while (table.status === 'waiting') {
      await sleep(LOBBY_POLL_MS, null, { signal });
      table = await api.match(table.id);
      // Programs that start together each open a match. All but the first then move to the oldest.
      const isOurs = table.status === 'waiting' && table.creatorId === table.seats[table.you ?? 0]?.playerId;
      const older = isOurs && (await joinOneBefore(table));
      if (!older) continue;
      await api.withdraw(table.id);
      table = older;
    }
    return table;
  } catch (error) {
    await api.abort(table.id).catch(() => {});
    throw error;
  }
}

function opponentsIn({ seats, you }: Match): string[] {
  return seats.flatMap(({ seat, status, playerId }) =>
    seat !== you && status === 'seated' && playerId ? [playerId] : [],
  );
}

function isAbort(error: unknown, { reason }: AbortSignal): boolean {
  return error === reason || Reflect.get(Object(error), 'name') === 'AbortError';
}
