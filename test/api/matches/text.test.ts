import { useServer } from '../../support/server';
import { ME, OPEN, pathOf, SECOND, UNO_SEED } from './requests';

const server = useServer();
let ada, grace;
beforeAll(async () => ([ada, grace] = [await server.signUp('Ada'), await server.signUp('Grace')]));

const typed = async (player, path, body) => (await player.post(path, body).accept('text/plain')).text;

test('a move is answered with what is new, the board, and whose turn it is', async () => {
  const match = await ada.start({ game: 'tic-tac-toe' }, grace);
  await ada.move(match.id, 'a1');
  const text = await typed(grace, pathOf(match, '/moves'), 'b2');
  expect(text).toContain(['1  X |   |', '  ---+---+---', '2    | O |'].join('\n'));
  expect(text).toMatch(/^Grace .*b2/);
  expect(text).not.toContain('a1');
  expect(text).toMatch(/\nWaiting for Ada\.\n$/);
  expect(await ada.text(pathOf(match))).toMatch(/\nYour turn, Ada\.\n$/);
});

test('a match that waits shows its seats and how to join, and one that was aborted says so', async () => {
  const request = { game: 'uno-express', seats: [ME, { player: 'Grace', label: 'Left' }, OPEN] };
  const { text, headers } = await ada.post('/v1/matches', request).accept('text/plain').expect(201);
  expect(text).toContain('Seat 0: Ada\nSeat 1: kept for Grace\nSeat 2: open');
  expect(text).toContain(`POST ${headers.location}/join`);
  await ada.post(`${headers.location}/resign`).expect(200);
  expect(await grace.text(headers.location)).toMatch(/The match was aborted\.\n$/);
});

test('at one keyboard, the prompt names the seat that the next throw goes to', async () => {
  const seats = ['Ann', 'Bob'].map((label) => ({ ...ME, label }));
  const match = await ada.create({ game: 'rock-paper-scissors', options: { rounds: 2 }, seats });
  const thrown = (shape) => typed(ada, pathOf(match, '/moves'), shape);
  expect(await thrown('rock')).toMatch(/Waiting for Bob\.\n$/);
  expect(await thrown('rock')).toMatch(/Your turn, Ann\.\n$/);
  await thrown('paper');
  expect(await thrown('rock')).toContain('Ann wins the round');
});

test.each(['uno-express', 'rock-paper-scissors'])('an aborted match of %s asks for no move', async (game) => {
  const match = await ada.create({ game, seed: UNO_SEED, clock: { seconds: 5, onTimeout: 'forfeit' } });
  expect(await ada.text(pathOf(match))).toContain('Type ');
  await server.advance(5 * SECOND);
  const text = await ada.text(pathOf(match));
  expect(text).toMatch(/The match was aborted\.\n$/);
  expect(text).not.toContain('Type ');
});

test.each(['resign', { type: 'resign' }])('the move %j is pointed to its own route', async (body) => {
  const match = await ada.create({ game: 'tic-tac-toe' });
  expect(await typed(ada, pathOf(match, '/moves'), body)).toContain('POST /v1/matches/{id}/resign');
});

test('PseudoWar reads as one story, from the welcome to the winner', async () => {
  const match = await ada.start({ game: 'pseudo-war', seed: 'vector-9', options: { rounds: 3 } }, grace);
  expect(await typed(ada, pathOf(match, '/moves'), '')).toContain('Welcome to PseudoWar! Ada and Grace');
  const later = await typed(grace, pathOf(match, '/rounds'), 'count=2');
  expect(later).not.toMatch(/Welcome|29 +27/);

  const story = await server.guest.text(pathOf(match));
  expect(story).toMatch(/Welcome.*Round #.*1 +29 +27 +Ada\n +2 +36 +36 +Tie\n +3 +52 +27 +Ada\n/s);
  expect(story).toContain('3 rounds were played\n1 round was a tie.\nAda won 2 rounds.\nGrace won 0 rounds.');
  expect(story.trim().split('\n').at(-1)).toBe((await ada.read(pathOf(match, '/result'))).text);
});

test('a joiner is shown their own hand', async () => {
  const match = await ada.create({ game: 'uno-express', seed: UNO_SEED, seats: [ME, OPEN] });
  expect(await typed(grace, pathOf(match, '/join'), '')).toContain('Your hand: AT R6 Y9 G7 R1');
});

test('rounds are listed with their events, and a page points to the next', async () => {
  const match = await ada.start({ game: 'rock-paper-scissors', options: { rounds: 3 } }, grace);
  expect(await ada.text(pathOf(match, '/rounds'))).toBe('No round has begun.\n');
  await ada.move(match.id, 'rock');
  await grace.move(match.id, 'scissors');
  await ada.move(match.id, 'paper');
  const { nextCursor } = await ada.read(pathOf(match, '/rounds?limit=1'));
  expect(await ada.text(pathOf(match, '/rounds?limit=1'))).toContain(nextCursor);
  expect(await ada.text(pathOf(match, '/rounds/1'))).toMatch(/^Round 1\n {2}Rock VS\. Scissors.*Ada/);
});

test('a clock is shown while it runs, and when it has run out', async () => {
  const match = await ada.start({ game: 'tic-tac-toe', clock: { seconds: 5, onTimeout: 'warn' } }, grace);
  expect(await ada.text(pathOf(match))).toContain(`The clock runs out at ${match.deadline}.`);
  await server.advance(5 * SECOND);
  expect(await grace.text(pathOf(match))).toContain('Waiting for Ada. Time is up for Ada.');
});

test('a refusal is one line, with its code and reason', async () => {
  const match = await ada.create({ game: 'tic-tac-toe' });
  expect(await typed(ada, pathOf(match, '/moves'), 'z9')).toMatch(/^.+ \(illegal-move, off-board\)\n$/);
});
