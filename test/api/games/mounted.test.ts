import { once } from 'node:events';
import express from 'express';
import supertest from 'supertest';
import { createParlor } from '../../../src/library/server';
import { Client } from '../../support/client';
import { emptyDatabase } from '../../support/database';
import { countUp } from './count-up';

let database, parlor, listening, origin, ada;
const inside = { url: '' };

beforeAll(async () => {
  database = await emptyDatabase();
  parlor = await createParlor({ databaseUrl: database.url, games: [countUp()] });
  const host = express().use(express.json()).use('/club/games', parlor.handler);
  host.use('/forms', express.urlencoded(), parlor.handler);
  host.get('/club/games/news', (request, response) => response.json({ own: request.app === host }));
  await once((listening = host.listen(0, '127.0.0.1')), 'listening');
  origin = `http://127.0.0.1:${listening.address().port}`;
  inside.url = `${origin}/club/games`;
  ada = await new Client(inside).signUp('Ada');
});
afterAll(async () => {
  await parlor.close();
  listening.close();
  await database.drop();
});

test('a body that the host has parsed is read like any other, and Location keeps the prefix', async () => {
  const { body, headers } = await ada.post('/v1/matches', { game: 'pseudo-war' }).expect(201);
  expect(headers.location).toBe(`/club/games/v1/matches/${body.id}`);
  await ada.move(body.id, { type: 'continue' });
  await ada.move(body.id, 'c');
  await ada.post(`/v1/matches/${body.id}/moves`).type('json').expect(201);
  expect((await ada.post('/v1/matches', { game: 'pseudo-war', colour: 'red' })).body.errors[0].field).toBe(
    'colour',
  );
});

test('a form that the host has taken apart is refused, with the cause', async () => {
  const { body } = await supertest(origin).post('/forms/v1/players').send('name=Grace').expect(400);
  expect(body.detail).toContain('application/json');
});

test('the spec, the reference and the web client know where they are', async () => {
  expect((await ada.read('/openapi.json')).servers[0].url).toBe('/club/games');
  const links = [...(await ada.get('/docs')).text.matchAll(/(?:src|href)="(\/[^"]*)"/g)].map(
    ([, link]) => link,
  );
  expect(links).toHaveLength(3);
  for (const link of links) await supertest(origin).get(link).expect(200);
  await supertest(origin).get('/club/games?a=1').expect(308).expect('Location', '/club/games/?a=1');
  await ada.get('/').expect(200).expect('Content-Type', /html/);
});

test("paths that are not Parlor's go on to the host, untouched", async () => {
  const { body, headers } = await supertest(origin).get('/club/games/news').expect(200);
  expect([body, headers['content-security-policy']]).toEqual([{ own: true }, undefined]);
  await supertest(inside.url).get('/v1/nothing').expect(404).expect('Content-Type', /html/);
  expect((await ada.get('/v1/matches/nothing')).body.code).toBe('not-found');
});

test('an option that is wrong or unknown is refused in one line', async () => {
  await expect(createParlor({ rateLimit: 0 })).rejects.toThrow('at least 1');
  await expect(createParlor({ port: 80 })).rejects.toThrow('no option port');
  await expect(createParlor({ games: [{ id: 'half' }] })).rejects.toThrow(
    'Cannot load games[0]: name must be',
  );
});

test('closing ends the streams, and later requests get 503', async () => {
  const stream = await ada.events((await ada.create({ game: 'tic-tac-toe' })).id);
  await stream.next();
  await parlor.close();
  expect(await stream.next()).toBeNull();
  await ada.get('/v1/games').expect(503);
});
