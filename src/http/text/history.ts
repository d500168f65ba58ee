import type {
  Figures,
  GroupsQuery,
  LeaderboardPage,
  LeaderboardRow,
  PlayerStats,
  Result,
  ResultFilters,
  ResultPage,
  SeatResult,
  Stats,
  StatsGroup,
  StatsGroupPage,
} from '../../contract/types';
import { counted, listed } from '../../engine/prose';
import {
  type Column,
  figure,
  morePages,
  outcomesTable,
  paragraphs,
  percent,
  shortTime,
  table,
  withPlayer,
} from './layout';

export const RECORD: Column<Pick<Figures, 'played' | 'wins' | 'losses' | 'draws'>>[] = [
  figure('Played', ({ played }) => played),
  figure('Wins', ({ wins }) => wins),
  figure('Losses', ({ losses }) => losses),
  figure('Draws', ({ draws }) => draws),
];

export const RATING = figure<Figures>(
  'Rating ',
  ({ rating, provisional }) => `${rating.toFixed(2)}${provisional ? '?' : ' '}`,
);

const MIXED_TABLES =
  'Shares are of all these matches, however many seats each had. For one size, add seats=3.';

export function resultText({ game, matchId, seats, rated, roundCount, moveCount, text }: Result): string {
  const rating: Column<SeatResult> = {
    heading: 'Rating',
    cell: ({ rating }) => (rating ? `${rating.before.toFixed(2)} -> ${rating.after.toFixed(2)}` : 'unrated'),
  };
  return paragraphs(
    `${game}, match ${matchId}: ${counted(roundCount, 'round')}, ${counted(moveCount, 'move')}`,
    table(seats, [
      { heading: 'Seat', cell: ({ label }) => label },
      { heading: 'Player', cell: ({ player }) => player },
      { heading: 'Outcome', cell: ({ outcome }) => outcome },
      ...(seats.length > 2 ? [figure<SeatResult>('Place', ({ place }) => place)] : []),
      figure('Score', ({ score }) => score),
      ...(rated ? [rating] : []),
    ]),
    text,
  );
}

/** `3-1`, or `0, -27, 0` where a hyphen would run into a minus sign. */
function scoresText(seats: readonly SeatResult[]): string {
  return seats.map(({ score }) => score).join(seats.some(({ score }) => score < 0) ? ', ' : '-');
}

export function resultsText(page: ResultPage): string {
  if (page.items.length === 0) return 'No results.';
  const list = table(page.items, [
    { heading: 'Finished (UTC)', cell: ({ finishedAt }) => shortTime(finishedAt) },
    { heading: 'Game', cell: ({ game }) => game },
    { heading: 'Seats', cell: ({ seats }) => seats.map(withPlayer).join(' vs ') },
    { heading: 'Score', cell: ({ seats }) => scoresText(seats) },
    {
      heading: 'Winner',
      cell: ({ seats }) =>
        listed(seats.filter(({ outcome }) => outcome === 'win').map(withPlayer)) || '(draw)',
    },
    { heading: 'Match', cell: ({ matchId }) => matchId },
  ]);
  return paragraphs(list, morePages(page));
}

export function statsText(
  { matches, draws, winsBySeat, meanMoves, meanSeconds, players, truncated }: Stats,
  { seats }: ResultFilters,
): string {
  if (matches === 0) return 'No results.';
  const outcomes = [
    ...winsBySeat.map((count, seat) => ({
      name: `Seat ${seat} won${seat === 0 ? ' (goes first)' : ''}`,
      count,
    })),
    { name: 'Drawn', count: draws },
  ];
  return paragraphs(
    `${truncated ? 'The newest ' : ''}${counted(matches, 'match', 'matches')}, of ${counted(meanMoves, 'move')} and ${counted(meanSeconds, 'second')} on average`,
    outcomesTable(outcomes, matches),
    winsBySeat.length > 2 && seats === undefined && MIXED_TABLES,
    players.length > 0 &&
      table<PlayerStats>(players, [
        { heading: 'Player', cell: ({ player }) => player },
        ...RECORD,
        figure('Longest streak', ({ longestWinStreak }) => longestWinStreak),
      ]),
  );
}

export function groupsText(page: StatsGroupPage, { by, timeZone = 'UTC', seats }: GroupsQuery): string {
  if (page.items.length === 0) return 'No results.';
  const mostSeats = Math.max(...page.items.map(({ winsBySeat }) => winsBySeat.length));
  const share = (count: number | undefined, { matches }: StatsGroup): string =>
    count === undefined ? '' : `${count} ${percent(count, matches).padStart(6)}`;
  const heading = by.replace(/^./, (letter) => letter.toUpperCase());
  return paragraphs(
    page.truncated && 'Of the newest 100,000 matches only.',
    table<StatsGroup>(page.items, [
      { heading: by === 'day' ? `${heading} (${timeZone})` : heading, cell: ({ key }) => key ?? '(none)' },
      figure('Matches', ({ matches }) => matches),
      ...Array.from({ length: mostSeats }, (_, seat) =>
        figure<StatsGroup>(`Seat ${seat} won`, (group) => share(group.winsBySeat[seat], group)),
      ),
      figure('Drawn', (group) => share(group.draws, group)),
      figure('Mean moves', ({ meanMoves }) => meanMoves.toFixed(2)),
      figure('Mean seconds', ({ meanSeconds }) => meanSeconds.toFixed(2)),
    ]),
    mostSeats > 2 && seats === undefined && by !== 'seats' && MIXED_TABLES,
    morePages(page),
  );
}

export function leaderboardText(page: LeaderboardPage): string {
  if (page.items.length === 0) return 'Nobody has finished a rated match of this game.';
  const board = table<LeaderboardRow>(page.items, [
    figure('Rank', ({ rank }) => rank),
    { heading: 'Player', cell: ({ player }) => player },
    RATING,
    figure('Deviation', ({ deviation }) => deviation.toFixed(2)),
    ...RECORD,
  ]);
  return paragraphs(
    board,
    page.items.some(({ provisional }) => provisional) && '? provisional',
    morePages(page),
  );
}
