import type { Credentials, MatchPage, Tournament } from '../../../src/contract/types';
import { MOST_ENTRANTS, MOST_UNFINISHED_TOURNAMENTS } from '../../../src/tournament/record';
import type { Recorder, Request } from './recorder';
import type { Cast } from './successes';

const TERMS = { name: 'Friday club', game: 'rock-paper-scissors', format: 'round-robin' };

export async function recordTournaments(recorder: Recorder, { ada, grace }: Cast): Promise<void> {
  const { id } = await recorder.show<Tournament>(
    'createTournament',
    'round-robin',
    'A round robin with two bots in it',
    {
      token: ada,
      body: { ...TERMS, players: ['bot:random', 'bot:expert'] },
    },
  );
  const as = (token: string, own = id): Request => ({ token, parameters: { id: own } });
  await recorder.show('joinTournament', 'open', 'Grace enters', { ...as(grace), body: {} });
  await recorder.provoke('joinTournament', 'already-entered', as(grace));
  await recorder.provoke('startTournament', 'forbidden', as(grace));
  await recorder.show('listTournaments', 'open', 'Those that can be joined', {
    parameters: { status: 'open' },
  });
  await recorder.provoke('pauseTournament', 'tournament-not-started', as(ada));
  await recorder.show('startTournament', 'three', 'The first round is drawn', as(ada));
  await recorder.show('pauseTournament', 'running', 'The bell rings', as(ada));
  await recorder.show('resumeTournament', 'paused', 'The next lesson begins', as(ada));
  await recorder.provoke('joinTournament', 'tournament-not-open', as(ada));
  await recorder.provoke('withdrawFromTournament', 'not-entered', as(ada));
  const { items } = await recorder.do<MatchPage>('listTurns', { token: grace });
  for (const match of items.filter(({ tournamentId }) => tournamentId === id))
    await recorder.do('makeMove', { ...as(grace, match.id), body: 'rock' });
  await recorder.show('withdrawFromTournament', 'running', 'Grace leaves after one match', {
    ...as(grace),
    body: {},
  });
  await recorder.show('getTournament', 'finished', 'After its last round', as(ada));
  await recorder.show('getStandings', 'finished', 'The final table', as(ada));
  await recorder.show('getStandings', 'csv', 'For a spreadsheet', {
    parameters: { id, format: 'csv' },
    repeatable: false,
  });
  await recorder.show('listPairings', 'finished', 'Three rounds', as(ada));
  await recorder.provoke('cancelTournament', 'tournament-ended', as(ada));
  await recorder.provoke('getTournament', 'not-found', as(ada, 'nothing'));

  const contest = await recorder.show<Tournament>(
    'createTournament',
    'contest',
    'As parlor contest makes it',
    {
      token: grace,
      body: {
        ...{
          ...TERMS,
          game: 'tic-tac-toe',
          seats: 2,
          matchesPerPairing: 100,
          players: ['bot:expert', 'bot:random'],
        },
        contest: { seconds: 0.5, seed: 'term-1', sprt: { low: 0, high: 100 } },
      },
    },
  );
  await recorder.do('startTournament', as(grace, contest.id));
  await recorder.show('getStandings', 'contest', 'With Elo and a sequential test', as(grace, contest.id));

  const create = { token: ada, body: TERMS };
  const empty = await recorder.do<Tournament>('createTournament', create);
  await recorder.provoke('startTournament', 'too-few-entrants', as(ada, empty.id));
  for (let entrants = 0; entrants < MOST_ENTRANTS['round-robin']; entrants++)
    await recorder.do('joinTournament', as((await recorder.do<Credentials>('signUp')).token, empty.id));
  await recorder.provoke('joinTournament', 'tournament-full', as(grace, empty.id));

  const unwanted = await recorder.do<Tournament>('createTournament', { token: grace, body: TERMS });
  const forAda = { ...as(grace, unwanted.id), body: { player: 'Ada' } };
  await recorder.do('joinTournament', as(ada, unwanted.id));
  await recorder.show('withdrawFromTournament', 'removal', 'The organiser removes Ada', forAda);
  await recorder.show('joinTournament', 'readmission', 'The organiser lets Ada join again', forAda);
  await recorder.show('cancelTournament', 'open', 'Before the start', as(grace, unwanted.id));
  for (let made = 1; made < MOST_UNFINISHED_TOURNAMENTS; made++)
    await recorder.do('createTournament', create);
  await recorder.provoke('createTournament', 'too-many-tournaments', create);
}
