import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../support/database';
import { runParlor } from '../support/process';
import { useServer } from '../support/server';
import { recordTranscripts } from './transcripts';

const server = useServer();
const folder = scratchFolder();
let transcripts;
beforeAll(async () => void (transcripts = await recordTranscripts(server)));
afterAll(folder.remove);

const verify = (...args) => runParlor(['verify', ...args], { cwd: folder.path });
const urlOf = (id) => `${server.url}/v1/matches/${id}/transcript`;
const verified = (words) => ({ code: 0, stderr: '', stdout: expect.stringMatching(words) });

function verifyFile(content) {
  writeFileSync(join(folder.path, 'match.json'), content);
  return verify('match.json');
}

function expectOneLine({ code, stdout, stderr }, words) {
  expect([code, stdout]).toEqual([1, '']);
  expect(stderr).toMatch(/^\P{Cc}+\n$/u);
  expect(stderr).toMatch(words);
}

test.each(['war', 'throws', 'uno', 'teams', 'marks'])(
  'a file of %s verifies, and no database is made',
  async (name) => {
    const { game, matchId, result } = transcripts[name];
    const outcome = await verifyFile(JSON.stringify(transcripts[name]));
    expect(outcome).toMatchObject(verified(`^Verified: ${game} match ${matchId}.*${result.text}`));
    expect(readdirSync(folder.path)).toEqual(['match.json']);
  },
);

test('standard input verifies, and an aborted match is called so', async () => {
  const input = JSON.stringify(transcripts.neverCame);
  expect(await runParlor(['verify', '-'], { input })).toMatchObject(verified(/aborted/));
});

test('a URL verifies against the commitment that was noted, and no other', async () => {
  const { matchId, fairness } = transcripts.withEntropy;
  const against = (commitment) => verify(urlOf(matchId), '--commitment', commitment);
  expect(await against(fairness.commitment.toUpperCase())).toMatchObject(verified(/the one that you noted/));
  expectOneLine(await against('0'.repeat(64)), /not the one that you noted/);
  expectOneLine(await against(''), /64 hex digits/);
});

test('a file saved again with sorted keys, CRLF and in UTF-16 verifies', async () => {
  const sorted = (_, value) =>
    value?.constructor?.name === 'Object'
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => a.localeCompare(b)))
      : value;
  const text = `\uFEFF${JSON.stringify(transcripts.marks, sorted, '\t').replaceAll('\n', '\r\n')}\r\n`;
  expect(await verifyFile(text)).toMatchObject(verified(/^Verified/));
  expect(await verifyFile(Buffer.from(text, 'utf16le'))).toMatchObject(verified(/^Verified/));
});

test('a changed winner exits with 1 and names the difference', async () => {
  const { forfeited } = transcripts;
  const forged = { ...forfeited, result: { ...forfeited.result, winner: 0 } };
  expectOneLine(
    await verifyFile(JSON.stringify(forged)),
    'Result: winner is 0 in the transcript, but should be 1.',
  );
});

test.each([
  ['truncated', () => JSON.stringify(transcripts.war).slice(0, 500), /whole, valid JSON/],
  ['empty', () => '', /is empty/],
  ['a picture', () => Buffer.from('89504e470d0a1a0a', 'hex'), /must be text/],
  ['a web page', () => '<!doctype html>\n<title>\u001B[2J', /valid JSON/],
  ['only a result', () => JSON.stringify(transcripts.war.result), /Not a transcript.*\/transcript/],
])('a file that is %s gets one clear line', async (_, content, words) => {
  expectOneLine(await verifyFile(content()), words);
});

test('what cannot be read gets one clear line', async () => {
  expectOneLine(await verify('missing.json'), /^Cannot read missing.json: .*no such file/);
  expectOneLine(await verify(urlOf('nothing')), /answered 404/);
  expectOneLine(await verify(urlOf('nothing').replace('http://', '')), /must start with http:\/\//);
});
