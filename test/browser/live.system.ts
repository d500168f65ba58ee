import { inspect, useParlor } from './browser';
import {
  afterMoves,
  button,
  choose,
  giveName,
  heading,
  mark,
  press,
  region,
  resultText,
  see,
  setHidden,
  shownMatch,
  warning,
} from './steps';

const { server, visit } = useParlor();
let ada, grace;
beforeAll(async () => ([ada, grace] = [await server.signUp('Ada'), await server.signUp('Grace')]));

test('friends meet by link and finish tic-tac-toe across a server restart, with a spectator', async () => {
  const failing = 'net::ERR_';
  const host = await visit('/games/tic-tac-toe', { as: ada, failing });
  await choose(host, 'A friend');
  await host.getByRole('radio', { name: 'O', exact: true }).check();
  await press(host, 'Get the link');
  const link = await host.getByLabel('Link for a friend').inputValue();
  await press(host, 'Copy');
  await see(host, 'Copied.');
  await inspect(host, 'waiting');

  const friend = await visit(link, { failing });
  await see(friend, 'O is taken');
  await inspect(friend, 'join');
  await press(friend, 'Join the match');
  await giveName(friend, 'Edsger');
  await mark(host, 'a1');
  await mark(friend, 'a2');
  const spectator = await visit(link, { failing });
  await see(spectator, 'Watching');
  await afterMoves(host, 2);

  await server.stop();
  await see(friend, 'Reconnecting');
  await server.start({ samePort: true });
  await mark(host, 'b1');
  await mark(friend, 'b2');
  await host.reload();
  await mark(host, 'c1');

  for (const page of [host, friend, spectator]) {
    expect(await resultText(page)).toContain('Ada wins');
    expect(await region(page, 'Log').getByRole('listitem').count()).toBe(5);
    expect(await page.getByText('Reconnecting').count()).toBe(0);
  }
  expect((await shownMatch(host, ada)).fairness.entropy).toEqual([
    null,
    expect.stringMatching(/^[0-9a-f]{32}$/),
  ]);

  await press(friend, 'Play again');
  await press(host, 'Join the rematch');
  await heading(friend, 'Your turn, Edsger');
});

test('a tab in the background frees its connection, then resumes from the last event that it had', async () => {
  const { id } = await ada.start({ game: 'tic-tac-toe' }, grace);
  const { match } = await ada.move(id, 'a1');
  const page = await visit(`/matches/${id}`);
  await afterMoves(page, 1);
  const resumed = page.waitForRequest('**/events?*');
  await Promise.all([page.waitForEvent('requestfailed'), setHidden(page, true)]);
  await grace.move(id, 'b2');
  await setHidden(page, false);
  expect((await resumed).headers()['last-event-id']).toBe(`${match.version}-1`);
  await afterMoves(page, 2);
  expect(await region(page, 'Log').getByRole('listitem').count()).toBe(2);
});

test('a move whose answer is lost is sent again, and played once', async () => {
  const { id } = await ada.create({ game: 'pseudo-war' });
  const page = await visit(`/matches/${id}`, { as: ada, failing: 'net::ERR_' });
  const tries = [];
  await page.route('**/rounds?*', async (route) => {
    const request = route.request();
    const { pathname, search } = new URL(request.url());
    const key = request.headers()['idempotency-key'];
    if (tries.push({ key, search }) > 1) return route.continue();
    await ada
      .post(pathname + search, request.postDataJSON())
      .set('Idempotency-Key', key)
      .expect(201);
    await route.abort();
  });
  const answered = page.waitForResponse('**/rounds?*');
  await press(page, 'Next round');
  expect((await answered).status()).toBe(201);
  expect(tries).toEqual([{ key: expect.any(String), search: '?seat=0&turn=1' }, tries[0]]);
  expect((await shownMatch(page, ada)).moveCount).toBe(1);
});

test('a friend is invited by name, or by the id that a profile links with', async () => {
  const page = await visit('/games/tic-tac-toe', { as: ada, failing: '404' });
  await choose(page, 'A friend');
  for (const [name, fault] of [
    ['Grase', 'Nobody is called “Grase”'],
    ['ada', 'You have a seat already'],
  ]) {
    await page.getByLabel('Name of your friend').fill(name);
    await press(page, 'Invite');
    await see(page.getByRole('alert'), fault);
  }
  await page.getByLabel('Name of your friend').fill(' grace ');
  await press(page, 'Invite');
  await see(page, 'Grace is invited');
  await inspect(page, 'invited-by-name');
  await press(page, 'Stop waiting');
  await heading(page, 'This match was called off by Ada.');

  const friend = await server.signUp('Before');
  await page.goto(page.url().replace(/#.*/, `#/games/pseudo-war?invite=id:${friend.id}`));
  await button(page, 'Invite').waitFor();
  expect(await page.getByLabel('Name of your friend').inputValue()).toBe('Before');
  await friend.patch('/v1/players/me', { name: 'After' }).expect(200);
  await server.signUp('Before');
  await press(page, 'Invite');
  await see(page, 'After is invited');
});

test('two strangers who ask for anyone are paired', async () => {
  const pages = [];
  for (const player of [ada, grace]) {
    const page = await visit('/games/tic-tac-toe', { as: player });
    await choose(page, 'Anyone');
    await press(page, 'Find an opponent');
    await afterMoves(page, 0);
    pages.push(page);
  }
  const { player: first } = (await shownMatch(pages[1], grace)).seats[0];
  await heading(pages[first === 'Ada' ? 0 : 1], `Your turn, ${first}`);
  await heading(pages[first === 'Ada' ? 1 : 0], `Waiting for ${first}`);
  expect(pages[1].url()).toBe(pages[0].url());
});

test('a seat is taken from the lobby, once a clash of symbols is put right', async () => {
  await ada.create({ game: 'tic-tac-toe', seats: [{ player: 'me', setup: { symbol: 'Z' } }, {}] });
  await ada.create({ game: 'uno-express' });
  await ada.create({ game: 'battle-arena', seats: [{ player: 'me' }, { player: 'Grace' }] });
  const page = await visit('/lobby', { as: grace, failing: '409' });
  await page.getByRole('link', { name: 'Watch: UNO Express' }).waitFor();
  await page.getByRole('link', { name: 'Invited: Battle Arena' }).waitFor();
  await inspect(page, 'lobby');
  await page.getByRole('link', { name: 'Join: Tic-tac-toe' }).click();
  await choose(page, 'Other');
  await page.getByLabel('Your own symbol').fill('z');
  await press(page, 'Join the match');
  expect(await warning(page)).toContain('Both seats would mark with Z');
  await page.getByLabel('Your own symbol').fill('🐙');
  await press(page, 'Join the match');
  await heading(page, 'Waiting for Ada');
  expect((await shownMatch(page, grace)).view.symbols).toEqual(['Z', '🐙']);
});

test('a practice match with a clock has hints, counts down and warns', async () => {
  const page = await visit('/games/tic-tac-toe', { as: ada });
  await page.getByLabel('Clock').selectOption('5 minutes a turn');
  await page.getByLabel('Practice').check();
  await choose(page, 'Player 2');
  await press(page, 'Start');
  await button(page, 'Hint').waitFor();
  expect(await page.getByRole('timer').innerText()).toMatch(/^\d:\d\d left$/);
  const { deadline, ...match } = await shownMatch(page, ada);
  expect(match).toMatchObject({ you: 1, rated: false, clock: { seconds: 300, onTimeout: 'warn' } });
  // Any answer would set the page's time right again. Once this turn is known, the server holds the next request.
  await page.getByRole('link', { name: /waiting for you/ }).waitFor();
  await page.clock.setFixedTime(Date.parse(deadline) - 5000);
  await see(page.getByRole('timer'), 'Hurry!');
  await inspect(page, 'clock');
});

test('a player whose time is up is told so', async () => {
  const { id } = await ada.create({ game: 'tic-tac-toe', clock: { seconds: 1, onTimeout: 'warn' } });
  const page = await visit(`/matches/${id}`, { as: ada });
  expect(await warning(page)).toContain('Time is up for Ada');
});

test('a refusal with an unknown code shows its detail, and the move can be tried again', async () => {
  const { id } = await ada.create({ game: 'tic-tac-toe' });
  const page = await visit(`/matches/${id}`, { as: ada, failing: '409' });
  const json = { status: 409, code: 'table-closed', detail: 'This table is being dusted.' };
  await page.route('**/moves?*', (route) => route.fulfill({ status: 409, json }), { times: 1 });
  await mark(page, 'b2');
  expect(await warning(page)).toBe(json.detail);
  await mark(page, 'b2');
  await afterMoves(page, 2);
});

test('a label of HTML shows as text', async () => {
  const label = '<img src=x onerror=alert(1)>';
  const { id } = await ada.create({
    game: 'pseudo-war',
    options: { rounds: 1 },
    seats: [{ player: 'me', label }, { player: 'me' }],
  });
  const page = await visit(`/matches/${id}`, { as: ada });
  await press(page, 'Next round');
  await see(region(page, 'Summary'), `${label} won`);
  await see(region(page, 'Log'), label);
  expect(await page.locator('main img').count()).toBe(0);
  await inspect(page, 'html-label');
  await page.getByRole('link', { name: 'History' }).click();
  await see(region(page, 'Matches'), label);
  expect(await page.locator('main img').count()).toBe(0);
});
