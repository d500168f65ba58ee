import { POSIX } from '../support/platform';
import { useServer } from '../support/server';
import { ENDED_NORMALLY, useTerminal } from './session';

const server = useServer();
const terminal = useTerminal(server);

/** Opens tic-tac-toe for a friend. */
async function host(name) {
  const session = terminal.start(['tic-tac-toe']).type(name, '4', '1', '');
  const [, id] = await session.see(/parlor play --join (\w+) --url .*Waiting for another player/s);
  return { session, id };
}
const statusOf = async (id) => (await server.guest.read(`/v1/matches/${id}`)).status;

test('friends play by the id of a match, see whose turn it is, and change seats for another', async () => {
  const { session: ada, id } = await host('Ada');
  const grace = terminal.start(['--join', id]).type('Grace', '', 'a2', 'b2');
  await grace.see(/It is Ada's turn\./);
  ada.type('a1', 'b1', 'c1');
  for (const session of [ada, grace]) {
    await session.see(/Ada places X on a1.*Grace places O on a2.*\[X\]\|\[X\]\|\[X\].*Ada wins the match\./s);
    await session.type('y').see(/Play another match/);
  }
  await grace.see(/Your turn, Grace\./);
  await ada.see(/It is Grace's turn\./);

  expect(await ada.finish('q', 'y')).toEqual(ENDED_NORMALLY);
  await grace.see(/Grace wins the match by resignation.*Play another match/s);
  expect(await grace.finish('n')).toEqual(ENDED_NORMALLY);
});

test('whoever is waiting is met, and a throw is not disturbed by the other one', async () => {
  const first = terminal.start(['rock-paper-scissors']).type('Hedy', 'whoever', '1');
  await first.see(/Waiting for another player/);
  const second = terminal.start(['rock-paper-scissors']).type('Joan', 'whoever', '1');
  await first.see(/Round 1 of 1/);
  await second.type('s').see(/You threw scissors/);
  const runs = await Promise.all([first.finish('r', 'n'), second.finish('n')]);
  for (const { stdout } of runs)
    expect(stdout).toMatch(/(Rock VS\. Scissors|Scissors VS\. Rock).*Hedy wins the match/s);
  expect(runs[0].stdout.match(/Round 1 of 1/g)).toHaveLength(1);
  expect(runs).toEqual([ENDED_NORMALLY, ENDED_NORMALLY]);
});

test('a wrong id and a symbol that is taken are asked for again', async () => {
  const owner = await server.signUp();
  const { id } = await owner.create({
    game: 'tic-tac-toe',
    seats: [{ player: 'me', setup: { symbol: 'Z' } }, {}],
  });
  const session = terminal.start(['tic-tac-toe']).type('Karen', '5', '../games', 'nothing', id, 'z', 'K');
  await session.see(
    /An id is letters.*no match "nothing".*Both seats would mark with Z.*Player 2 \(K\): Karen/s,
  );
  expect((await owner.read(`/v1/matches/${id}`)).fairness.entropy[1]).toEqual(expect.any(String));
});

test('a match that has started without me cannot be joined', async () => {
  const { id } = await (await server.signUp()).create({ game: 'tic-tac-toe' });
  expect(await terminal.run(['--join', id], ['Lise'])).toMatchObject({
    code: 1,
    stderr: 'That match has started, and you have no seat in it.\n',
  });
});

test.each([
  ['q', 'Mary', 0, (session) => session.finish('q', 'y')],
  ['the end of the input', 'Nell', 1, (session) => session.finish()],
  ...(POSIX ? [['Ctrl-C', 'Olga', 130, (session) => session.child.kill('SIGINT') && session.exited]] : []),
])(
  '%s while waiting calls the match off, so that nobody joins an empty chair',
  async (_what, name, code, stop) => {
    const { session, id } = await host(name);
    expect((await stop(session)).code).toBe(code);
    expect(await statusOf(id)).toBe('aborted');
  },
);

test('agreeing to stop waiting does not resign a match that has begun meanwhile', async () => {
  const { session, id } = await host('Rosa');
  await session.type('q').see(/Stop waiting/);
  await (await server.signUp()).join(id);
  await session.type('y').see(/Your turn, Rosa/);
  expect(await statusOf(id)).toBe('active');
});

test('turning down another match lets an opponent who asked for one stop waiting', async () => {
  const { session, id } = await host('Sofia');
  const other = await server.signUp();
  await other.join(id);
  await other.resign(id);
  const { body: rematch } = await other.post(`/v1/matches/${id}/rematch`).expect(201);
  await session.see(/Play another match/);
  expect(await session.finish('n')).toEqual(ENDED_NORMALLY);
  expect(await statusOf(rematch.id)).toBe('aborted');
});
