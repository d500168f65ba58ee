import { symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { namesFor } from '../../src/clients/programs/contest/entrants';
import { fingerprintOf, startOf, submissionsIn } from '../../src/clients/programs/contest/folders';
import { checkedName } from '../../src/services/players/names';
import { useStage } from '../process/stage';
import { testOnPosix } from '../support/platform';
import { programIn } from './asking';
import { writeTree } from './programs';

const stage = useStage();
const INTERPRETERS = { python: 'python3', node: 'node' };
const startIn = (files) => startOf(writeTree(stage.folder(), files), INTERPRETERS);

test.each([
  [{ run: 'echo', 'main.py': '' }, '', ['/bin/sh', './run']],
  [{ 'main.js': '', 'main.py': '' }, '', ['python3', 'main.py']],
  [{ 'main.js': '', 'main.mjs': '' }, '', ['node', 'main.mjs']],
  [{ 'Main.py': '', 'run/notes.txt': '' }, '', ['python3', 'Main.py']],
  [{ run: '#!/usr/bin/env python3\r\n' }, '', ['/usr/bin/env', 'python3', './run']],
  [
    { 'my bot/main.py': '', '__MACOSX/my bot/main.py': '', 'docs/a.txt': '' },
    'my bot',
    ['python3', 'main.py'],
  ],
])('%j is started in "%s" by %j', (files, within, run) => expect(startIn(files)).toEqual({ within, run }));

test.each([
  [{ 'bot.py': '' }, /has no run, main.py/],
  [{ 'old/main.py': '', 'new/main.py': '' }, /several programs: new.main.py, old.main.py/],
])('%j cannot be started', (files, problem) => expect(startIn(files).problem).toMatch(problem));

testOnPosix("a link to a rival's program is not followed", () => {
  const from = writeTree(stage.folder(), { 'ada/run': 'echo\r\n', 'ben/notes': '' });
  symlinkSync('../ada/run', join(from, 'ben/run'));
  symlinkSync('../ada', join(from, 'ben/inner'));
  expect(startOf(join(from, 'ben'), INTERPRETERS).problem).toMatch(/not a file of its own folder/);
});

testOnPosix('a script from Windows runs, with no run bit, in a folder with spaces and quotes', async () => {
  const script = '\uFEFF#!/bin/sh\r\ncd "$(dirname "$0")"\r\nwhile read line; do\r\n  cat move\r\ndone\r\n';
  const outer = writeTree(stage.folder(), { "Ada's bot/run": script, "Ada's bot/move": 'rock\n' });
  const { within, run } = startOf(outer, INTERPRETERS);
  expect(await programIn(stage, { run, folder: join(outer, within) }).play(2)).toEqual(['rock', 'rock']);
});

test('clutter is no entrant, and does not change a fingerprint', () => {
  const from = writeTree(stage.folder(), {
    'ada/main.py': '1',
    '__MACOSX/a': '',
    '.git/a': '',
    'ben.zip': '',
  });
  const { folders, others } = submissionsIn(from);
  expect([folders.map((folder) => basename(folder)), others]).toEqual([['ada'], ['ben.zip']]);
  const before = fingerprintOf(folders[0]);
  expect(fingerprintOf(writeTree(folders[0], { '__pycache__/a.pyc': '' }))).toBe(before);
  expect(fingerprintOf(writeTree(folders[0], { 'main.py': '2' }))).not.toBe(before);
});

test.each([
  ["Zoë O'Neil", "Zoë O'Neil"],
  ['Smith, John (2)', 'Smith John 2'],
  ['Ada Lovelace_1234567_assignsubmission_file_', 'Ada Lovelace_1234567_assignsubmi'],
  ['=cmd', 'cmd'],
  ['🎲', 'Entrant'],
])('the folder %s plays as %s', (folder, name) => {
  const names = namesFor(folder);
  expect([names[0], names.map(checkedName)]).toEqual([name, names]);
});
