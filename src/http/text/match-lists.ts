import type { MatchPage, MatchSummary, MatchSummaryPage, Seat } from '../../contract/types';
import { type Column, morePages, optionsText, paragraphs, table, withPlayer } from './layout';

function seatText(seat: Seat): string {
  return { open: '(open)', invited: `${withPlayer(seat)} (invited)`, seated: withPlayer(seat) }[seat.status];
}

function termsText({ options, clock, rated, tag }: MatchSummary): string {
  return [
    ...optionsText(options),
    clock && `${clock.seconds} s a turn`,
    rated && 'rated',
    tag && `tag ${tag}`,
  ]
    .filter(Boolean)
    .join(', ');
}

/** The id comes first, where `cut` and `awk` find it. */
const COLUMNS: Column<MatchSummary>[] = [
  { heading: 'Match', cell: ({ id }) => id },
  { heading: 'Game', cell: ({ game }) => game },
  { heading: 'Status', cell: ({ status }) => status },
  { heading: 'Seats', cell: ({ seats }) => seats.map(seatText).join(' vs ') },
  { heading: 'Terms', cell: termsText },
];

export function matchesText(page: MatchSummaryPage): string {
  return page.items.length === 0 ? 'No matches.' : paragraphs(table(page.items, COLUMNS), morePages(page));
}

export function turnsText(page: MatchPage): string {
  if (page.items.length === 0) return 'No match is waiting for you.';
  const task: Column<MatchSummary> = {
    heading: 'Waits for',
    cell: ({ status, deadline }) =>
      status === 'waiting' ? 'you to join' : `your move${deadline ? ` by ${deadline}` : ''}`,
  };
  return paragraphs(table(page.items, COLUMNS.with(2, task)), morePages(page));
}
