import { setTimeout as sleep } from 'node:timers/promises';

/** Long enough for a busy machine to take the steps before and after an outage. */
const SECONDS = 5;

/** A match that its first player, who is to move, will lose unless the clock stops. */
export async function timedMatch(server) {
  const [ada, grace] = [await server.signUp(), await server.signUp()];
  const clock = { seconds: SECONDS, onTimeout: 'forfeit' };
  const { id } = await ada.start({ game: 'tic-tac-toe', clock }, grace);
  await ada.move(id, 'a1');
  const { match } = await grace.move(id, 'a2');
  return { ada, grace, match };
}

export function pastDeadline({ deadline }) {
  return sleep(Math.max(0, Date.parse(deadline) + 100 - Date.now()));
}

/** The match as it is after its next change. */
export function nextVersion(client, { id, version }) {
  return client.read(`/v1/matches/${id}?afterVersion=${version}&wait=50`);
}

export async function expectTimeGivenBack(client, match) {
  const { status, deadline } = await nextVersion(client, match);
  expect(status).toBe('active');
  expect(Date.parse(deadline)).toBeGreaterThan(Date.parse(match.deadline));
}
