import { expectExactly } from './audit';
import { useStage } from './stage';

const stage = useStage();

async function twoOnOneFile() {
  const database = stage.sqlite();
  return [await stage.serve(database), await stage.serve(database)];
}

test('a server reads, and streams, what another has stored in its SQLite file', async () => {
  const [one, two] = await twoOnOneFile();
  const [ada, grace] = [await one.signUp(), await two.signUp()];
  const { id } = await ada.start({ game: 'tic-tac-toe' }, grace);
  await ada.move(id, 'a1');
  const { match } = await grace.move(id, 'b2');
  expect(await grace.on(one).read(`/v1/matches/${id}`)).toEqual(match);

  await ada.move(id, 'a2');
  const stream = await ada.events(id);
  await stream.next();
  await grace.move(id, 'a3');
  expect((await stream.next()).update.moves).toMatchObject([{ number: 4 }]);
});

test('matches played through both lose nothing and count nothing twice', async () => {
  const [one, two] = await twoOnOneFile();
  const traffic = await stage.traffic(one, two);
  await traffic.advance(150);
  await expectExactly(traffic, one);
});
