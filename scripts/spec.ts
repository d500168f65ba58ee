// Writes the files under openapi/. With --check, fails if they would change.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { RECORDING } from './spec/examples/exchange';
import { withExamples } from './spec/examples/merge';
import { finishSpec } from './spec/finish';
import { collectionOf } from './spec/postman/collection';
import { draftSpec } from './tsoa';

function publish(path: string, content: object): void {
  const text = `${JSON.stringify(content, null, 2)}\n`;
  if (existsSync(path) && readFileSync(path, 'utf8') === text) return;
  if (!process.argv.includes('--check')) return writeFileSync(path, text);
  console.error(`${path} is out of date. Run "npm run spec" and commit it.`);
  process.exitCode = 1;
}

void draftSpec().then((draft) => {
  const spec = withExamples(finishSpec(draft), JSON.parse(readFileSync(RECORDING, 'utf8')));
  publish('openapi/openapi.json', spec);
  publish('openapi/parlor.postman_collection.json', collectionOf(spec));
});
