import { join } from 'node:path';
import { expectRefusal, useStage } from '../process/stage';
import { testOnPosix } from '../support/platform';
import { runParlor } from '../support/process';
import { linesIn, stillRunning, writePrograms, writeTree } from './programs';

const stage = useStage();
const GAME = 'rock-paper-scissors';
const EXAMPLE = `Ben="${process.execPath}" "${join(__dirname, '../../docs/examples/any.mjs')}"`;

function contestIn(database) {
  const cwd = stage.folder();
  writePrograms(cwd);
  const env = { DATABASE_URL: database.url, XDG_CONFIG_HOME: cwd };
  return { cwd, contest: (...args) => runParlor(['contest', ...args], { cwd, env }) };
}

testOnPosix(
  'a contest runs to a right table past a crash, a hang and rubbish, says what went wrong, and leaves no process',
  async () => {
    const { cwd, contest } = contestIn(stage.sqlite());
    const entrants = ['rock', 'paper', 'crash', 'hang', 'rubbish'].map((name) => `${name}=sh ${name}`);
    const { code, stdout, stderr } = await contest(
      GAME,
      ...entrants,
      '--seconds',
      '2',
      '--start-seconds',
      '0',
      '--matches',
      '1',
      '--json',
    );
    const rows = Object.fromEntries(JSON.parse(stdout).items.map((row) => [row.player, row]));
    expect([code, rows.paper, rows.rock]).toMatchObject([0, { rank: 1, points: 4 }, { rank: 2, points: 3 }]);
    expect(stderr).toMatch(/- crash, in \d matches.* with exit code 3\.\n +\| division by zero/);
    expect(stderr).toMatch(/- hang, .* gave no move within 2 s\.\n +\| thinking/);
    expect(stderr).toMatch(/- rubbish, .* printed "hello there", which is no legal move/);
    expect(stderr).not.toMatch(/- (rock|paper),/);
    const kindsOf = ({ faults }) => [...new Set(faults.map(({ kind }) => kind))];
    expect([rows.rock, rows.crash, rows.hang, rows.rubbish].map(kindsOf)).toEqual([
      [],
      ['crash'],
      ['timeout'],
      ['illegal-move'],
    ]);
    expect([rows.crash, rows.hang, rows.rubbish]).toMatchObject(Array(3).fill({ points: 0 }));
    expect([linesIn(cwd, 'pids').length > 20, stillRunning(cwd)]).toEqual([true, 0]);
  },
  120_000,
);

testOnPosix(
  "it takes a name that is there already, ends nobody's token, and runs nobody else's clock",
  async () => {
    const database = stage.sqlite();
    const server = await stage.serve(database);
    const ben = await server.signUp('Ben');
    const timed = await ben.create({ game: 'tic-tac-toe', clock: { seconds: 4, onTimeout: 'forfeit' } });
    await server.stop();

    const { stdout } = await contestIn(database).contest(
      GAME,
      EXAMPLE,
      'Slow=sleep 3; sh rock',
      '--seconds',
      '30',
    );
    expect(stdout).toMatch(/^Rank +Player +Points[^]*Ranked by points[^]*"parlor serve" shows every match/);
    await server.start();
    expect((await ben.read(`/v1/matches/${timed.id}`)).status).toBe('active');
    expect(await ben.readAll('/v1/results?player=me&opponent=Slow&rated=false')).toHaveLength(2);
  },
  120_000,
);

testOnPosix(
  'with --url it is held on a server, twice with the same names',
  async () => {
    const server = await stage.serve(stage.sqlite());
    const { contest } = contestIn({ url: 'file:/nowhere/parlor.db' });
    for (const format of ['knockout', 'swiss']) {
      const { stdout } = await contest(
        GAME,
        'A=sh rock',
        'B=sh paper',
        '--url',
        server.url,
        '--format',
        format,
        '--options',
        '{"rounds":3}',
        '--json',
      );
      expect(JSON.parse(stdout).items).toMatchObject([
        { player: 'B', points: 2 },
        { player: 'A', points: 0 },
      ]);
    }
    expect((await server.guest.readAll('/v1/results')).map(({ roundCount }) => roundCount)).toEqual([
      3, 3, 3, 3,
    ]);
  },
  120_000,
);

testOnPosix.each(['round-robin', 'knockout'])(
  'two misspelt commands in a %s score nothing, and fail',
  async (format) => {
    const { contest } = contestIn(stage.sqlite());
    const { code, stdout, stderr } = await contest(
      GAME,
      'A=./typo-a',
      'B=./typo-b',
      '--format',
      format,
      '--json',
    );
    expect([code, JSON.parse(stdout).items]).toMatchObject([1, [{ points: 0 }, { points: 0 }]]);
    expect(stderr).toMatch(/could not be started[^]*typo-a[^]*Nobody made a legal move/);
  },
);

testOnPosix('a game that is over at its start fails, and is named', async () => {
  const { cwd, contest } = contestIn(stage.sqlite());
  const nim = JSON.stringify(join(__dirname, '../../docs/examples/nim.mjs'));
  writeTree(cwd, {
    'blink.mjs': `import nim from ${nim}; export default { ...nim, id: 'blink', progress: () => ({ winner: null }) };`,
    '.env': 'GAMES=./blink.mjs',
  });
  expect(await contest('blink', 'A=sh rock', 'B=sh rock')).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/the game "blink" was over at its start/),
  });
});

testOnPosix('a sequential test stops at its verdict on the first entrant', async () => {
  const { contest } = contestIn(stage.sqlite());
  const { stdout } = await contest(GAME, 'Z=sh paper', 'A=sh rock', '--sprt', '-20,100', '--keep', '--json');
  const { sprt, items } = JSON.parse(stdout);
  expect([sprt.verdict, items[0].player, items[0].wins < 100]).toEqual(['better', 'Z', true]);
});

testOnPosix(
  'three seats give the same table on a server as without one, and a crash is stored as such',
  async () => {
    const server = await stage.serve(stage.sqlite());
    const { contest } = contestIn(stage.sqlite());
    const first = `python3 "${join(__dirname, '../../docs/examples/first.py')}"`;
    const tableWith = async (...flags) => {
      const entrants = [`A=${first}`, `B=${first}`, 'C=sh crash', 'bot:casual'];
      const { stdout } = await contest(
        'uno-express',
        ...entrants,
        '--seats',
        '3',
        '--seed',
        's',
        '--json',
        ...flags,
      );
      return JSON.parse(stdout).items.map((row) => ({ ...row, faults: row.faults.length }));
    };
    expect(await tableWith('--url', server.url)).toEqual(await tableWith());
    const [{ matchId }] = await server.guest.readAll('/v1/results?player=C');
    const transcript = JSON.stringify(await server.guest.read(`/v1/matches/${matchId}/transcript`));
    expect(transcript).toMatch(/"kind":"crash"/);
    expect(transcript).not.toMatch(/division by zero/);
  },
  120_000,
);

test.each([
  [[GAME, 'A=true'], /needs two entrants/],
  [[GAME, 'A=true', 'a=true'], /Two entrants are called a/],
  [[GAME, 'python3', 'bot:expert'], /is no entrant/],
  [[GAME, 'A=true', 'B=true', '--seconds', '0.05'], /--seconds must be a number from 0.1/],
  [[GAME, 'A=true', 'B=true', '--sandbox'], /--sandbox needs --from/],
  [[GAME, 'A=true', 'B=true', '--seats', '3'], /--seats must be 2 for/],
  [[GAME, 'A=true', 'B=true', '--sprt', '20,0'], /--sprt must be two Elo differences/],
  [[GAME, '--from', 'nowhere'], /there is no such folder/],
  [['--resume', '../nothing'], /There is no contest/],
  [[GAME, 'A=true', 'bot:expert', '--options', 'rounds=3'], /--options must be a JSON object/],
])('%j is refused', async (args, reason) =>
  expectRefusal(await contestIn(stage.sqlite()).contest(...args), reason),
);
