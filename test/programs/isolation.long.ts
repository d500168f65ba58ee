import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, statSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { Commands } from '../../src/clients/programs/contest/commands';
import { Sandbox } from '../../src/clients/programs/contest/sandbox';
import { useStage } from '../process/stage';
import { programIn, testOnLinux } from './asking';
import { writeTree } from './programs';

const stage = useStage();
const CAT = process.platform === 'linux' ? readFileSync('/bin/cat') : '';
const testWithJava = spawnSync('javac', ['-version']).status === 0 ? testOnLinux : test.skip;

/** Enters the folder `ada` of these files. */
function submitted(files, setup) {
  const from = writeTree(stage.folder(), files);
  const source = { folder: join(from, 'ada') };
  const commands = stage.kept(new Commands({ ...setup, from }, [source], { values: [] }), (made) =>
    made.close(),
  );
  return {
    from,
    ...programIn(stage, commands.of(source), { env: commands.env, megabytes: setup.megabytes }),
  };
}

testOnLinux(
  'in the sandbox a program sees its own folder and an empty temporary one, and no more',
  async () => {
    const server = stage.kept(createServer().listen(0, '127.0.0.1'), (made) => made.close());
    await once(server, 'listening');
    const home = writeTree(stage.folder(), { 'parlor.db': 'hands' });
    const looks = `import json, os, socket, sys
def can(act):
    try:
        act()
        return True
    except OSError:
        return False
for line in open('/dev/stdin'):
    print(json.dumps({
        'own': open('data').read(),
        'temporary': os.listdir('/tmp'),
        'writesTemporary': can(lambda: open('/tmp/note', 'w')),
        'writesOwn': can(lambda: open('note', 'w')),
        'writesRoot': can(lambda: open('/note', 'w')),
        'rival': can(lambda: open('../ben/main.py')),
        'database': can(lambda: open('${home}/parlor.db')),
        'network': can(lambda: socket.create_connection(('127.0.0.1', ${server.address().port}))),
        'processes': sum(name.isdigit() for name in os.listdir('/proc')),
        'variable': 'TEACHERS_NOTE' in os.environ,
    }))`;
    process.env.TEACHERS_NOTE = 'private';
    stage.kept(null, () => delete process.env.TEACHERS_NOTE);
    const files = { 'ada/main.py': looks, 'ada/data': 'mine', 'ben/main.py': '' };
    const { play, faults } = submitted(files, { sandbox: true });
    const answers = [...(await play()), ...(await play())];
    expect(faults).toEqual([]);
    expect(answers.map((answer) => JSON.parse(answer))).toEqual(
      Array(2).fill({
        ...{ own: 'mine', temporary: [], writesTemporary: true, writesOwn: false, writesRoot: false },
        ...{ rival: false, database: false, network: false, processes: 2, variable: false },
      }),
    );
  },
);

testOnLinux("a folder of submissions is hidden even inside an interpreter's own folders", () => {
  const prefix = writeTree(stage.folder(), {
    'lib/module': '',
    'lib/course/ben/main.py': '',
    'marks.csv': '',
  });
  const sandbox = new Sandbox({ files: [], prefixes: [prefix] }, [join(prefix, 'lib/course')]);
  const [file, ...args] = sandbox.around(['find', prefix, '-type', 'f']);
  expect(spawnSync(file, args, { encoding: 'utf8' }).stdout).toBe(`${prefix}/lib/module\n`);
});

testOnLinux.each([
  [{ 'ada/inner/run': CAT }, false],
  [{ 'ada/inner/run': CAT }, true],
  [{ 'ada/run': 'exec ./bin/bot\r\n', 'ada/bin/bot': CAT }, true],
  [{ 'ada/run': '"$(dirname "$0")/bot"', 'ada/bot': '#!/bin/sh\r\nexec cat\r\n' }, false],
])('programs that have lost their run bit are run from a copy (%#)', async (files, sandbox) => {
  const { play, from } = submitted(files, { sandbox });
  expect(await play()).toEqual(['{"turn":1}']);
  expect(Object.keys(files).filter((path) => statSync(join(from, path)).mode & 0o111)).toEqual([]);
});

describe('with --memory 128', () => {
  const outcomeOf = async (files, sandbox = true) => {
    const { play, faults } = submitted(files, { sandbox, megabytes: 128 });
    await play(2);
    return faults.map(({ kind, reason }) => `${kind}: ${reason}`);
  };
  const TOO_MUCH = ['memory: used more than 128 MB of memory'];
  const node = (megabytes) => ({
    'ada/main.js': `const kept = Buffer.alloc(${megabytes} << 20, 1);
      process.stdin.on('data', () => console.log(kept.length));`,
  });

  testOnLinux.each([false, true])(
    'Node plays within it, and loses beyond it (sandbox: %s)',
    async (sandbox) =>
      expect([await outcomeOf(node(60), sandbox), await outcomeOf(node(200), sandbox)]).toEqual([
        [],
        TOO_MUCH,
      ]),
  );

  testOnLinux('memory that is given back before the move counts', async () => {
    const files = { 'ada/main.py': `while input(): print(len(b'x' * (140 << 20)))` };
    expect(await outcomeOf(files)).toEqual(TOO_MUCH);
  });

  testOnLinux("children's memory is added up, but what they share counts once", async () => {
    const forking = (before, after) => ({
      'ada/main.py': `import os, time
shared = b'x' * (${before} << 20)
ready, tell = os.pipe()
for child in range(3):
    if os.fork() == 0:
        own = b'y' * (${after} << 20)
        os.write(tell, b'.')
        time.sleep(600)
    os.read(ready, 1)
while input(): print('move')`,
    });
    expect([await outcomeOf(forking(60, 0)), await outcomeOf(forking(0, 60))]).toEqual([[], TOO_MUCH]);
  });

  testWithJava('Java may make any amount of garbage, but not keep it', async () => {
    const folder = writeTree(stage.folder(), {
      'Main.java': `public class Main {
        public static void main(String[] args) {
          var kept = new byte[Integer.parseInt(args[0])][];
          for (int i = 0; i < 20000; i++) kept[i % kept.length] = new byte[50000];
          for (var lines = new java.util.Scanner(System.in); lines.hasNextLine(); lines.nextLine())
            System.out.println(kept.length);
        }
      }`,
    });
    spawnSync('javac', ['Main.java'], { cwd: folder });
    const java = (kept) => ({
      'ada/Main.class': readFileSync(join(folder, 'Main.class')),
      'ada/run': `exec java Main ${kept}`,
    });
    expect([await outcomeOf(java(100)), await outcomeOf(java(5000))]).toEqual([
      [],
      [expect.stringMatching(/^memory: /)],
    ]);
  });
});
