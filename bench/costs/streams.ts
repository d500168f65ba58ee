import { connect, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Match } from '../../src/contract/types';
import { Connection } from '../support/connection';
import type { Running } from '../support/processes';
import { printTarget } from '../support/report';

export const STREAMS = 10_000;
const MATCHES = 1000;
const PATIENCE_MS = 30_000;

/** Resolves at the first event. `heard` is called when the event of the first move arrives. */
function follow(url: string, id: string, heard: () => void): Promise<Socket> {
  const socket = connect({ host: '127.0.0.1', port: Number(new URL(url).port) });
  socket.write(`GET /v1/matches/${id}/events HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n`);
  return new Promise((resolve, reject) => {
    socket.on('error', reject).on('data', (chunk) => {
      if (chunk.includes('"mark-placed"')) heard();
      else if (chunk.includes('event: update')) resolve(socket);
      else if (chunk.includes('problem+json')) reject(new Error(chunk.toString()));
    });
  });
}

export async function measureStreams(server: Running): Promise<void> {
  const player = await Connection.signedUp(server.url);
  const ids: string[] = [];
  while (ids.length < MATCHES)
    ids.push((await player.post<Match>('/v1/matches', { game: 'tic-tac-toe' })).id);

  const before = server.megabytes();
  const sockets: Socket[] = [];
  let heard = 0;
  for (const id of ids) {
    sockets.push(
      ...(await Promise.all(
        Array.from({ length: STREAMS / MATCHES }, () => follow(server.url, id, () => heard++)),
      )),
    );
  }
  for (const id of ids) await player.post(`/v1/matches/${id}/moves`, { type: 'place', row: 1, column: 1 });
  for (const until = Date.now() + PATIENCE_MS; heard < STREAMS && Date.now() < until;) await sleep(50);

  console.log(`\n${STREAMS} streams on ${MATCHES} matches\n`);
  printTarget('Streams that heard their move', heard, 'at least', STREAMS);
  printTarget(
    'KB of resident memory for each',
    ((server.megabytes() - before) * 1024) / STREAMS,
    'at most',
    100,
  );
  for (const socket of sockets) socket.destroy();
  player.close();
}
