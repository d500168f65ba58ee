import { contentOf } from '../../../src/contract/openapi';
import { games } from '../../../src/games';
import { operations } from '../../support/conformance';
import { useServer } from '../../support/server';
import { held, pathOf, signUps } from './requests';

const server = useServer();
let ada, grace;
beforeEach(async () => ([ada, grace] = await signUps(server, 2)));

const told = async (player, path, body) => {
  const { ok, type, text } = await player.post(path, body).set('Accept', 'text/plain');
  expect([ok, type]).toEqual([true, 'text/plain']);
  return text;
};
const idIn = (text) => /match (\w{24})/.exec(text)[1];

test('every route answers as text, but for those that give a file, a stream or a probe', () => {
  const forPrograms = [
    'getTranscript',
    'exportResults',
    'exportMoves',
    'followMatch',
    'getHealth',
    'getMetrics',
  ];
  const without = operations
    .filter(
      ({ operation: { operationId, responses } }) =>
        !forPrograms.includes(operationId) &&
        Object.entries(responses).some(
          ([status, response]) => status !== '204' && !contentOf(response)['text/plain'],
        ),
    )
    .map(({ operation }) => operation.operationId);
  expect(without).toEqual([]);
});

test.each(games.map(({ id }) => id))(
  'two people meet, play %s to its end and play again, reading only text',
  async (game) => {
    const created = await told(
      ada,
      '/v1/matches',
      `game=${game}&rated=false&seats.0.player=me&seats.1=&tag=${ada.id}`,
    );
    const [id] = /^\w{24}/m.exec(await grace.text(`/v1/matches?joinable=true&tag=${ada.id}`));
    expect(idIn(created)).toBe(id);
    await told(grace, pathOf({ id }, '/join'));
    for (let over = false; !over;)
      for (const player of [ada, grace]) {
        const text = await player.text(pathOf({ id }));
        over = /wins the match|is a draw/.test(text);
        if (text.includes('Your turn'))
          await told(player, pathOf({ id }, '/moves'), await player.text(pathOf({ id }, '/hint')));
      }
    expect(await ada.text(pathOf({ id }, '/moves'))).toMatch(/^Move +Round +Seat +Played +What happened\n/);
    expect(await ada.text(pathOf({ id }, '/replay?move=1'))).toContain('after move 1 of');

    const again = idIn(await told(ada, pathOf({ id }, '/rematch')));
    expect(await grace.text(pathOf({ id }))).toContain(again);
    expect(await grace.text('/v1/players/me/turns?invitations=true')).toMatch(
      new RegExp(`${again}.*you to join`),
    );
    await told(grace, pathOf({ id }, '/rematch'));
    expect(await told(grace, pathOf({ id: again }, '/resign'))).toContain(
      `${ada.name} wins the match by resignation.`,
    );
  },
);

test("wait alone holds until it is the caller's turn, or the match has ended", async () => {
  const match = await ada.create({ game: 'tic-tac-toe', seats: [{}, { player: 'me' }] });
  const { answer } = await held(server, ada.get(pathOf(match, '?wait=60')));
  await grace.join(match.id);
  await grace.move(match.id, 'b2');
  expect((await answer).body.awaiting).toEqual([1]);
  expect((await ada.read(pathOf(match, '?wait=60'))).awaiting).toEqual([1]);

  const watching = await held(server, server.guest.get(pathOf(match, '?wait=60')));
  await ada.move(match.id, 'a1');
  await grace.resign(match.id);
  expect((await watching.answer).body.status).toBe('finished');
});

test('the text says what happened since the viewer last moved, and no more than they may see', async () => {
  const match = await ada.start({ game: 'rock-paper-scissors', options: { rounds: 3 } }, grace);
  for (const [player, shape] of [
    [ada, 'rock'],
    [grace, 'rock'],
    [ada, 'paper'],
    [grace, 'rock'],
    [grace, 'scissors'],
  ])
    await player.move(match.id, shape);
  const [second] = (await ada.read(pathOf(match, '/rounds/2'))).events;
  const text = await ada.text(pathOf(match));
  expect(text).toContain(second.text);
  expect(text).not.toContain((await ada.read(pathOf(match, '/rounds/1'))).events[0].text);
  expect(
    `${text.replace(/^.*\n/, '').replace(/rock, paper.*/i, '')}${await ada.text(pathOf(match, '/moves'))}`,
  ).not.toContain('scissors');
});
