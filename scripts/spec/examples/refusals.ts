// An operation shows the error that it gave itself, or else the first that any operation gave with that code.
import type { Credentials, Match } from '../../../src/contract/types';
import { MOST_UNFINISHED_MATCHES } from '../../../src/match/seating';
import type { Recorder, Request } from './recorder';
import type { Cast } from './successes';

const GAME = 'tic-tac-toe';

export async function recordRefusals(recorder: Recorder, cast: Cast): Promise<void> {
  await refuseRequests(recorder, cast);
  await refusePlay(recorder, cast);
  await refuseSeats(recorder, cast);
}

async function refuseRequests(recorder: Recorder, { ada: token }: Cast): Promise<void> {
  await recorder.provoke('listGames', 'invalid-request', { parameters: { colour: 'red' } });
  await recorder.provoke('createMatch', 'invalid-request', {
    token,
    body: { game: 'pseudo-war', options: { rounds: 0 } },
  });
  await recorder.provoke('listGames', 'unauthenticated', { token: 'wrong' });
  await recorder.provoke('getMatch', 'not-found', { parameters: { id: 'nothing' } });
  await recorder.provoke('getPlayer', 'not-found', { parameters: { name: 'Nobody' } });
  for (const operationId of ['getGame', 'testFairness', 'getLeaderboard']) {
    await recorder.provoke(operationId, 'not-found', { parameters: { game: 'chess' } });
  }
  await recorder.provoke('testFairness', 'not-supported', { parameters: { game: GAME } });
  await recorder.provoke('signUp', 'name-taken', { body: { name: 'Ada' } });
  await recorder.provoke('signUp', 'too-large', { body: { name: 'A'.repeat(132_000) } });
  await recorder.do('createMatch', { token, key: 'once', body: { game: GAME } });
  await recorder.provoke('createMatch', 'idempotency-key-reused', {
    token,
    key: 'once',
    body: { game: 'pseudo-war' },
  });
}

async function refusePlay(recorder: Recorder, { ada, grace }: Cast): Promise<void> {
  const { id } = await recorder.do<Match>('createMatch', {
    token: ada,
    body: { game: GAME, seats: [{ player: 'me' }, {}] },
  });
  const as = (token: string, body?: Request['body'], query = {}): Request => ({
    token,
    body,
    parameters: { id, ...query },
  });
  await recorder.provoke('makeMove', 'match-not-active', as(ada, 'b2'));
  await recorder.do('joinMatch', as(grace));
  await recorder.do('makeMove', as(ada, 'b2'));
  await recorder.provoke('getMatch', 'forbidden', as(ada, undefined, { seat: 1 }));
  await recorder.provoke('getHint', 'forbidden', as(grace));
  await recorder.provoke('makeMove', 'invalid-request', as(grace, 'rock'));
  await recorder.provoke('makeMove', 'not-your-turn', as(ada, 'a1'));
  await recorder.provoke('makeMove', 'stale-turn', as(grace, 'a1', { turn: 1 }));
  await recorder.provoke('makeMove', 'illegal-move', as(grace, 'b2'));
  await recorder.provoke('abortMatch', 'match-started', as(grace));
  await recorder.provoke('changePlayer', 'forbidden', {
    token: grace,
    parameters: { name: 'Ada' },
    body: { name: 'Eve' },
  });
  await recorder.provoke('playRounds', 'not-supported', as(grace));
  await recorder.provoke('getResult', 'match-not-ended', as(ada));
  await recorder.provoke('rematch', 'match-not-ended', as(ada));
}

async function refuseSeats(recorder: Recorder, { ada, grace }: Cast): Promise<void> {
  const seats = [{ player: 'me', setup: { symbol: 'A' } }, {}];
  const { id } = await recorder.do<Match>('createMatch', { token: ada, body: { game: GAME, seats } });
  const join = (token: string, body = {}): Request => ({ token, body, parameters: { id } });
  await recorder.provoke('joinMatch', 'already-seated', join(ada));
  await recorder.provoke('startMatch', 'too-few-players', { token: ada, parameters: { id } });
  await recorder.provoke('joinMatch', 'options-mismatch', join(grace, { options: { level: 'advanced' } }));
  await recorder.provoke('joinMatch', 'setup-conflict', join(grace, { setup: { symbol: 'a' } }));
  await recorder.do('joinMatch', join(grace));

  const { token } = await recorder.do<Credentials>('signUp');
  await recorder.provoke('joinMatch', 'no-open-seat', join(token));
  const another = { token, body: { game: GAME } };
  for (let made = 0; made < MOST_UNFINISHED_MATCHES; made++) await recorder.do('createMatch', another);
  await recorder.provoke('createMatch', 'too-many-matches', another);
}
