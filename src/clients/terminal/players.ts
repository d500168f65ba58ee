// The search for players, and the leaderboard.
import { leaderboardPage, placeIn } from '../sdk/leaderboard';
import type { GameInfo } from '../sdk/types';
import { shownRating } from '../sdk/wording';
import { styled } from './ansi';
import { askFor } from './questions';
import type { Session } from './sign-in';

const MOST_SHOWN = 20;

export async function findPlayers({ terminal, api }: Pick<Session, 'terminal' | 'api'>): Promise<void> {
  const asked = {
    question: 'The start of a name, or Enter for anyone:',
    advice: 'A name is shorter than that.',
  };
  const search = await askFor(terminal, asked, (answer) => (answer.length <= 200 ? answer : undefined));
  const { items, nextCursor } = await api.players({ search: search || undefined, limit: MOST_SHOWN });
  terminal.say(...items.map(({ name, suspended }) => `  ${name}${suspended ? ' (suspended)' : ''}`));
  if (items.length === 0) terminal.say('No name starts so.');
  if (nextCursor) terminal.say('There are more. Give more of the name.');
}

export async function showLeaderboard({ terminal, api }: Session, game: GameInfo): Promise<void> {
  const { items } = await leaderboardPage(
    (query) => api.leaderboard(game.id, query),
    MOST_SHOWN,
    undefined,
    game.ranking,
  );
  const rows = items.slice(0, MOST_SHOWN);
  terminal.say('', styled('bold', `${game.name}, by ${game.ranking}`));
  if (rows.length === 0) return terminal.say('Nobody is ranked yet.');
  const line = (cells: (string | number)[], name: string): void =>
    terminal.sayUnwrapped(`${cells.map((cell) => String(cell).padStart(7)).join('')}  ${name}`);
  line(['Rank', 'Rating', 'Won', 'Lost', 'Drawn'], 'Player');
  for (const { rank, rating, provisional, wins, losses, draws, player } of rows)
    line([rank, `${shownRating(rating)}${provisional ? '?' : ' '}`, wins, losses, draws], player);
  if (rows.some(({ provisional }) => provisional))
    terminal.say(
      `A rating with ? is provisional${game.ranking === 'wins' ? '' : ', and ranks after every established one'}.`,
    );
  const { name, standings } = await api.me();
  const place = await placeIn(
    api,
    name,
    standings.find((standing) => standing.game === game.id),
    game.ranking,
  );
  terminal.say(`Your place: ${place ?? 'none'}`);
}
