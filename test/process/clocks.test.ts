import { useStage } from './stage';
import { expectTimeGivenBack, nextVersion, pastDeadline, timedMatch } from './timed-match';

const stage = useStage();

test('a clock stands still while the server is dead, then fires with no request made', async () => {
  const server = await stage.serve(stage.sqlite());
  const { ada, match } = await timedMatch(server);
  await server.stop('SIGKILL');
  await pastDeadline(match);
  await server.start();
  await expectTimeGivenBack(ada, match);

  let latest = match;
  while (latest.status === 'active') latest = await nextVersion(ada, latest);
  expect(latest.result).toMatchObject({ reason: 'timeout', winner: 1 });
});
