import { setTimeout as sleep } from 'node:timers/promises';
import { pathTo } from '../api/tournaments/steps';

const SHAPES = ['rock', 'paper', 'scissors'];

/** Each plays as an ordinary bot does, at whichever node answers, until the tournament has ended. `onMove` hears of each move. */
export function playAll(nodes, players, tournament, onMove = () => {}) {
  let over = false;
  const play = async (player, index) => {
    for (let step = index; !over; step++) {
      const client = player.on(nodes[step % nodes.length]);
      try {
        const { items } = await client.read('/v1/players/me/turns?wait=0.5');
        for (const { id, turn } of items) {
          await client.post(
            `/v1/matches/${id}/moves?turn=${turn}`,
            SHAPES[(step * (index + 1) + (index % 4)) % 3],
          );
          onMove();
        }
        if (items.length === 0) over ||= (await client.read(pathTo(tournament))).status !== 'running';
      } catch (error) {
        // supertest moves the code of a refused connection into the message.
        if (!/^E(CONN|PIPE)/.test(error.code ?? error.message)) throw error;
        await sleep(50);
      }
    }
  };
  return Promise.all(players.map(play));
}

/** Of a Swiss that nobody left: every round is there once, every match is in one pairing, and the table adds up. */
export async function expectWholeSwiss(client, tournament) {
  const { status, round, rounds, entrants, matchesPerPairing } = await client.read(pathTo(tournament));
  expect([status, round]).toEqual(['finished', rounds]);
  const pairings = await client.readAll(pathTo(tournament, '/pairings'));
  const everyone = entrants.map(({ player }) => player).sort();
  for (let number = 1; number <= rounds; number++)
    expect(
      pairings
        .filter((one) => one.round === number)
        .flatMap(({ players }) => players)
        .sort(),
    ).toEqual(everyone);
  expect(new Set(pairings.map(({ players }) => players.toSorted().join())).size).toBe(pairings.length);

  const matches = await client.readAll(`/v1/matches?tournament=${tournament.id}`);
  expect(matches).toHaveLength(rounds * Math.floor(entrants.length / 2) * matchesPerPairing);
  expect(pairings.flatMap(({ matchIds }) => matchIds).sort()).toEqual(matches.map(({ id }) => id).sort());
  const seats = matches.flatMap(({ result }) => result.seats);
  for (const { player, points } of await client.readAll(pathTo(tournament, '/standings'))) {
    const byes = pairings.filter(({ players }) => players.join() === player).length;
    const played = seats
      .filter((seat) => seat.player === player)
      .map(({ outcome }) => ({ win: 1, draw: 0.5, loss: 0 })[outcome]);
    expect(points).toBe(played.reduce((sum, one) => sum + one, byes * matchesPerPairing));
  }
}
