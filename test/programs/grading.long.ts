import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expectRefusal, useStage } from '../process/stage';
import { eventually } from '../support/client';
import { expectToFit } from '../support/conformance';
import { launch, runParlor } from '../support/process';
import { testOnLinux } from './asking';
import { writeTree } from './programs';

const stage = useStage();
const SEED = 'a-seed-of-term-1';

/** Plays its first legal move, after doing this. */
const python = (before = 'pass') => `import json, os, sys
for line in sys.stdin:
    ${before}
    print(json.dumps(json.loads(line)["match"]["legalMoves"][0]))`;

const SUBMISSIONS = {
  'ada/main.py': python('print(os.environ, file=sys.stderr)'),
  'Smith, Ben/bot/run': '#!/bin/sh\r\nexec python3 last.py\r\n',
  'Smith, Ben/bot/last.py': python().replace('[0]', '[-1]'),
  'crash/main.py': python('assert json.loads(line)["match"]["moveCount"] < 4'),
  'spy/main.py': python('open("../ada/main.py")'),
  'empty/essay.txt': 'No program.',
  '__MACOSX/ada/._main.py': '',
};

function classroom(env = {}) {
  const cwd = stage.folder();
  writeTree(join(cwd, 'submissions'), SUBMISSIONS);
  const options = { cwd, env: { XDG_CONFIG_HOME: cwd, ...env } };
  const start = (...args) =>
    stage.kept(launch(['contest', ...args], options), ({ child }) => child.kill('SIGKILL'));
  const grade = (...flags) =>
    start(
      'uno-express',
      '--from',
      'submissions',
      '--sandbox',
      '--seed',
      SEED,
      '--matches',
      '6',
      '--json',
      ...flags,
    );
  return { cwd, start, grade };
}

function tableOf({ stdout }) {
  return JSON.parse(stdout).items.map((row) => ({ ...row, faults: row.faults.map(({ reason }) => reason) }));
}

/** Stops the run once it has played this many matches, and returns how it ended. */
async function stopped({ child, output, exited }, signal, matches) {
  const played = () => Number([...output.stderr.matchAll(/(\d+) of \d+ matches/g)].at(-1)?.[1]);
  await eventually(() => played() >= matches);
  child.kill(signal);
  return exited;
}

testOnLinux(
  'a contest that is interrupted, resumed, killed and resumed gives the table and the files of an unbroken run',
  async () => {
    const unbroken = await classroom().grade().exited;
    expect(unbroken.stderr).toMatch(/empty cannot be started: its folder has no run/);
    const rows = Object.fromEntries(tableOf(unbroken).map((row) => [row.player, row]));
    expect([unbroken.code, rows]).toMatchObject([
      0,
      { ada: { faults: [] }, 'Smith Ben': { faults: [] }, spy: { points: 0 }, empty: { points: 0 } },
    ]);

    const { cwd, start, grade } = classroom();
    const interrupted = await stopped(grade('--out', 'results'), 'SIGINT', 6);
    const { tournamentId: id } = JSON.parse(interrupted.stdout);
    expect([interrupted.code, interrupted.stderr]).toEqual([130, expect.stringContaining(`--resume ${id}`)]);
    expectRefusal(await start('--resume', id, '--matches', '3').exited, /keeps the contest's own/);
    const second = start('--resume', id, '--out', 'results');
    await eventually(() => /matches/.test(second.output.stderr));
    second.child.kill('SIGSTOP');
    expectRefusal(await start('--resume', id).exited, /still running/);
    second.child.kill('SIGCONT');
    expect((await stopped(second, 'SIGKILL', 24)).signal).toBe('SIGKILL');
    writeTree(join(cwd, 'submissions'), { 'ada/notes.txt': 'Sent late.' });
    const resumed = await start('--resume', id, '--json').exited;
    expect([resumed.code, tableOf(resumed)]).toEqual([0, tableOf(unbroken)]);
    expect(resumed.stderr).toMatch(/The folder of ada has changed/);

    const read = (...path) => readFileSync(join(cwd, 'results', ...path), 'utf8');
    const list = (folder) => readdirSync(join(cwd, 'results', folder));
    expect(JSON.parse(read('standings.json'))).toEqual(JSON.parse(resumed.stdout));
    expect(read('standings.csv')).toMatch(/^\uFEFFrank,player,.*eloLow/);
    expect(read('spy', 'faults.txt')).toMatch(/FileNotFoundError/);
    const played = read('ada', 'matches.txt').match(/^\w+/gm).sort();
    expect(list('ada').filter((name) => name.endsWith('.input.jsonl'))).toEqual(
      played.map((id) => `${id}.input.jsonl`),
    );
    const handedBack = list('ada')
      .map((name) => read('ada', name))
      .join('\n');
    const transcripts = list('transcripts').map((name) => JSON.parse(read('transcripts', name)));
    const secrets = [SEED, ...transcripts.flatMap(({ fairness }) => [fairness.seed, fairness.commitment])];
    expect(secrets.filter((secret) => handedBack.includes(secret))).toEqual([]);
    for (const line of handedBack.match(/^\{"game".*/gm).slice(0, 20))
      expectToFit('Update', JSON.parse(line));
    expect((await runParlor(['verify', join(cwd, 'results/transcripts', `${played[0]}.json`)])).code).toBe(0);
    expectRefusal(await grade('--out', 'results').exited, /holds the results of another contest/);
  },
  300_000,
);

testOnLinux('without bubblewrap, --sandbox runs nothing', async () =>
  expectRefusal(await classroom({ PATH: '/nowhere' }).grade().exited, /bubblewrap is not installed/),
);
