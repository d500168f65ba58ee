import { join } from 'node:path';
import { pointsText } from '../../src/clients/sdk/wording';
import { playOut } from '../support/client';
import { Contract } from '../support/conformance';
import { inspect, NARROW, useParlor } from './browser';
import {
  button,
  choose,
  follow,
  giveName,
  heading,
  mark,
  press,
  region,
  see,
  setHidden,
  soon,
  warning,
} from './steps';

const { server, visit } = useParlor({
  OPERATOR_KEY: 'the-key',
  GAMES: join(__dirname, '../support/pebbles.mjs'),
});
let ada, grace, alan, teacher;
beforeAll(async () => {
  server.contract = await Contract.servedAt(server.url);
  [ada, grace, alan, teacher] = await Promise.all(
    ['Ada', 'Grace', 'Alan', 'Teacher'].map((name) => server.signUp(name)),
  );
});

const idIn = (page) => page.url().split('/').at(-1);
const order = (player, id, deed) => player.post(`/v1/tournaments/${id}/${deed}`).expect(200);
const inPlay = (id) => teacher.readAll(`/v1/matches?tournament=${id}&status=active&limit=200`);

async function hold(terms, entrants) {
  const request = {
    name: 'Friday club',
    game: 'tic-tac-toe',
    clock: { seconds: 600, onTimeout: 'forfeit' },
    ...terms,
  };
  const { id } = (await teacher.post('/v1/tournaments', request).expect(201)).body;
  for (const entrant of entrants) await order(entrant, id, 'join');
  return id;
}

/** As `inspect`, and on a projector nothing lies beyond the screen. */
async function inspectProjected(page, name) {
  await page.locator('.projector').waitFor();
  for (const [width, height] of [
    [1024, 768],
    [1920, 1080],
  ]) {
    await page.setViewportSize({ width, height });
    if (process.env.SCREENSHOTS)
      await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}-${width}.png`) });
    const beyond = await page.evaluate(`[document.documentElement, document.querySelector('.slide')]
      .map((box) => Math.max(box.scrollHeight - box.clientHeight, box.scrollWidth - box.clientWidth))`);
    expect({ name, width, beyond }).toEqual({ name, width, beyond: [0, 0] });
  }
  await inspect(page, name);
}

test('four people play a knockout across a server restart, and are taken from match to match', async () => {
  const failing = 'net::ERR_|503';
  const host = await visit('/tournaments', { as: ada, failing });
  await follow(host, 'New tournament');
  await host.getByLabel('Name', { exact: true }).fill('Winter <b>cup</b>');
  await host.getByLabel('Game', { exact: true }).selectOption('Tic-tac-toe');
  await choose(host, 'Knockout');
  await host.getByLabel('Clock').selectOption('5 minutes a turn');
  await host.getByLabel('Matches a pairing').fill('1');
  await inspect(host, 'tournament-form');
  await press(host, 'Create the tournament');
  const link = await host.getByLabel('Link to share').inputValue();
  const id = idIn(host);
  await heading(host, 'Winter <b>cup</b>');
  await see(host, 'It needs two entrants');

  const pages = { Ada: host };
  for (const [name, as] of [['Grace', grace], ['Alan', alan], ['Edsger']]) {
    const page = (pages[name] = await visit(link, { as, failing }));
    await press(page, 'Join the tournament');
    if (!as) await giveName(page, name);
    await see(page, 'You are in.');
  }
  await see(region(host, 'Entrants'), 'Edsger');
  await inspect(host, 'tournament-open');
  const room = await visit(`${link}/projector`, { failing });
  await inspectProjected(room, 'projector-open');
  await press(host, 'Start the tournament');

  /** The first seat wins. Nobody is sent to the match: their page must get there by itself. */
  async function play({ id, seats }, midway) {
    const [first, second] = seats.map(({ player }) => pages[player]);
    for (const page of [first, second]) await page.waitForURL(`**/matches/${id}`);
    await mark(first, 'a1');
    await mark(second, 'a2');
    await midway?.();
    await mark(first, 'b1');
    await mark(second, 'b2');
    await mark(first, 'c1');
    await see(second, 'You are out of the tournament');
    expect(await button(second, 'Play again').count()).toBe(0);
    return first;
  }
  await soon(async () => expect(await inPlay(id)).toHaveLength(2));
  const [one, other] = await inPlay(id);
  const early = await play(one);
  await see(early, 'you are taken to your next match');
  await inspect(early, 'tournament-between');
  await play(other, async () => {
    await server.stop('SIGKILL');
    await see(room, 'Reconnecting');
    await server.start({ samePort: true });
  });
  await soon(async () => expect(await inPlay(id)).toHaveLength(1));
  const [final] = await inPlay(id);
  const winner = await play(final);
  await see(winner, 'You have won the tournament');

  await follow(winner, 'Back to the tournament');
  for (const page of [winner, room]) await heading(page, `${final.seats[0].player} wins the tournament`);
  expect(await room.getByText('Reconnecting').count()).toBe(0);
  expect(await region(winner, 'Standings').locator('.rank').allInnerTexts()).toEqual(['1', '2', '3', '3']);
  expect(await region(winner, 'Standings').locator('.rank-3').count()).toBe(2);
  await inspect(winner, 'knockout');
  await winner.setViewportSize(NARROW);
  await winner.reload();
  const { x, width } = await winner.getByRole('list', { name: 'Final', exact: true }).boundingBox();
  expect([x >= 0, x + width <= NARROW.width]).toEqual([true, true]);
  await inspectProjected(room, 'projector-knockout');
  await follow(winner.getByRole('list', { name: 'Final', exact: true }), 'Match 1');
  await winner.waitForURL(`**/matches/${final.id}`);
  await follow(winner, 'Tournaments');
  await see(winner, 'Finished · By Ada');
  await inspect(winner, 'tournaments');
});

test('a round robin shows its tie-breaks and a cross-table, and its organiser withdraws and cancels', async () => {
  const id = await hold({ format: 'round-robin', players: ['bot:random', 'bot:expert'] }, [ada, grace, alan]);
  await order(teacher, id, 'start');
  const page = await visit(`/tournaments/${id}`, { as: teacher });
  const people = { Ada: ada, Grace: grace, Alan: alan };
  await soon(async () => {
    for (const match of await inPlay(id))
      await playOut(match.id, ...match.seats.flatMap(({ player }) => people[player] ?? []));
    expect((await teacher.read(`/v1/tournaments/${id}`)).round).toBeGreaterThan(3);
  });
  const table = region(page, 'Standings');
  await soon(async () => {
    const { items } = await teacher.read(`/v1/tournaments/${id}/standings`);
    expect(await table.locator('tbody td:nth-child(4)').allInnerTexts()).toEqual(
      items.map((row) => String(row.sonnebornBerger)),
    );
    const pairings = await teacher.readAll(`/v1/tournaments/${id}/pairings`);
    expect(await region(page, 'Cross-table').getByRole('button').count()).toBe(
      2 * pairings.filter(({ players }) => players.length === 2).length,
    );
  });
  expect(await table.getByText('Buchholz').count()).toBe(0);
  await inspect(page, 'round-robin');
  await press(page, /^Hard Bot against Alan/);
  expect(await page.getByRole('dialog').getByRole('link').count()).toBe(2);
  await press(page, 'Close');
  await follow(page, 'Projector view');
  await inspectProjected(page, 'projector-round-robin');
  await follow(page, 'Leave');

  await page.getByLabel('Withdraw an entrant').selectOption('Alan');
  await press(page, 'Withdraw them');
  await press(page, 'Yes, withdraw them');
  await see(table, 'Alan removed');
  await press(page, 'Cancel the tournament');
  await press(page, 'Yes, cancel the tournament');
  await see(page, 'This tournament was cancelled');
  expect(await inPlay(id)).toEqual([]);
  expect(await region(page, 'Cross-table').getByText('…').count()).toBe(0);
  await inspect(page, 'round-robin-cancelled');
});

test('an entrant is told of their match in another tab, and may leave it to look at the table', async () => {
  const id = await hold({ format: 'round-robin' }, [ada, grace]);
  const page = await visit('/leaderboards', { as: ada });
  await heading(page, 'Leaderboards');
  await setHidden(page, true);
  await order(teacher, id, 'start');
  await soon(async () => expect(await page.title()).toContain('Your turn'));
  await setHidden(page, false);
  await inspect(page, 'tournament-call');
  await follow(page, 'Go to your match');
  await mark(page, 'b2');
  await page.getByRole('link', { name: 'Tournament', exact: true }).click();
  await see(page, 'Your match is in play');
  await press(page, 'Withdraw');
  await press(page, 'Yes, withdraw');
  await heading(page, 'Grace wins the tournament');
});

test('an organiser who plays is called from the projector view, and pauses the clocks', async () => {
  const id = await hold({ format: 'knockout' }, [teacher, ada, grace]);
  const page = await visit(`/tournaments/${id}/projector`, { as: teacher });
  await heading(page, 'Friday club');
  await order(teacher, id, 'start');
  await soon(async () => {
    for (const { id: matchId, seats, awaiting } of await inPlay(id)) {
      const [first, second] = seats.map(({ player }) => ({ Ada: ada, Grace: grace })[player]);
      if (first && second) await (first === ada ? first : second).resign(matchId);
      else if (first && awaiting.includes(0)) await first.move(matchId, 'a1');
    }
    expect(await page.getByText('your clock is running').isVisible()).toBe(true);
  });
  expect(await page.title()).toContain('Your turn');
  await see(page.locator('.bracket'), 'bye');
  await inspectProjected(page, 'projector-call');
  await follow(page, 'Go to your match');
  await page.getByRole('timer').waitFor();
  await see(page, /Friday club · \S+ · Match 1/);

  await page.getByRole('link', { name: 'Tournament', exact: true }).click();
  await press(page, 'Pause the tournament');
  await see(page, 'The tournament is paused.');
  await inspect(page, 'tournament-paused');
  await follow(page, 'Go to your match');
  await see(page, 'Paused: the clock stands still');
  await inspect(page, 'match-paused');
  await page.goBack();
  await press(page, 'Resume the tournament');
  await follow(page, 'Go to your match');
  await page.getByRole('timer').waitFor();
  await order(teacher, id, 'cancel');
});

test('the operator removes and readmits a pupil, and a cancelled bracket names nobody', async () => {
  const id = await hold({ format: 'knockout' }, [ada, grace, alan]);
  const pupil = await visit(`/tournaments/${id}`, { as: alan });
  const page = await visit('/operator', { failing: '403' });
  await page.getByLabel('Operator key').fill('the-key');
  await press(page, 'Continue');
  await button(page, 'Forget the key').waitFor();
  await page.goto(pupil.url());
  await page.getByLabel('Withdraw an entrant').selectOption('Alan');
  await press(page, 'Withdraw them');
  await press(page, 'Yes, withdraw them');
  await see(pupil, 'You can join again if the organiser readmits you.');
  expect(await button(pupil, 'Join the tournament').count()).toBe(0);
  await inspect(page, 'tournament-operator');
  await press(page, 'Readmit Alan');
  await press(pupil, 'Join the tournament');
  await see(region(page, 'Entrants'), 'Alan');
  await press(page, 'Start the tournament');
  await press(page, 'Pause the tournament');
  await press(page, 'Cancel the tournament');
  await press(page, 'Yes, cancel the tournament');
  await see(page, 'The operator cancelled it.');
  await see(page.getByRole('list', { name: 'Final', exact: true }), 'Not played');
  await inspect(page, 'knockout-cancelled');
});

test('a level pairing names its tie-breaks, and its lot is told to the loser and the room', async () => {
  const id = await hold({ format: 'knockout' }, [ada, grace]);
  await order(teacher, id, 'start');
  const people = { Ada: ada, Grace: grace };
  let last;
  for (let leg = 0; leg < 6; leg++) {
    await soon(async () =>
      expect((await inPlay(id)).filter((match) => match.id !== last?.id)).toHaveLength(1),
    );
    [last] = await inPlay(id);
    await people[last.seats[0].player].resign(last.id);
  }
  const [winner] = (await teacher.read(`/v1/tournaments/${id}?wait=30`)).winners;
  const page = await visit(`/matches/${last.id}`, { as: winner === 'Ada' ? grace : ada });
  await see(page, `${winner} wins the pairing by lot. You are out of the tournament.`);
  await see(page, 'Final · Tie-break 4');
  await inspect(page, 'lost-by-lot');
  await follow(page, 'Back to the tournament');
  await page.getByRole('link', { name: /^Tie-break 4: / }).waitFor();
  await inspect(page, 'knockout-by-lot');
  await follow(page, 'Projector view');
  await see(page.locator('.won'), 'by lot');
});

test('a round robin of tables is made in the form, and a contest shows its Elo', async () => {
  const page = await visit('/tournaments/new?game=uno-express', { as: teacher });
  await page.getByLabel('Name', { exact: true }).fill('Tables');
  await choose(page, 'Knockout');
  await page.getByRole('radio', { name: '3', exact: true }).check();
  await page.getByLabel('Myself').uncheck();
  for (const bot of ['Easy Bot', 'Medium Bot']) await page.getByLabel(bot).check();
  await inspect(page, 'tables-form');
  await press(page, 'Create the tournament');
  await see(page, 'It needs 3 entrants');
  const id = idIn(page);
  for (const player of [ada, grace]) await order(player, id, 'join');
  await see(region(page, 'Entrants'), 'Grace');
  await press(page, 'Start the tournament');
  await see(page, 'Round robin at tables of 3');
  await soon(async () => {
    for (const match of await inPlay(id))
      for (const { player } of match.seats)
        await { Ada: ada, Grace: grace }[player]?.post(`/v1/matches/${match.id}/resign`);
    expect((await teacher.read(`/v1/tournaments/${id}`)).round).toBeGreaterThan(2);
  });
  await soon(async () => {
    const { items } = await teacher.read(`/v1/tournaments/${id}/standings`);
    expect(await page.locator('td.points').allInnerTexts()).toEqual(
      items.map(({ points }) => pointsText(points)),
    );
  });
  await inspect(page, 'tables');
  await follow(page, 'Projector view');
  await inspectProjected(page, 'projector-tables');
  await order(teacher, id, 'cancel');

  const players = ['bot:random', 'bot:casual', 'bot:expert'];
  const contest = await hold(
    {
      format: 'round-robin',
      players,
      matchesPerPairing: 20,
      clock: undefined,
      contest: { seconds: 0.5, seed: 'term-1' },
    },
    [],
  );
  await order(teacher, contest, 'start');
  await page.goto(page.url().replace(/#.*/, `#/tournaments/${contest}`));
  await heading(page, 'Hard Bot wins the tournament');
  const [{ elo, eloLow }] = (await teacher.read(`/v1/tournaments/${contest}/standings`)).items;
  await see(page.locator('td.elo'), new RegExp(`^\\+${Math.round(elo)}.* \\+${Math.round(eloLow)} to`));
  await page.getByRole('link', { name: /^Match 20: / }).waitFor();
  await inspect(page, 'contest');
  await follow(page, 'Projector view');
  await inspectProjected(page, 'projector-contest');
});

test('a loaded game is held with its options, for the people who are named', async () => {
  const page = await visit('/tournaments/new?game=pebbles', { as: teacher, failing: '400' });
  await press(page, 'Create the tournament');
  expect(await warning(page)).toBe('Give the tournament a name.');
  await page.getByLabel('Name', { exact: true }).fill('Pebble cup');
  await page.getByLabel('Pebbles in the pile').fill('7');
  await choose(page, 'Swiss');
  await page.getByLabel('Rounds of the Swiss').fill('3');
  await page.getByLabel('Medium Bot').check();
  await page.getByLabel('Only for these people').fill('ada, Nobody');
  await press(page, 'Create the tournament');
  expect(await warning(page)).toContain('Nobody is called “Nobody”');
  await page.getByLabel('Only for these people').fill(' ada , Grace,');
  await press(page, 'Create the tournament');
  await see(page, 'Pebbles in the pile: 7');
  expect(await teacher.read(`/v1/tournaments/${idIn(page)}`)).toMatchObject({
    rounds: 3,
    players: ['Ada', 'Grace', 'Teacher'],
    entrants: [{ player: 'bot:casual' }, { player: 'Teacher' }],
  });
  const outsider = await visit(page.url(), { as: alan, failing: '404' });
  await see(outsider, 'only for the people that its organiser named');
  expect(await button(outsider, 'Join the tournament').count()).toBe(0);
  await outsider.goto(`${page.url()}x`);
  await heading(outsider, 'No such tournament');
});

describe('with 512 entrants', () => {
  const crowd = new Map();
  beforeAll(async () => {
    for (let number = 1; number <= 512; number++)
      crowd.set(`Entrant ${number}`, await server.signUp(`Entrant ${number}`));
  });
  async function resignAll(id) {
    for (const match of await inPlay(id)) await crowd.get(match.seats[1].player).resign(match.id);
  }

  test('a Swiss is read far less often than it changes, and anyone can be found in it', async () => {
    const id = await hold({ format: 'swiss', matchesPerPairing: 1 }, crowd.values());
    await order(teacher, id, 'start');
    const page = await visit(`/tournaments/${id}`);
    const table = region(page, 'Standings');
    await table.getByLabel('Find in the standings').fill('entrant 512');
    let reads = 0;
    page.on('request', (request) => (reads += request.url().includes('afterVersion')));
    await resignAll(id);
    await see(page, 'Round 2 of 9 · Tic-tac-toe');
    expect(reads).toBeLessThan(64);
    expect(await table.getByRole('rowheader').allInnerTexts()).toEqual(['Entrant 512']);
    await table.getByLabel('Find in the standings').fill('');
    await table.getByRole('columnheader', { name: 'Buchholz' }).waitFor();
    const rounds = region(page, 'Rounds');
    await rounds.getByRole('combobox').selectOption('Round 1 of 9');
    await soon(async () => expect(await rounds.getByRole('img', { name: 'won' }).count()).toBe(18));
    await inspect(page, 'swiss-512');
    await follow(page, 'Projector view');
    await press(page, 'Pause');
    await press(page, 'Next');
    await see(page, 'Page 2 of 42');
    await inspectProjected(page, 'projector-swiss');
    await order(teacher, id, 'cancel');
  });

  test('a knockout is shown in parts, which lead on to the next round', async () => {
    const id = await hold({ format: 'knockout', matchesPerPairing: 1 }, crowd.values());
    await order(teacher, id, 'start');
    const page = await visit(`/tournaments/${id}`);
    const bracket = region(page, 'Bracket');
    await bracket.getByLabel('Part').selectOption('32 of 32');
    await resignAll(id);
    await see(page, 'Round 2 of 9 · Tic-tac-toe');
    const drawn = await teacher.readAll(`/v1/tournaments/${id}/pairings?round=2`);
    expect(await bracket.getByRole('list', { name: 'Round 2' }).locator('.player').allInnerTexts()).toEqual(
      drawn.slice(-4).flatMap(({ players }) => players),
    );
    await inspect(page, 'knockout-512');
    await follow(page, 'Projector view');
    await inspectProjected(page, 'projector-knockout-512');
  });
});
