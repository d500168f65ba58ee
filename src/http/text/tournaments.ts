import type {
  Entrant,
  Pairing,
  PairingPage,
  RankedBy,
  StandingPage,
  Tournament,
  TournamentPage,
  TournamentStanding,
  TournamentSummary,
} from '../../contract/types';
import { counted, listed } from '../../engine/prose';
import { csvOf } from '../../services/csv';
import { type Column, figure, morePages, optionsText, paragraphs, table } from './layout';

const FORMATS = { 'round-robin': 'round robin', swiss: 'Swiss', knockout: 'knockout' };

const RANKED_BY: Record<RankedBy, string> = {
  round: 'the round reached',
  points: 'points',
  buchholz: 'Buchholz',
  sonnebornBerger: 'Sonneborn-Berger',
  wins: 'wins',
};

function stageOf({ status, round, rounds }: TournamentSummary): string {
  return status === 'running' ? `round ${round} of ${rounds}` : status;
}

function entrantText({
  player,
  withdrawnReason: reason,
}: Pick<Entrant, 'player' | 'withdrawnReason'>): string {
  if (reason === null) return player;
  return `${player} (${reason === 'left' || reason === 'unknown' ? 'withdrawn' : reason})`;
}

export function tournamentText(tournament: Tournament): string {
  const {
    id,
    name,
    game,
    format,
    status,
    rounds,
    options,
    clock,
    matchesPerPairing,
    rated,
    players,
    entrants,
    hints,
    winners,
    note,
  } = tournament;
  const path = `/v1/tournaments/${id}`;
  const terms = [
    ...optionsText(options),
    `${counted(matchesPerPairing, 'match', 'matches')} a pairing`,
    `${clock.seconds} s a turn`,
    rated ? 'rated' : 'unrated',
    ...(rated || hints ? [] : ['no hints']),
  ];
  const names = entrants.map(entrantText);
  const results = `The table is at GET ${path}/standings, and the matches at GET ${path}/pairings`;
  return paragraphs(
    `${name}, tournament ${id}`,
    `A ${FORMATS[format]} of ${game}${rounds > 0 ? ` in ${counted(rounds, 'round')}` : ''}, by ${tournament.organiser ?? 'the operator'}: ${terms.join(', ')}`,
    names.length === 0 ? 'Nobody has entered.' : `${counted(names.length, 'entrant')}: ${listed(names)}`,
    status === 'open' && players && `Only ${listed(players)} may join.`,
    winners.length > 0 && `${listed(winners)} ${winners.length === 1 ? 'won' : 'shared first place'}.`,
    note,
    {
      open: `It is open. Players join with POST ${path}/join, and the organiser starts it with POST ${path}/start`,
      running: `It is in ${stageOf(tournament)}. Entrants find their matches with GET /v1/players/me/turns?wait=60\n${results}`,
      finished: `It has finished. ${results}`,
      cancelled: !note && 'It was cancelled.',
    }[status],
  );
}

export function tournamentsText(page: TournamentPage): string {
  if (page.items.length === 0) return 'No tournaments.';
  const list = table(page.items, [
    { heading: 'Tournament', cell: ({ id }) => id },
    { heading: 'Name', cell: ({ name }) => name },
    { heading: 'Game', cell: ({ game }) => game },
    { heading: 'Format', cell: ({ format }) => format },
    { heading: 'Status', cell: stageOf },
    figure('Entrants', ({ entrantCount }) => entrantCount),
  ]);
  return paragraphs(list, morePages(page));
}

export function standingsText(page: StandingPage): string {
  const { items, rankedBy } = page;
  if (items.length === 0) return 'Nobody has entered.';
  const tieBreak = (by: 'buchholz' | 'sonnebornBerger', digits: number): Column<TournamentStanding>[] =>
    rankedBy.includes(by) ? [figure(RANKED_BY[by], (row) => row[by].toFixed(digits))] : [];
  const rows = table<TournamentStanding>(items, [
    figure('Rank', ({ rank }) => rank),
    { heading: 'Player', cell: entrantText },
    figure('Points', ({ points }) => points.toFixed(1)),
    figure('Wins', ({ wins }) => wins),
    figure('Draws', ({ draws }) => draws),
    figure('Losses', ({ losses }) => losses),
    ...tieBreak('buchholz', 1),
    ...tieBreak('sonnebornBerger', 2),
  ]);
  return paragraphs(
    rows,
    `Ranked by ${rankedBy.map((by) => RANKED_BY[by]).join(', then ')}.`,
    morePages(page),
  );
}

export function standingsCsv({ items }: StandingPage): string {
  return csvOf(items, [
    'rank',
    'player',
    'points',
    'wins',
    'draws',
    'losses',
    'buchholz',
    'sonnebornBerger',
    'withdrawn',
    'withdrawnReason',
  ]);
}

function outcomeText({ winner, decidedBy }: Pairing): string {
  if (decidedBy === null) return 'in play';
  if (decidedBy === 'bye') return 'bye';
  if (winner === null) return decidedBy === 'walkover' ? 'both are out' : 'level';
  return `${winner} won${{ points: '', walkover: ' by walkover', lot: ' by lot' }[decidedBy]}`;
}

export function pairingsText(page: PairingPage): string {
  if (page.items.length === 0) return 'No pairings.';
  const list = table(page.items, [
    figure('Round', ({ round }) => round),
    { heading: 'Players', cell: ({ players }) => players.join(' vs ') },
    { heading: 'Points', cell: ({ points }) => points.join('-') },
    { heading: 'Outcome', cell: outcomeText },
    { heading: 'Matches', cell: ({ matchIds }) => matchIds.join(' ') },
  ]);
  return paragraphs(list, morePages(page));
}
