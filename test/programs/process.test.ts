import { CappedBytes } from '../../src/clients/programs/contest/out';
import { withoutSecrets } from '../../src/clients/programs/processes/environment';
import { ownTime } from '../../src/clients/programs/processes/own-time';
import { Spawner } from '../../src/clients/programs/processes/spawner';
import { useStage } from '../process/stage';
import { testOnPosix } from '../support/platform';
import { programIn, testOnLinux } from './asking';
import { linesIn, stillRunning } from './programs';

const stage = useStage();
const ECHO = 'while read -r line; do echo "$$ $line"; done';
const shell = (run, options) => {
  const folder = stage.folder();
  return { folder, ...programIn(stage, { run, folder }, options) };
};
const pidOf = ([answer]) => answer.split(' ')[0];

testOnLinux('a program can open /dev/stdin, /dev/stdout and /dev/stderr', async () => {
  const { play, faults } = shell('head -n 1 /dev/stdin > /dev/stdout; echo oops > /dev/stderr; exit 3');
  expect(await play(2)).toEqual(['{"turn":1}']);
  expect(faults).toMatchObject([{ kind: 'crash', errorOutput: 'oops' }]);
});

testOnPosix.each([
  ['./typo', 'cannot-start', /could not be started/],
  ['read line; exec sh -c "kill -s SEGV \\$\\$"', 'crash', /signal SIGSEGV/],
  ['read line; kill -s KILL 0', 'crash', /signal SIGKILL/],
  ['exec >&-; sleep 600', 'crash', /closed its output/],
  ['yes | tr -d "\\n"', 'illegal-move', /a line of more than 65536/],
])('%s loses each match by the fault %s', async (run, kind, reason) => {
  const { play, faults } = shell(run);
  await play();
  await play();
  expect(faults).toMatchObject(Array(2).fill({ kind, reason: expect.stringMatching(reason) }));
});

testOnPosix.each([
  ['sleep 600', /must flush/],
  ['printf rock; sleep 600', /printed "rock" without ending the line/],
])('%s runs out of time, with a hint', async (run, hint) => {
  const { play, faults } = shell(run, { seconds: 0.5 });
  await play();
  expect(faults).toMatchObject([{ reason: 'gave no move within 0.5 s', hint: expect.stringMatching(hint) }]);
});

testOnPosix('time in which the runner was busy does not count', async () => {
  const { program } = shell(`read line; echo ready; read line; sleep 0.05; echo moved; read line`);
  const session = await program.join('match');
  const ask = (seconds) => session.ask({}, { seconds, extraSeconds: 0 }, new AbortController().signal);
  await ask(30);
  setTimeout(() => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 700), 25);
  expect(await ask(0.3)).toBe('moved');
  program.finish(session);
});

test.each([
  ['a program that sleeps uses its time', [{ ran: 5, waited: 0 }], 100],
  ['waiting for a core is free', [{ ran: 30, waited: 70 }], 30],
  ['threads that wait for each other gain nothing', Array(4).fill({ ran: 50, waited: 50 }), 100],
])('%s', (_, threads, own) => expect(ownTime(100, new Map(), new Map(threads.entries()))).toBe(own));

testOnPosix('a second line is played at the next turn, and reported once', async () => {
  const { play, faults, close } = shell(`while read line; do printf 'a\\nb\\n'; done`, { keep: true });
  expect([await play(3), await play(1)]).toEqual([['a', 'b', 'a'], ['a']]);
  await close();
  expect(faults.map(({ matchId, kind }) => `${matchId} ${kind}`).sort()).toEqual([
    'match-1 extra-line',
    'match-2 extra-line',
  ]);
});

testOnPosix(
  'a log is saved as the match ends, and again with what the program wrote afterwards',
  async () => {
    let written = '';
    const saved = [];
    const logFor = () => ({ write: (_, bytes) => (written += bytes), save: () => saved.push(written) });
    const { play, close } = shell('read line; echo rock; read line; echo bye >&2', { logFor });
    await play();
    expect(saved).toEqual(['{"turn":1}\nrock\n']);
    await close();
    expect(saved.at(-1)).toBe('{"turn":1}\nrock\nbye\n');
  },
);

testOnPosix('only with keep does a process play on, and only until a fault', async () => {
  const fresh = shell(ECHO);
  expect(pidOf(await fresh.play())).not.toBe(pidOf(await fresh.play()));
  const { play, faults } = shell(`for turn in 1 2; do read line; echo $$; done; read line`, { keep: true });
  const [first, second, third, fourth] = [await play(), await play(), await play(), await play()];
  expect([second, third, faults]).toMatchObject([first, [], [{ matchId: 'match-3', kind: 'crash' }]]);
  expect(fourth).toEqual([expect.not.stringMatching(`^${first[0]}$`)]);
});

testOnLinux(
  'children that leave the group, the session, their parent and the environment are killed',
  async () => {
    const note = `sh -c 'echo $$ >> pids; exec sleep 600'`;
    const { play, folder, close } = shell(
      `timeout 600 ${note} & setsid ${note} & (env -i /usr/bin/setsid ${note} &)
     until [ "$(cat pids | wc -l)" = 3 ]; do sleep 0.01; done; ${ECHO}`,
    );
    const rival = shell(ECHO, { keep: true });
    const before = await rival.play();
    await play();
    await close();
    expect([linesIn(folder, 'pids').length, stillRunning(folder)]).toEqual([3, 0]);
    expect(await rival.play()).toEqual(before);
  },
);

testOnLinux('a process that we may not kill is named, and the next match is played', async () => {
  const { play, folder, survivors, faults } = shell(
    `[ -e pids ] && { ${ECHO}; }; echo $$ >> pids; echo ready; exec sleep 600`,
    { seconds: 0.5 },
  );
  const kill = process.kill.bind(process);
  const refusing = jest.spyOn(process, 'kill').mockImplementation((pid, signal) => {
    if (pid === Number(linesIn(folder, 'pids')[0])) throw Object.assign(new Error(), { code: 'EPERM' });
    return kill(pid, signal);
  });
  await play(2);
  refusing.mockRestore();
  expect(faults).toMatchObject([{ kind: 'timeout' }]);
  expect(survivors).toEqual([`process ${linesIn(folder, 'pids')[0]} (sleep), which belongs to another user`]);
  expect(await play(2)).toHaveLength(2);
});

testOnPosix('the way of starting programs on other systems plays, and kills the group', async () => {
  const { play, folder, close } = shell(`sleep 600 & echo $! >> pids; ${ECHO}`, {
    starter: new Spawner(process.env),
  });
  expect(await play(2)).toHaveLength(2);
  await close();
  expect([linesIn(folder, 'pids').length, stillRunning(folder)]).toEqual([1, 0]);
});

test('no credential and no seed is passed on, under any name', () => {
  const harmless = { PATH: '/bin', SHLVL: '1', PAGER: 'less' };
  const secret = {
    ...{
      PGPASSWORD: 'hunter22',
      PGPASSFILE: '/p',
      POSTGRES_PASSWORD: 'x',
      PARLOR_TOKEN: 't',
      OPERATOR_KEY: 'k',
    },
    ...{
      COPY: 'hunter22',
      OTHER_URL: 'postgres://a:b@c/d',
      MY_SEED: '1',
      SUDO_COMMAND: 'parlor contest --seed 1',
    },
  };
  expect(withoutSecrets({ ...harmless, ...secret }, ['1'])).toEqual(harmless);
});

test.each([
  [['ab', 'cdefgh'], 'abcdefgh'],
  [['abcdefghi'], 'abcd\n[1 bytes are left out here]\nfghi'],
  [[...'abcdefghijklmnopqrstuvwxyz'], 'abcd\n[18 bytes are left out here]\nwxyz'],
])('a log of %j that is capped at 8 bytes keeps its start and its end', (pieces, kept) => {
  const log = new CappedBytes(8);
  for (const piece of pieces) log.add(Buffer.from(piece));
  expect(log.bytes.toString()).toBe(kept);
});
