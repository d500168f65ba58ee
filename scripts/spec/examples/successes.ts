// Every request body here must work as it stands on anybody's server, and the first of each operation is the one
// that "Try it out" sends. So none names another player, and each move fits the match of the same name.
import type { Credentials, Match } from '../../../src/contract/types';
import { recordGroupsAndMoves } from './history';
import type { Recorder } from './recorder';

const vs = (player: string): object[] => [{ player: 'me' }, { player }];

const GAMES = [
  {
    name: 'tic-tac-toe',
    summary: 'Tic-tac-toe against the computer',
    match: { game: 'tic-tac-toe' },
    move: { type: 'place', row: 1, column: 1 },
  },
  {
    name: 'rock-paper-scissors',
    summary: 'Rock Paper Scissors: three rounds against the expert',
    match: { game: 'rock-paper-scissors', options: { rounds: 3 }, seats: vs('bot:expert') },
    move: { type: 'throw', shape: 'rock' },
  },
  {
    name: 'uno-express',
    summary: 'UNO Express, with a seed that always deals a wild',
    match: { game: 'uno-express', seed: 'one', seats: vs('bot:casual') },
    move: { type: 'play', card: 'AW', color: 'blue' },
  },
  {
    name: 'pseudo-war',
    summary: 'PseudoWar for two people at one keyboard',
    match: {
      game: 'pseudo-war',
      options: { rounds: 3 },
      seats: ['Ada', 'Grace'].map((label) => ({ player: 'me', label })),
    },
    move: { type: 'continue' },
  },
  {
    name: 'battle-arena',
    summary: 'Battle Arena: a duel between heroes of your own',
    match: {
      game: 'battle-arena',
      options: { mode: 'duels' },
      seats: [
        { player: 'me', setup: hero('Storm', 'Lightning') },
        { player: 'bot:random', setup: hero('Golem', 'Boulder') },
      ],
    },
    move: { type: 'continue' },
  },
];

function hero(name: string, attack: string): object {
  return { heroes: [{ name, health: 30, attacks: [{ name: attack, min: 15, max: 30 }] }] };
}

export const OPERATOR_KEY = 'example-operator-key';

/** The two players' tokens. */
export interface Cast {
  ada: string;
  grace: string;
}

export async function recordSuccesses(recorder: Recorder): Promise<Cast> {
  const cast = await signUp(recorder);
  await showGames(recorder, cast);
  await showPlay(recorder, cast);
  await showFriends(recorder, cast);
  await showHistory(recorder, cast);
  await recordGroupsAndMoves(recorder);
  await showAccounts(recorder, cast);
  await recorder.show('getHealth', 'healthy', 'All is well');
  await recorder.show('getMetrics', 'requests', 'The first of the metrics');
  return cast;
}

async function signUp(recorder: Recorder): Promise<Cast> {
  await recorder.show('signUp', 'generated', 'With a generated name', { body: {} });
  const first = await recorder.show<Credentials>('signUp', 'named', 'With a name that nobody has yet', {
    body: { name: 'Ada' },
  });
  const ada = await recorder.show<Credentials>('replaceToken', 'new', 'A new token', { token: first.token });
  const grace = await recorder.do<Credentials>('signUp', { body: { name: 'Grace' } });
  return { ada: ada.token, grace: grace.token };
}

async function showGames(recorder: Recorder, { ada: token }: Cast): Promise<void> {
  await recorder.show('listGames', 'first', 'A page of one game', { parameters: { limit: 1 } });
  await recorder.show('getGame', 'tic-tac-toe', 'Tic-tac-toe', { parameters: { game: 'tic-tac-toe' } });
  await recorder.show('testFairness', 'throws', 'Ten thousand samples, repeatably', {
    parameters: { game: 'rock-paper-scissors' },
    body: { samples: 10_000, seed: 'example' },
  });
  await recorder.show('simulate', 'tic-tac-toe', 'The expert against random play', {
    token,
    body: { game: 'tic-tac-toe', bots: ['bot:expert', 'bot:random'], matches: 100, seed: 'example' },
  });
}

async function showPlay(recorder: Recorder, { ada: token }: Cast): Promise<void> {
  for (const { name, summary, match, move } of GAMES) {
    const { id } = await recorder.show<Match>('createMatch', name, summary, { token, body: match });
    const mine = { token, parameters: { id } };
    if (name === 'tic-tac-toe') await recorder.show('listTurns', 'one', 'One match awaits a move', { token });
    if (name === 'tic-tac-toe')
      await recorder.show('listTurns', 'digest', 'With a digest, to wait for a change', {
        token,
        parameters: { afterDigest: 'first' },
      });
    await recorder.show('makeMove', name, summary, { ...mine, body: move });
    if (name !== 'pseudo-war') continue;
    await recorder.show('playRounds', 'rest', 'Up to ten rounds', { ...mine, body: { count: 10 } });
    await recorder.show('listRounds', name, 'Three rounds of PseudoWar', mine);
    await recorder.show('getRound', name, 'The first round', { parameters: { id, number: 1 } });
  }

  const { id } = await recorder.do<Match>('createMatch', {
    token,
    body: { game: 'tic-tac-toe', rated: false },
  });
  const mine = { token, parameters: { id } };
  await recorder.show('makeMove', 'notation', 'The middle square of tic-tac-toe', { ...mine, body: 'b2' });
  await recorder.show('getMatch', 'my-turn', 'After one move each', mine);
  await recorder.show('getHint', 'tic-tac-toe', 'A square to mark', mine);
  await recorder.show('listMoves', 'tic-tac-toe', 'One move each', mine);
  await recorder.show('getReplay', 'first', 'After the first move', { parameters: { id, move: 1 } });
  await recorder.show('followMatch', 'first', 'The event that comes at once', mine);
  await recorder.show('resign', 'active', 'The other seat wins', { ...mine, body: {} });

  const crashed = await recorder.do<Match>('createMatch', {
    token,
    body: { game: 'tic-tac-toe', rated: false },
  });
  await recorder.show('resign', 'fault', 'The program that played the seat has crashed', {
    token,
    parameters: { id: crashed.id },
    body: { fault: { kind: 'crash', detail: 'It ended with exit code 1.' } },
  });
}

async function showFriends(recorder: Recorder, { ada, grace }: Cast): Promise<void> {
  const body = { game: 'rock-paper-scissors', seats: [{ player: 'me' }, {}], tag: 'club' };
  const { id } = await recorder.show<Match>('createMatch', 'open-seat', 'With a seat that anyone may take', {
    token: ada,
    body,
  });
  await recorder.show('listMatches', 'lobby', 'The lobby', { parameters: { joinable: true } });
  const [asAda, asGrace] = [ada, grace].map((token) => ({ token, parameters: { id } }));
  await recorder.show('joinMatch', 'entropy', 'With a label, and entropy for the deal', {
    ...asGrace,
    body: { label: 'Grace', entropy: 'anything-you-like' },
  });
  await recorder.do('makeMove', { ...asAda, body: 'paper' });
  await recorder.do('makeMove', { ...asGrace, body: 'rock' });
  await recorder.show('getResult', 'win', 'A rated win', { parameters: { id } });
  await recorder.show('getTranscript', 'one-round', 'One round of Rock Paper Scissors', {
    parameters: { id },
  });
  await recorder.show('rematch', 'offered', 'Ada asks first, and Grace is invited', asAda);
  await recorder.show('rematch', 'accepted', 'Grace asks too, and it starts', asGrace);

  const unwanted = await recorder.do<Match>('createMatch', { token: ada, body });
  await recorder.show('abortMatch', 'waiting', 'Nobody had joined', {
    token: ada,
    parameters: { id: unwanted.id },
  });

  const table = { game: 'uno-express', seats: [{ player: 'me' }, {}, { player: 'bot:casual' }] };
  const early = {
    token: ada,
    parameters: { id: (await recorder.do<Match>('createMatch', { token: ada, body: table })).id },
  };
  await recorder.show('startMatch', 'two-of-three', 'Nobody took the open seat', early);

  const clock = { seconds: 60, onTimeout: 'forfeit', noShow: 'forfeit' };
  const terms = { game: 'rock-paper-scissors', clock, expiresIn: 30 };
  const summary = 'Rock Paper Scissors, with a minute for each turn';
  await recorder.show('findMatch', 'waiting', summary, { token: ada, body: terms });
  await recorder.show('findMatch', 'paired', summary, { token: grace, body: terms });
}

async function showHistory(recorder: Recorder, { ada: token }: Cast): Promise<void> {
  const parameters = { player: 'Ada', opponent: 'Grace' };
  await recorder.show('listResults', 'pair', 'Ada against Grace', { parameters });
  await recorder.show('getStats', 'pair', 'Ada against Grace', { parameters });
  for (const format of ['csv', 'ndjson']) {
    await recorder.show('exportResults', format, 'One match', { parameters: { tag: 'club', format } });
  }
  await recorder.show('getLeaderboard', 'two', 'After one match', {
    parameters: { game: 'rock-paper-scissors' },
  });
  await recorder.show('getMe', 'rated', 'After one rated match', { token });
  await recorder.show('getPlayer', 'bot', 'A bot that has not played yet', {
    parameters: { name: 'bot:expert' },
  });
}

async function showAccounts(recorder: Recorder, { grace }: Cast): Promise<void> {
  await recorder.show('listPlayers', 'search', 'Those who start with A', { parameters: { search: 'a' } });
  await recorder.show('changePlayer', 'rename', 'A new name for yourself', {
    token: grace,
    parameters: { name: 'me' },
    body: { name: 'Grace H' },
  });
  const asOperator = { token: OPERATOR_KEY, parameters: { name: 'Alan' } };
  await recorder.do('signUp', { token: OPERATOR_KEY, body: { name: 'Alan' } });
  await recorder.show('replaceLostToken', 'lost', 'A new token for Alan', asOperator);
  await recorder.show('changePlayer', 'suspend', 'The operator suspends a player', {
    ...asOperator,
    body: { suspended: true },
  });
  await recorder.show('changePlayer', 'labels', 'The operator clears labels', {
    ...asOperator,
    body: { clearLabels: true },
  });
  await recorder.show('erasePlayer', 'erased', 'The operator erases Alan', asOperator);
}
