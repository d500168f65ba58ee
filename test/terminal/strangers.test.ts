import { leaderboardPage, placeOf } from '../../src/clients/sdk/leaderboard';
import { STRANGERS_CLOCK } from '../../src/clients/sdk/matchmaking';
import { useServer } from '../support/server';
import { useGoBetween } from './go-between';
import { ENDED_NORMALLY, useTerminal } from './session';

const server = useServer();
const between = useGoBetween(server);
const terminal = useTerminal(server);

const start = (flags) => terminal.start(flags.split(' '));
const matchesOf = (name) => server.guest.readAll(`/v1/matches?player=${name}`);
const meet = async (player, request) => (await player.post('/v1/matchmaking', request)).body;

test('an offer has a clock that nobody can stall, lapses soon, and is made again while the player waits', async () => {
  const session = start('uno-express --opponent anyone --name Ada');
  await session.see(/60 seconds a turn, then a forfeit, even before a first move/);
  const [first] = await matchesOf('Ada');
  expect(first.clock).toEqual(STRANGERS_CLOCK);
  await server.advance(31_000);
  expect(await server.guest.read(`/v1/matches/${first.id}`)).toMatchObject({ abort: { reason: 'expired' } });
  await meet(await server.signUp('Ben'), { game: 'uno-express', clock: STRANGERS_CLOCK, label: 'Ada L' });
  await session.see(/Ada L \(Ben\)/);
});

test('an offer on other terms is shown and can be taken, which withdraws our own', async () => {
  const theirs = await meet(await server.signUp('Cleo'), { game: 'tic-tac-toe' });
  const session = start('tic-tac-toe --opponent anyone --name Dan');
  await session.see(/Also waiting: Cleo \(.*no clock\)\. Type "take 1"/);
  await session.type('take 2', 'take 1').see(/No offer has that number.*against/s);
  expect(await matchesOf('Dan')).toMatchObject([{ status: 'aborted' }, { id: theirs.id, status: 'active' }]);
});

test('a renewal that crosses with being paired leads to the first match, and leaves no second offer', async () => {
  const fay = await server.signUp('Fay');
  const terms = { game: 'pseudo-war', clock: STRANGERS_CLOCK };
  let calls = 0;
  between.handle = async (request, pass) => {
    if (request.url.endsWith('/matchmaking') && ++calls === 2) await meet(fay, terms);
    return pass(request).catch(() => null);
  };
  const session = start(`pseudo-war --opponent anyone --name Eve --url ${between.url}`);
  // A mistyped command ends one wait, so the renewal need not be waited for.
  await session.type('take 9').see(/against/);
  expect(await matchesOf('Eve')).toMatchObject([{ status: 'active' }]);
});

test('three friends get a clock that drops whoever has gone, and start without one who does not come', async () => {
  const session = start('uno-express --opponent friend --players 4 --name Lea');
  const [, id] = await session.see(/--join (\w+)/);
  await session.type('start').see(/needs 2 seated players/);
  for (const name of ['Max', 'Ned']) await (await server.signUp(name)).join(id);
  await session.see(/another player to join.*type start/s);
  await session.type('start').see(/Your turn, Lea/);
  await server.advance(60_000);
  await session.see(/You ran out of time, so you are out of this match\. The others play on\./);
});

test('stopping as somebody joins goes on to the match, and loses nothing', async () => {
  const quick = await server.signUp();
  between.handle = async (request, pass) => {
    const [, id] = /matches\/(\w+)\/abort/.exec(request.url) ?? [];
    if (id) await quick.join(id);
    return pass(request).catch(() => null);
  };
  const session = start(`tic-tac-toe --opponent friend --name Gil --url ${between.url}`);
  await session.type('q', 'y').see(/Too late to stop.*Your turn, Gil/s);
});

test('whoever loses the last seat is told who took it', async () => {
  const { id } = await (await server.signUp()).create({ game: 'tic-tac-toe', seats: [{ player: 'me' }, {}] });
  const session = terminal.start(['--join', id]).type('Hal');
  await session.see(/symbol/i);
  await (await server.signUp('Ida')).join(id);
  expect(await session.finish('')).toMatchObject({ code: 1, stderr: 'Ida took the last seat.\n' });
});

test('a match with somebody who never moves is called off after 30 seconds', async () => {
  const session = start(
    'tic-tac-toe --opponent friend --name Jo --clock 600 --on-timeout forfeit --on-no-show forfeit',
  );
  const [, id] = await session.see(/--join (\w+)/);
  expect((await (await server.signUp('Kim')).join(id)).clock.noShow).toBe('forfeit');
  await session.type('a1', 'abort').see(/you may call it off in 30 s/);
  await server.advance(30_000);
  const run = await session.finish('abort');
  expect(run).toEqual(ENDED_NORMALLY);
  expect(run.stdout).toContain('The match was called off: Kim never moved.');
});

test('a leaderboard runs on from the established players to the provisional ones', async () => {
  const read = async ({ provisional, limit, cursor = '0' }) => {
    const rows = (provisional ? ['d', 'e', 'f'] : ['a', 'b', 'c']).map((player, index) => ({
      player,
      rank: index + 1,
    }));
    const end = Number(cursor) + limit;
    return { items: rows.slice(Number(cursor), end), nextCursor: end < rows.length ? String(end) : null };
  };
  const shown = [];
  for (let cursor; cursor !== null;) {
    const page = await leaderboardPage(read, 2, cursor);
    shown.push(...page.items.map(({ rank, player }) => rank + player));
    cursor = page.nextCursor;
  }
  expect([shown.join(' '), await placeOf(read, 'e')]).toEqual(['1a 2b 3c 4d 5e 6f', '5']);
});
