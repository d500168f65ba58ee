import { postgresqlDatabase, scratchFolder, sqliteDatabase } from '../support/database';
import { ServerProcess } from '../support/process';
import { Traffic } from './traffic';

/** Hands out databases, processes and traffic, and clears them away after each test, even a failed one. */
export function useStage(after = afterEach) {
  const cleanUps = [];
  const kept = (thing, cleanUp) => {
    cleanUps.push(() => cleanUp(thing));
    return thing;
  };
  after(async () => {
    for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
  });

  const server = ({ url }, env = {}, options = {}) =>
    kept(
      new ServerProcess({ DATABASE_URL: url, ...env }, options),
      (made) => made.child && made.stop('SIGKILL'),
    );
  return {
    kept,
    /** Not yet started. */
    server,
    serve: (...given) => server(...given).start(),
    /** How a start ends that should fail. One that succeeds is stopped. */
    async failedStart(...given) {
      const made = server(...given);
      await made.start().catch(() => {});
      return made.stop();
    },
    folder: () => kept(scratchFolder(), ({ remove }) => remove()).path,
    sqlite: () => kept(sqliteDatabase(), ({ drop }) => drop()),
    postgresql: async () => kept(await postgresqlDatabase(), ({ drop }) => drop()),
    traffic: async (...nodes) => kept(await Traffic.on(...nodes), (traffic) => traffic.abandon()),
  };
}

/** The command failed, and said why in one line. */
export function expectRefusal({ code, stderr }, reason) {
  expect(stderr).toMatch(reason);
  expect(stderr).toMatch(/^.+\n$/);
  expect(code).toBe(1);
}

export async function metric({ guest }, name) {
  const { text } = await guest.get('/metrics').expect(200);
  return Number(new RegExp(`^${name} (\\S+)$`, 'm').exec(text)[1]);
}
