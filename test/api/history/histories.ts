import { keyOf, Random } from '../../../src/engine/random';
import { playOut } from '../../support/client';
import { callerOf } from '../matches/requests';

const HOUR = 3_600_000;
const NAMES = ['Ada', 'Grace', 'Zoë', '李雷'];
const BOTS = ['bot:random', 'bot:casual'];
const LABELS = [null, null, null, 'Red', 'RED', 'Équipe', 'Grace'];
const TAGS = [null, 'class-a', 'class-b'];
const GAMES = [
  { game: 'pseudo-war', options: { rounds: 2 } },
  { game: 'rock-paper-scissors' },
  { game: 'tic-tac-toe' },
  { game: 'uno-express' },
  { game: 'battle-arena' },
];

export const randomOf = (seed) => new Random(keyOf(seed, []), 'test');

/**
 * Plays matches of every game, seating and ending, some at the same instant and some hours apart.
 * Returns their results, newest first, each as its own match reports it.
 */
export async function playHistory(server, count) {
  const random = randomOf('history');
  const people = {};
  for (const name of NAMES) people[name] = await server.signUp(name);

  const results = [];
  for (let played = 0; played < count; played++) {
    const terms = random.pick(GAMES);
    const size = terms.game === 'uno-express' ? 2 + random.below(3) : 2;
    const seats = Array.from({ length: size }, () => ({
      player: random.pick([...NAMES, ...NAMES, ...BOTS]),
      label: random.pick(LABELS) ?? undefined,
    }));
    const [creator = people.Ada, ...invited] = new Set(seats.flatMap(({ player }) => people[player] ?? []));
    const { id } = await creator.create({
      ...terms,
      seats,
      tag: random.pick(TAGS) ?? undefined,
      rated: random.below(3) === 0 ? false : undefined,
      clock: { seconds: 7200, onTimeout: 'forfeit' },
    });
    for (const player of invited) await player.join(id);
    await server.advance(random.pick([0, 0, 1500, HOUR]));
    const ending = random.pick(['play', 'resign', 'dawdle']);
    const { result } = await end(server, id, people, terms.game === 'uno-express' ? 'resign' : ending);
    if (result) results.unshift(result);
  }
  return { people, results };
}

async function end(server, id, people, how) {
  const read = () => server.guest.read(`/v1/matches/${id}`);
  let match = await read();
  if (how === 'play')
    return playOut(id, ...new Set(match.seats.map(({ player }) => people[player] ?? server.guest)));
  for (let moves = 0; match.status === 'active'; moves++, match = await read()) {
    const seat = match.awaiting.find((awaited) => people[match.seats[awaited].player]);
    const player = people[match.seats[seat].player];
    if (how === 'resign') await player.resign(id, `?seat=${seat}`);
    else if (moves >= 2) await server.advance(2 * HOUR);
    else await player.move(id, (await player.read(`/v1/matches/${id}`)).legalMoves[0]);
  }
  return match;
}

/** Has bots finish many short matches. It goes straight to the service, which is several times quicker. */
export async function playMany(player, count, terms = {}) {
  const seats = BOTS.map((bot) => ({ player: bot }));
  const { lobby } = player.server.running.services;
  const create = () =>
    lobby.create(callerOf(player.server, player), { game: 'rock-paper-scissors', seats, ...terms });
  for (let left = count; left > 0; left -= 200) {
    await Promise.all(Array.from({ length: Math.min(200, left) }, create));
  }
}

/** A rated match of tic-tac-toe that the loser resigns at once. Returns its result. */
export async function beat(winner, loser, terms = {}) {
  const { id } = await winner.create({ game: 'tic-tac-toe', seats: [{ player: 'me' }, {}], ...terms });
  await loser.join(id);
  return (await loser.resign(id)).result;
}
