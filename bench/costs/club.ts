// What a whole club does to a bystander: a Swiss of 512 programs, and the renaming of a player with a long history.
import type { Match, MatchPage, Stats, Tournament } from '../../src/contract/types';
import { Connection } from '../support/connection';
import { latenciesFor, parlorPair } from '../support/load';
import type { Running } from '../support/processes';
import { median, percentile, printHeading, printRow, timed } from '../support/report';
import { bystanderDuring } from './bystander';

const ENTRANTS = 512;
const HISTORY = Number(process.env.HISTORY ?? 100_000);
const SHAPES = ['rock', 'paper', 'scissors'];

async function printBeside(server: Running, name: string, load: () => Promise<unknown>): Promise<void> {
  const pair = await parlorPair(server.url);
  await latenciesFor(pair, 2000);
  const idle = median(await latenciesFor(pair, 1000));
  pair.close();
  let ms = 0;
  const during = await bystanderDuring(server.url, async () => (ms = await timed(load)));
  const ratios = [0.5, 0.99, 1].map((share) => percentile(during, share) / idle);
  printHeading(
    "A bystander's moves over their idle median",
    'Load',
    'Seconds',
    'Idle p50 ms',
    'p50',
    'p99',
    'Longest',
    'Memory MB',
  );
  printRow(name, ms / 1000, idle, ...ratios, server.megabytes());
}

export async function measureSwiss(server: Running): Promise<void> {
  const organiser = await Connection.signedUp(server.url);
  const { id } = await organiser.post<Tournament>('/v1/tournaments', {
    name: 'Open',
    game: 'rock-paper-scissors',
    format: 'swiss',
  });
  const path = `/v1/tournaments/${id}`;
  const tokens: string[] = [];
  while (tokens.length < ENTRANTS) {
    const entrant = await Connection.signedUp(server.url);
    await entrant.post(`${path}/join`, {});
    tokens.push(entrant.token);
    entrant.close();
  }
  organiser.close();

  // As programs do, they are waiting for their turns before it starts.
  const entrants = tokens.map((token) => new Connection(server.url, token));
  const failures: unknown[] = [];
  const play = async (entrant: Connection): Promise<never> => {
    for (;;) {
      for (const match of (await entrant.get<MatchPage>('/v1/players/me/turns?wait=60')).items) {
        const shape = SHAPES[Math.floor(Math.random() * SHAPES.length)];
        await entrant.post(`/v1/matches/${match.id}/moves`, { type: 'throw', shape });
      }
    }
  };
  for (const entrant of entrants) play(entrant).catch((error: unknown) => failures.push(error));

  await printBeside(server, `A Swiss of ${ENTRANTS}`, async () => {
    const own = new Connection(server.url, organiser.token);
    let tournament = await own.post<Tournament>(`${path}/start`, {});
    while (tournament.status === 'running' && failures.length === 0)
      tournament = await own.get(`${path}?wait=10`);
    if (failures.length > 0) throw failures[0];
    const all = await own.get<Stats>(`/v1/stats?tournament=${id}`);
    const played = await own.get<Stats>(`/v1/stats?tournament=${id}&reason=played-out`);
    console.log(
      `\n${tournament.round} rounds and ${all.matches} matches, of which ${played.matches} were played out.`,
    );
    for (const connection of [own, ...entrants]) connection.close();
  });
}

export async function measureRenaming(server: Running): Promise<void> {
  const first = await Connection.signedUp(server.url);
  first.close();
  await Promise.all(
    Array.from({ length: 50 }, async () => {
      const player = new Connection(server.url, first.token);
      for (let made = 0; made < HISTORY / 50; made++) {
        const { id } = await player.post<Match>('/v1/matches', { game: 'rock-paper-scissors' });
        await player.post(`/v1/matches/${id}/moves`, { type: 'throw', shape: 'rock' });
      }
      player.close();
    }),
  );
  await printBeside(server, `Renaming a player of ${HISTORY.toLocaleString('en')} matches`, async () => {
    const player = new Connection(server.url, first.token);
    await player.patch('/v1/players/me', { name: 'Renamed' });
    player.close();
  });
}
