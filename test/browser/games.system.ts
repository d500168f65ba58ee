import { useServer } from '../support/server';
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
  shownMatch,
  warning,
} from './steps';

const { server, visit } = useParlor();
const clocked = useServer();
let ada;
beforeAll(async () => (ada = await server.signUp('Ada')));

const bothMine = [{ player: 'me' }, { player: 'me', label: 'Grace' }];
const open = async (request) => visit(`/matches/${(await ada.create(request)).id}`, { as: ada });

describe('tic-tac-toe', () => {
  test('a newcomer gives a name once, plays the computer to the end, and plays again', async () => {
    const page = await visit('/');
    await heading(page, 'Welcome to Parlor');
    await inspect(page, 'home');
    await press(page, 'Rules of Tic-tac-toe');
    await see(page.getByRole('dialog'), 'take turns to mark an empty square');
    await inspect(page, 'rules');
    await page.keyboard.press('Escape');
    await page.getByRole('link', { name: 'Play Tic-tac-toe' }).click();
    await choose(page, 'Hard');
    await choose(page, '★');
    await inspect(page, 'tic-tac-toe-setup');
    await press(page, 'Start');
    await inspect(page, 'sign-up');
    await giveName(page, 'Linus');

    let match = await shownMatch(page, server.guest);
    expect(match.seats).toMatchObject([
      { player: 'Linus', setup: { symbol: '★' } },
      { player: 'bot:expert' },
    ]);
    expect(await button(page, 'Hint').count()).toBe(0);
    while (!match.result) {
      await button(page, /empty/).first().click();
      await page.locator(`[data-moves]:not([data-moves="${match.moveCount}"])`).waitFor();
      match = await shownMatch(page, server.guest);
    }
    expect(await resultText(page)).toBe(match.result.text.replace('bot:expert', 'Hard Bot'));

    await press(page, 'Play again');
    await afterMoves(page, 0);
    expect(page.url()).toContain((await server.guest.read(`/v1/matches/${match.id}`)).rematchId);
  });

  test('two people play the large board by keyboard, with locked squares, a hint and the winning line', async () => {
    const page = await visit('/games/tic-tac-toe', { as: ada });
    await choose(page, 'Someone here');
    await page.getByLabel('Name of Player 2').fill('Grace');
    await choose(page, 'Advanced');
    await press(page, 'Start');
    await button(page, 'a1, empty').focus();
    for (const [index, keys] of ['', 'Down', 'Up Right', 'Down'].entries()) {
      for (const key of keys.split(' ').filter(Boolean)) await page.keyboard.press(`Arrow${key}`);
      await page.keyboard.press('Enter');
      await heading(page, `Your turn, ${index % 2 ? 'Ada' : 'Grace'}`);
    }
    expect(await button(page, 'b2, O, locked').isDisabled()).toBe(true);
    await press(page, 'Hint');
    await see(page, 'The expert suggests: c1');
    await inspect(page, 'tic-tac-toe');
    await mark(page, 'c1');
    expect(await resultText(page)).toContain('Ada wins');
    await page.getByRole('img', { name: 'Winning line: a1, b1 and c1' }).waitFor();
    await inspect(page, 'tic-tac-toe-end');
  });
});

test('PseudoWar takes two names and the rounds, grows its table, and closes with a summary', async () => {
  const page = await visit('/games/pseudo-war', { as: ada });
  await page.getByLabel('Name of Player 1').fill('Ann');
  await page.getByLabel('Name of Player 2').fill('Grace');
  await page.getByLabel('Number of rounds').fill('5');
  await inspect(page, 'pseudo-war-setup');
  await press(page, 'Start');
  for (const round of [1, 2]) {
    await press(page, 'Next round');
    await afterMoves(page, round);
    expect(await page.locator('tbody tr').count()).toBe(round);
  }
  await press(page, 'Run the 10,000-draw test');
  await see(page, 'Each of the 52 outcomes');
  await inspect(page, 'pseudo-war');
  await press(page, 'Play to the end');

  const summary = await region(page, 'Summary').innerText();
  const { view } = await shownMatch(page, ada);
  expect(summary).toContain('5 rounds were played');
  expect(summary).toContain(`Grace won ${view.scores[1]} round`);
  const winner = ['Ann', 'Grace'][view.lastRound.winner] ?? 'Tie';
  expect(await page.locator('tbody tr:last-child td').allInnerTexts()).toEqual([
    '5',
    ...view.lastRound.numbers.map(String),
    winner,
  ]);
  await inspect(page, 'pseudo-war-end');
});

describe('Rock Paper Scissors', () => {
  test('the welcome has the legend and charts 10,000 throws, and a throw needs OK', async () => {
    const page = await visit('/games/rock-paper-scissors', { as: ada });
    await see(page, 'Rock beats Scissors');
    await press(page, 'Run the 10,000-throw test');
    await see(page, 'An even share is 3,333');
    const counts = await page.getByRole('list', { name: 'Counts' }).locator('b').allInnerTexts();
    expect(counts.reduce((sum, count) => sum + Number(count.replace(',', '')), 0)).toBe(10_000);
    await inspect(page, 'rock-paper-scissors-setup');

    await press(page, 'Start');
    await press(page, 'OK');
    expect(await warning(page)).toContain('Choose a shape first');
    await choose(page, 'Paper');
    await inspect(page, 'rock-paper-scissors');
    await press(page, 'OK');
    await resultText(page);
    const { view } = await shownMatch(page, ada);
    const pictures = await region(page, 'The table').getByRole('img').all();
    const shown = await Promise.all(pictures.map((picture) => picture.getAttribute('aria-label')));
    expect(shown.map((name) => name.toLowerCase())).toEqual(['paper', view.lastRound.shapes[1]]);
    await see(region(page, 'The table'), 'VS.');
    await inspect(page, 'rock-paper-scissors-end');
  });

  test('at one keyboard the second player cannot see the first throw', async () => {
    const pages = [];
    for (const shape of ['Rock', 'Scissors']) {
      const page = await open({ game: 'rock-paper-scissors', seats: bothMine });
      await press(page, 'Choose my shape');
      await choose(page, shape);
      await press(page, 'OK');
      await heading(page, 'Pass the keyboard to Grace');
      await press(page, 'Choose my shape');
      await button(page, 'OK').waitFor();
      pages.push(page);
    }
    const [rock, scissors] = await Promise.all(pages.map((page) => page.locator('main').ariaSnapshot()));
    expect(rock).toBe(scissors);
    await choose(pages[0], 'Paper');
    await press(pages[0], 'OK');
    await see(region(pages[0], 'The table'), 'Grace wins the round.');
  });
});

describe('UNO Express', () => {
  /** The first seeded deal that suits a test. */
  async function dealt(seats, suits, { player = ada, clock } = {}) {
    for (let seed = 0; ; seed++) {
      const match = await player.create({ game: 'uno-express', seed: `deal-${seed}`, seats, clock });
      if (suits(match)) return match;
      await player.resign(match.id);
    }
  }

  test('an illegal choice is explained, a wild asks for a colour, and the winner is named', async () => {
    const seats = ['me', 'bot:casual', 'bot:expert'].map((player) => ({ player }));
    const fits = ({ legalMoves }, card) => legalMoves.some((move) => move.card === card);
    let match = await dealt(seats, (deal) => fits(deal, 'AW') && !fits(deal, deal.view.hand[0]));
    const page = await visit(`/matches/${match.id}`, { as: ada });
    const cards = page.locator('.hand button');
    await cards.first().click();
    expect(await warning(page)).toMatch(
      new RegExp(`can't go on .*neither ${match.view.color} nor another.*Wild`),
    );
    await inspect(page, 'uno-express');
    await press(page, 'Draw a card');
    await see(page, 'You may not draw while you can play.');
    await button(page, 'Wild, playable').first().click();
    await inspect(page, 'uno-express-colour');
    await press(page, 'Green');
    await see(region(page, 'Log'), 'Ada plays Wild and names green');

    for (match = await shownMatch(page, ada); !match.result; match = await shownMatch(page, ada)) {
      await afterMoves(page, match.moveCount);
      const [move] = match.legalMoves;
      if (move.type === 'play') await cards.nth(match.view.hand.indexOf(move.card)).click();
      else await press(page, move.type === 'draw' ? 'Draw a card' : 'Pass');
      if (move.color) await press(page, 'Red');
      await ada.read(`/v1/matches/${match.id}?afterVersion=${match.version}&wait=30`);
    }
    expect(await resultText(page)).toContain(
      `${['Ada', 'Medium Bot', 'Hard Bot'][match.result.winner]} wins`,
    );
    await inspect(page, 'uno-express-end');
  });

  test('whoever quits a match of three is left watching the others', async () => {
    const others = [await server.signUp(), await server.signUp()];
    const { id } = await ada.start({ game: 'uno-express' }, ...others);
    const page = await visit(`/matches/${id}`, { as: ada });
    await press(page, 'Quit');
    await press(page, 'Yes, quit');
    await see(region(page, 'The table'), 'Ada has left');
    await see(page, 'You resigned, so you are out of this match. The others play on.');
    expect([await button(page, 'Quit').count(), await region(page, 'Your hand').count()]).toEqual([0, 0]);
  });

  test('at one keyboard hands and drawn cards are hidden between turns, and quitting asks first', async () => {
    const match = await dealt(bothMine, ({ legalMoves }) => legalMoves[0].type === 'draw');
    const page = await visit(`/matches/${match.id}`, { as: ada });
    await press(page, 'Show my hand');
    await press(page, 'Draw from the pile');
    await heading(page, 'Your hand: 6 cards');
    await press(page, 'Pass');
    await heading(page, 'Pass the keyboard to Grace');
    expect(await region(page, 'Your hand').count()).toBe(0);
    const mentions = (await page.locator('main').textContent()).match(/Ada draws .{6}/g);
    expect([...new Set(mentions)]).toEqual(['Ada draws 1 card']);
    await inspect(page, 'uno-express-curtain');
    await press(page, 'Show my hand');
    await heading(page, 'Your hand: 5 cards');

    await press(page, 'Quit');
    await inspect(page, 'quit');
    await press(page, 'No, go back');
    expect((await shownMatch(page, ada)).status).toBe('active');
    await press(page, 'Quit');
    await press(page, 'Yes, quit');
    expect(await resultText(page)).toContain('Ada wins');
    await see(region(page, 'Fair play'), 'Its creator chose the seed');
  });

  test("the curtain falls when the turn comes back after the clock's move, or after the others quit", async () => {
    const player = await clocked.signUp('Ada');
    const plain = ({ legalMoves }) => legalMoves.find(({ card }) => /^[RYGB]\d$/.test(card));
    const seats = [...bothMine, { player: 'me', label: 'Cy' }];
    const timed = await dealt(bothMine, plain, { player, clock: { seconds: 10, onTimeout: 'move' } });
    const ofThree = await dealt(seats, plain, { player });
    const page = await visit('/', { as: player, at: clocked });

    async function playAndPass(match) {
      await page.goto(page.url().replace(/#.*/, `#/matches/${match.id}`));
      await press(page, 'Show my hand');
      await page
        .locator('.hand button')
        .nth(match.view.hand.indexOf(plain(match).card))
        .click();
      await heading(page, 'Pass the keyboard to Grace');
    }
    async function expectCurtainForAda() {
      await heading(page, 'Your turn, Ada');
      expect(await region(page, 'Your hand').count()).toBe(0);
      await press(page, 'Show my hand');
      await region(page, 'Your hand').waitFor();
    }

    await playAndPass(timed);
    while ((await player.read(`/v1/matches/${timed.id}`)).you !== 0) await clocked.advance(10_000);
    await expectCurtainForAda();

    await playAndPass(ofThree);
    await press(page, 'Quit');
    await press(page, 'Yes, quit');
    await heading(page, 'Pass the keyboard to Cy');
    for (let match; (match = await player.read(`/v1/matches/${ofThree.id}`)).you !== 0;)
      await player.move(match.id, match.legalMoves[0]);
    await expectCurtainForAda();
  });

  test("with the form's defaults, three finish and play again without a fourth who has gone", async () => {
    const [gone, ...others] = await Promise.all(['Dan', 'Ben', 'Cy'].map((name) => clocked.signUp(name)));
    const host = await clocked.signUp('Host');
    const page = await visit('/games/uno-express', { as: host, at: clocked });
    await choose(page, '3');
    await see(page, 'This match is not rated, as one bot plays several seats.');
    await choose(page, 'A friend');
    await choose(page, '4');
    await inspect(page, 'setup-table');
    await press(page, 'Get the link');
    const { id } = await shownMatch(page, host);
    for (const player of [gone, ...others]) await player.join(id);
    const players = [host, gone, ...others];
    for (let match; !(match = await host.read(`/v1/matches/${id}`)).result;) {
      expect(match.status).toBe('active');
      const player = players[match.awaiting[0]];
      if (player === gone) await clocked.advance(60_000);
      else await player.move(id, (await player.read(`/v1/matches/${id}`)).legalMoves[0]);
    }
    await see(region(page, 'The table'), 'Dan ran out of time');
    await see(
      await visit(page.url(), { as: gone, at: clocked }),
      'You ran out of time, so you are out of this match.',
    );

    await press(page, 'Play again');
    await see(page, 'Dan, Ben and Cy are invited');
    for (const player of others) await player.post(`/v1/matches/${id}/rematch`).expect(200);
    await button(page, 'Start without Dan').waitFor();
    await inspect(page, 'start-without');
    await press(page, 'Start without Dan');
    await region(page, 'The table').waitFor();
    expect((await shownMatch(page, host)).seats.map(({ player }) => player)).toEqual(['Ben', 'Cy', 'Host']);
  });
});

describe('Battle Arena', () => {
  test('Enter fights each round until Game Over, and the bars follow the health', async () => {
    const page = await open({ game: 'battle-arena', seed: 'arena' });
    await heading(page, 'Ready for round 1');
    await page.locator('button:focus').waitFor();
    for (let match = await shownMatch(page, ada); !match.result;) {
      await page.keyboard.press('Enter');
      await afterMoves(page, match.moveCount + 1);
      match = await shownMatch(page, ada);
      const [hero] = match.view.teams[1];
      const bar = page.getByRole('meter', { name: `Health of ${hero.name}` });
      expect(await bar.getAttribute('aria-valuenow')).toBe(String(hero.health));
      if (match.moveCount === 4) await inspect(page, 'battle-arena');
    }
    await see(region(page, 'The table'), 'Game Over');
    await see(region(page, 'Log'), /^Iron Man attacks .+ and inflicts \d+ damage$/);
    await inspect(page, 'battle-arena-end');
  });

  test('an edited team fights duels', async () => {
    const page = await visit('/games/battle-arena', { as: ada });
    await choose(page, 'Duels');
    await page.getByLabel('Edit your team').check();
    for (const hero of [4, 3, 2]) await press(page, `Remove hero ${hero}`);
    await press(page, 'Add an attack');
    await inspect(page, 'battle-arena-setup');
    for (const attack of [3, 2]) await press(page, `Remove attack ${attack}`);
    const hero = { Name: 'Storm', Health: '900', 'Attack 1': 'Lightning', Min: '100', Max: '100' };
    for (const [label, value] of Object.entries(hero))
      await page.getByLabel(label, { exact: true }).fill(value);
    await press(page, 'Start');
    await press(page, 'Next round');
    await see(region(page, 'Log'), 'Storm attacks Captain America with Lightning and inflicts 100 damage');
    await inspect(page, 'battle-arena-duels');
    await press(page, 'Play to the end');
    await see(region(page, 'The table'), 'Team 1 (Ada) wins');
    expect((await shownMatch(page, ada)).view.duels).toHaveLength(4);
  });
});

test('a game with no screen is played from its text and legal moves, whatever its events are called', async () => {
  const { id } = await ada.create({ game: 'tic-tac-toe', seats: bothMine });
  // The page hears of this game and its events under names that it does not know. Every object has a `constructor`.
  const prepare = () => {
    const realFetch = globalThis.fetch;
    globalThis.fetch = async (request) => {
      const response = await realFetch(request);
      const renaming = new TransformStream({
        transform: (text, stream) =>
          stream.enqueue(
            text.replaceAll('"tic-tac-toe"', '"constructor"').replaceAll('mark-placed', 'inked'),
          ),
      });
      const body = response.body.pipeThrough(new TextDecoderStream()).pipeThrough(renaming);
      return new Response(body.pipeThrough(new TextEncoderStream()), response);
    };
  };
  const page = await visit(`/matches/${id}`, { as: ada, prepare, failing: '422' });
  await press(page, 'Show my view');
  await press(page, 'Place row 0, column 0');
  await heading(page, 'Pass the keyboard to Grace');
  await press(page, 'Show my view');
  await see(page.locator('pre'), 'Your turn, Grace.');
  const type = async (square) => {
    await page.getByLabel('Or type a move').fill(square);
    await page.keyboard.press('Enter');
  };
  await type('a1');
  expect(await warning(page)).toContain('a1');
  await inspect(page, 'plain');
  for (const square of ['a2', 'b1', 'b2']) {
    await type(square);
    await press(page, 'Show my view');
  }
  await type('c1');
  expect(await resultText(page)).toContain('Ada wins');
  expect(await region(page, 'Log').getByRole('listitem').count()).toBe(5);
  await page.getByRole('link', { name: 'New match' }).click();
  await page.locator('.lid [data-game="constructor"] circle').first().waitFor();
});
