import { eventually } from '../../support/client';

export const ME = { player: 'me' };
export const OPEN = {};
export const BOT = { player: 'bot:random' };
export const EXPERT = { player: 'bot:expert' };

export const SECOND = 1000;
export const HOUR = 3600 * SECOND;
export const DAY = 24 * HOUR;

export const CUSTOM_TEAM = { heroes: [{ name: 'Ox', attacks: [{ name: 'Charge', min: 7, max: 9 }] }] };

/** With two seats: B0 Y6 Y8 G6 GS against AT R6 Y9 G7 R1, with R4 on top. */
export const UNO_SEED = 'vector-5';

export const pathOf = ({ id }, rest = '') => `/v1/matches/${id}${rest}`;
export const idsOf = (matches) => matches.map(({ id }) => id);
export const numbersOf = (moves) => moves.map(({ number }) => number);
export const upTo = (last) => Array.from({ length: last }, (_, index) => index + 1);

export function signUps(server, count) {
  return Promise.all(upTo(count).map(() => server.signUp()));
}

/** A problem's code, or the status of any other answer. The client has checked that code and status agree. */
export async function verdictOf(request) {
  const { status, body } = await request;
  return body.code ?? status;
}

/** How many of these requests, sent at once, got each verdict. */
export async function tallyOf(requests) {
  const tally = {};
  for (const verdict of await Promise.all(requests.map(verdictOf)))
    tally[verdict] = (tally[verdict] ?? 0) + 1;
  return tally;
}

/** The fields that a 400 names. */
export async function faultyFields(request) {
  const { body } = await request.expect(400);
  return body.errors.map(({ field }) => field);
}

/** Resolves once the server holds exactly this many streams and waits. */
export function holding(server, count) {
  return eventually(() => server.running.services.load().streams === count);
}

/** Sends a request that waits. Resolves once it is the server's only hold, with the answer still to come. */
export async function held(server, request) {
  await holding(server, 0);
  const answer = request.then((response) => response);
  await holding(server, 1);
  return { answer };
}

/** For calling a service directly, as a request with this player's token would. */
export function callerOf(server, player) {
  return { player, retry: null, budget: server.running.services.budgets.of(player.id) };
}
