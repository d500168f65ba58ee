// Writes the files under openapi/. With --check, fails if they would change.
/* eslint-disable @typescript-eslint/no-require-imports */
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { collectionOf } from './spec/postman/collection';
import { generateFromTypes } from './tsoa';

function publish(path: string, content: object): void {
  const text = `${JSON.stringify(content, null, 2)}\n`;
  if (existsSync(path) && readFileSync(path, 'utf8') === text) return;
  if (!process.argv.includes('--check')) return writeFileSync(path, text);
  console.error(`${path} is out of date. Run "npm run spec" and commit it.`);
  process.exitCode = 1;
}

async function main(): Promise<void> {
  await generateFromTypes();
  // These load what has just been generated.
  const { specFor }: typeof import('../src/contract/spec') = require('../src/contract/spec');
  const { games }: typeof import('../src/games') = require('../src/games');
  const spec = specFor(games);
  publish('openapi/openapi.json', spec);
  publish('openapi/parlor.postman_collection.json', collectionOf(spec));
}

void main();
