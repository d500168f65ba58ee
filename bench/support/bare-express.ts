// The limit: Express with matches in a Map. No rules, tokens, validation, logs or disk.
import type { AddressInfo } from 'node:net';
import express from 'express';

const matches = new Map<string, { id: string; status: string; moves: unknown[] }>();
let made = 0;

const app = express().use(express.json());
app.post('/v1/players', (_request, response) => void response.status(201).json({ token: 'none' }));
app.post('/v1/matches', (_request, response) => {
  const match = { id: String(++made), status: 'waiting', moves: [] };
  matches.set(match.id, match);
  response.status(201).json(match);
});
app.post('/v1/matches/:id/join', ({ params }, response) => void response.json(matches.get(params.id)));
app.post('/v1/matches/:id/moves', ({ params, body }, response) => {
  const match = matches.get(params.id);
  if (match?.moves.push(body) === 9) {
    match.status = 'finished';
    matches.delete(match.id);
  }
  response.status(201).json({ match });
});

const server = app.listen(0, '127.0.0.1', () => {
  console.log(`serving at http://127.0.0.1:${(server.address() as AddressInfo).port}`);
});
