import { Client } from 'pg';

/** Two nodes, started together on a new database. */
export async function startPair(stage, env = {}) {
  const database = await stage.postgresql();
  const [one, two] = await Promise.all([stage.serve(database, env), stage.serve(database, env)]);
  return { database, one, two };
}

/** A session such as an operator's, which ends with the test. */
export async function openSession(stage, { url }) {
  const session = stage.kept(new Client(url), (client) => client.end());
  await session.connect();
  return session;
}

export const nameOf = ({ url }) => new URL(url).pathname.slice(1);
