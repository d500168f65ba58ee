// Someone else's program. installed.system.ts compiles and runs it beside an installed package.
import { deepStrictEqual, ok } from 'node:assert';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { startMatch, unoExpress } from 'parlor';
import { createParlor } from 'parlor/server';

async function main(): Promise<void> {
  const parlor = await createParlor({ databaseUrl: 'file:./mounted.db', games: ['./nim.mjs'] });
  const server = createServer(parlor.handler).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const address = server.address();
  ok(address && typeof address === 'object');

  const api = `http://127.0.0.1:${address.port}/v1`;
  const name = `Ada ${process.pid}`;
  const signedUp = await fetch(`${api}/players`, { method: 'POST', body: JSON.stringify({ name }) });
  const headers = { Authorization: `Bearer ${JSON.parse(await signedUp.text()).token}` };
  const body = JSON.stringify({ game: unoExpress.id, seed: 'shared' });
  const created = await fetch(`${api}/matches`, { method: 'POST', headers, body });

  const hand: string[] | null = startMatch(unoExpress, { seed: 'shared' }).view(0).hand;
  deepStrictEqual(JSON.parse(await created.text()).view.hand, hand);
  console.log('The hands agree.');
  server.close();
  await parlor.close();
}

void main();
