import { testOnPosix } from '../support/platform';
import { TestServer, useServer } from '../support/server';
import { useGoBetween } from './go-between';
import { ENDED_NORMALLY, TIC_TAC_TOE, useTerminal } from './session';

const server = useServer();
const between = useGoBetween(server);
const terminal = useTerminal(between);

const isMove = ({ method, url }) => method === 'POST' && url.includes('/moves');
const matchOf = async (name, { guest } = server) => (await guest.read(`/v1/matches?player=${name}`)).items[0];
const problem = (status, code, detail) => ({
  status,
  type: 'application/problem+json',
  body: JSON.stringify({ type: 'about:blank', title: code, status, code, detail }),
});

/** Every answer of the real server, with its text changed. */
const rewriting = (change) => async (request, pass) => {
  const answer = await pass(request);
  return { ...answer, body: change(answer.body, answer.type) };
};

describe('a later release', () => {
  test('a game with no screen is played from its options, text and legal moves, whatever its id', async () => {
    const renamed = rewriting((body) => body.replaceAll('"tic-tac-toe"', '"constructor"'));
    between.handle = (request, pass) =>
      renamed({ ...request, body: request.body.replace('"constructor"', '"tic-tac-toe"') }, pass);
    const session = terminal.start(['constructor']).type('Ada', '1', 'huge', 'advanced', '');
    await session.see(
      /Level\n.*2\. Advanced.*! Type a number from 1 to 2.*a +b +c +d.*Your turn, Ada.*#2 place row=0 column=1/s,
    );
    await session.type('#99').see(/That is not a move/);
    await session.type('d4').see(/Ada places X on d4/);
    while ((await session.see(/its #number|Play another match/))[0] !== 'Play another match')
      session.type('#1');
    const run = await session.finish('n');
    expect(run).toEqual(ENDED_NORMALLY);
    expect(run.stdout).toContain((await matchOf('Ada')).result.text);
  });

  test('an unknown event is told by its text, and an unknown code by its detail', async () => {
    const renamed = rewriting((body) => body.replaceAll('"mark-placed"', '"mark-conjured","extra":[1]'));
    between.handle = (request, pass) =>
      request.body === 'a1' ? problem(409, 'corner-closed', 'No corners today.') : renamed(request, pass);
    const { stdout } = await terminal.run(['tic-tac-toe'], ['Bea', ...TIC_TAC_TOE, 'a1', 'b2']);
    expect(stdout).toMatch(/! No corners today\..*Bea places X on b2/s);
  });
});

test("control characters in a server's text never reach the terminal", async () => {
  const nasty = '\x1b]0;title\x07\x9b2J\r\u202e';
  const spoilt = rewriting((body, type) =>
    body.replace(
      /Cleo|PseudoWar/g,
      (word) => word + (type.includes('json') ? JSON.stringify(nasty).slice(1, -1) : nasty),
    ),
  );
  between.handle = (request, pass) =>
    request.url.includes('/rematch') ? problem(403, 'forbidden', nasty) : spoilt(request, pass);
  const { stdout, stderr } = await terminal.run([], ['1', '2', 'Cleo', '1', '1', '', 'y']);
  expect(stdout).toMatch(/PseudoWar\uFFFD.*Cleo\uFFFD.*The game has ended/s);
  expect(stderr).toContain('title');
  expect((stdout + stderr).replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
});

describe('a server that goes away', () => {
  test('a request whose answer is lost is repeated, and takes effect once', async () => {
    const lost = new Set();
    between.handle = async (request, pass) => {
      const answer = await pass(request);
      if (!request.url.startsWith('/v1/matches') || request.method !== 'POST' || lost.has(request.url))
        return answer;
      lost.add(request.url);
      return isMove(request) ? null : { status: 502, type: 'text/html', body: '<h1>Bad Gateway</h1>' };
    };
    const { stdout } = await terminal.run(['battle-arena'], ['Dora', '1', '1', '']);
    expect(stdout.match(/^! .*/gm)).toEqual(Array(2).fill(expect.stringContaining('Trying again')));
    expect(await server.guest.readAll('/v1/matches?player=Dora')).toMatchObject([{ moveCount: 1 }]);
  });

  test('a move counts only for the turn that was on the screen', async () => {
    between.handle = async (request, pass) => {
      if (isMove(request))
        await pass({ ...request, headers: { authorization: request.headers.authorization }, body: 'c' });
      return pass(request);
    };
    const { stdout } = await terminal.run(['battle-arena'], ['Edith', '1', '1', '']);
    expect(stdout).toMatch(/! The match had moved on.*fight round 2/s);
    expect(await matchOf('Edith')).toMatchObject({ moveCount: 1 });
  });

  test('a match between people goes on after a restart', async () => {
    const own = await new TestServer().start();
    own.env.PORT = new URL(own.url).port;
    try {
      const grace = await own.signUp('Grace');
      const { id } = await grace.create({ game: 'tic-tac-toe', seats: [{}, { player: 'me' }] });
      const session = terminal.start(['--url', own.url, '--join', id]).type('Fay', '');
      await session.see(/Type a square/);
      await own.running.close();
      await session
        .type('b2')
        .see(/The server does not answer/)
        .finally(() => own.start());
      await session.see(/The server is back.*It is Grace's turn/s);
      await grace.move(id, 'a1');
      await session.see(/Grace places O on a1.*Your turn, Fay/s);
      expect(await matchOf('Fay', own)).toMatchObject({ moveCount: 2 });
    } finally {
      await own.stop();
    }
  });

  testOnPosix('Ctrl-C gives up on it', async () => {
    between.handle = (request, pass) =>
      isMove(request) ? problem(503, 'unavailable', 'Not now.') : pass(request);
    const session = terminal.start(['tic-tac-toe']).type('Gerty', ...TIC_TAC_TOE, 'b2');
    await session.see(/! Not now\. Trying again/);
    session.child.kill('SIGINT');
    expect(await session.exited).toMatchObject({
      code: 130,
      stdout: expect.stringContaining('The match is kept'),
    });
  });
});

describe('no server', () => {
  test.each([
    ['nothing', null, /^No Parlor server answers at http.*"parlor serve".*--url/s],
    ['a web page', { status: 200, type: 'text/html', body: '<p>Hello</p>' }, /not JSON.*--url/s],
    ['a 404', { status: 404, type: 'text/html', body: 'Not here' }, /not a Parlor server \(HTTP 404\)/],
    ['other JSON', { status: 200, type: 'application/json', body: 'null' }, /not a Parlor server/],
  ])('when %s comes back, it says what to do', async (_what, answer, advice) => {
    between.handle = () => answer;
    expect(await terminal.run([], [])).toEqual({
      code: 1,
      stdout: '',
      stderr: expect.stringMatching(advice),
    });
  });

  test.each(['ftp://127.0.0.1', 'http://', 'http://ada:secret@127.0.0.1'])(
    '%s is no address',
    async (url) => {
      const { code, stderr } = await terminal.run(['--url', url], []);
      expect([code, stderr]).toEqual([1, expect.stringMatching(/^--url must be an address/)]);
    },
  );
});
