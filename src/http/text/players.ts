import type { Credentials, PlayerPage, Profile, Standing } from '../../contract/types';
import { RATING, RECORD } from './history';
import { figure, morePages, paragraphs, shortTime, table } from './layout';

/** Only the token, so that a shell script can capture it. */
export function tokenText({ token }: Credentials): string {
  return token;
}

export function playersText(page: PlayerPage): string {
  if (page.items.length === 0) return 'No players.';
  const list = table(page.items, [
    { heading: 'Player', cell: ({ name }) => name },
    { heading: 'Signed up (UTC)', cell: ({ createdAt }) => shortTime(createdAt) },
    { heading: 'Status', cell: ({ suspended }) => (suspended ? 'suspended' : 'active') },
  ]);
  return paragraphs(list, morePages(page));
}

export function profileText({ name, suspended, nameLocked, createdAt, standings }: Profile): string {
  return paragraphs(
    `${name}, here since ${createdAt.slice(0, 10)}${suspended ? ', suspended' : ''}${nameLocked ? ', name locked' : ''}`,
    standings.length === 0
      ? 'No rated match finished yet.'
      : table<Standing>(standings, [
          { heading: 'Game', cell: ({ game }) => game },
          figure('Rank', ({ rank }) => rank ?? '-'),
          RATING,
          ...RECORD,
        ]),
    standings.some(({ provisional }) => provisional) && '? provisional',
  );
}
