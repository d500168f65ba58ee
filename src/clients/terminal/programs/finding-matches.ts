import { setTimeout as sleep } from 'node:timers/promises';
import { type Api, randomHex } from '../../sdk/api';
import { hasEnded, isMyTurn } from '../../sdk/state';
import { isRefusal } from '../../sdk/transport';
import type { Match, Schemas } from '../../sdk/types';
import type { Outcome, Runner } from './runner';

// How a program finds its matches: in a tournament, or by matchmaking and invitations.

/** While any turn awaits us, the server answers at once and does not hold the request. We then ask this often. */
const POLL_MS = 200;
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
  runner: Runner,
  id: string,
  over: AbortSignal,
  onOutcome: OnOutcome,
): Promise<void> {
  try {
    for (;;) {
      const { items: turns } = await runner.api.with({ signal: over }).turns({});
      const match = turns.find(({ tournamentId }) => tournamentId === id);
      if (match) onOutcome(await runner.play(match));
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
      const match = await meet(api, terms, signal);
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
      if (offer.status === 'waiting') offer = await api.findMatch(request);
    }
    return offer;
  } catch (error) {
    await api.abort(offer.id).catch(() => {});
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
