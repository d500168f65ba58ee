import type {
  Entrant,
  Pairing,
  PairingPage,
  RankedBy,
  SprtResult,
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

function stageOf({ status, paused, round, rounds }: TournamentSummary): string {
  return status === 'running' ? `round ${round} of ${rounds}${paused ? ', paused' : ''}` : status;
}

function entrantText({
  player,
  withdrawnReason: reason,
}: Pick<Entrant, 'player' | 'withdrawnReason'>): string {
  if (reason === null) return player;
  return `${player} (${reason === 'left' || reason === 'unknown' ? 'withdrawn' : reason})`;
}

export function tournamentText(tournament: Tournament): string {
  const { id, name, game, format, status, rounds, players, entrants, winners, note } = tournament;
  const { options, seats, clock, contest, matchesPerPairing, rated, hints } = tournament;
  const path = `/v1/tournaments/${id}`;
  const terms = [
    ...optionsText(options),
    ...(seats > 2 ? [`${seats} seats`] : []),
    `${counted(matchesPerPairing, 'match', 'matches')} a pairing`,
    `${(contest ?? clock).seconds} s a turn`,
    rated ? 'rated' : 'unrated',
    ...(rated || hints ? [] : ['no hints']),
  ];
  const names = entrants.map(entrantText);
  const next = tournament.paused
    ? `The organiser goes on with POST ${path}/resume`
    : 'Entrants find their matches with GET /v1/players/me/turns?wait=60';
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
      running: `It is in ${stageOf(tournament)}. ${contest ? 'It is a contest, and goes on only while its runner does.' : next}\n${results}`,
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
    figure('Points', ({ points }) => points.toFixed(items.some((row) => row.points % 0.5) ? 2 : 1)),
    figure('Wins', ({ wins }) => wins),
    figure('Draws', ({ draws }) => draws),
    figure('Losses', ({ losses }) => losses),
    ...tieBreak('buchholz', 1),
    ...tieBreak('sonnebornBerger', 2),
    ...(hasElo(items) ? ELO_COLUMNS : []),
  ]);
  return paragraphs(
    rows,
    `Ranked by ${rankedBy.map((by) => RANKED_BY[by]).join(', then ')}.`,
    hasElo(items) && neighboursText(items),
    page.sprt && sprtText(page.sprt),
    morePages(page),
  );
}

const hasElo = (rows: readonly TournamentStanding[]): boolean => rows.some(({ elo }) => elo !== null);

const signed = (elo: number | null): string =>
  elo === null ? '' : `${elo >= 0.5 ? '+' : ''}${Math.round(elo)}`;

const ELO_COLUMNS: Column<TournamentStanding>[] = [
  figure('Elo', ({ elo }) => signed(elo)),
  figure('95% interval', ({ eloLow, eloHigh }) =>
    eloLow === null ? '' : `${signed(eloLow)} to ${signed(eloHigh)}`,
  ),
];

function neighboursText(rows: readonly TournamentStanding[]): string {
  const runs: string[][] = [];
  rows.forEach(({ player }, index) =>
    rows[index - 1]?.aheadOfNext === false ? runs.at(-1)?.push(player) : runs.push([player]),
  );
  const close = runs.filter((run) => run.length > 1).map((run) => `- ${listed(run)}`);
  const silent = rows.filter(({ moved }) => !moved).map(({ player }) => player);
  return paragraphs(
    close.length === 0
      ? 'Each is stronger than the next, with 95% confidence.'
      : ['The matches cannot tell these neighbours apart, with 95% confidence:', ...close].join('\n'),
    silent.length > 0 && `No legal move, and so no points: ${listed(silent)}.`,
  );
}

function sprtText({ player, verdict, llr, lower, upper }: SprtResult): string {
  const said = { better: 'is better', 'not-better': 'is not better', undecided: 'may or may not be better' }[
    verdict
  ];
  const figures = `LLR ${llr.toFixed(2)}, limits ${lower.toFixed(2)} and ${upper.toFixed(2)}`;
  return `Sequential test: ${player} ${said} (${verdict}; ${figures}).`;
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
    ...(hasElo(items) ? (['elo', 'eloLow', 'eloHigh', 'aheadOfNext', 'moved'] as const) : []),
  ]);
}

function outcomeText({ players, winner, decidedBy }: Pairing): string {
  if (decidedBy === null) return 'in play';
  if (decidedBy === 'bye') return 'bye';
  if (winner === null)
    return decidedBy !== 'walkover' ? 'level' : players.length > 2 ? 'walkover' : 'both are out';
  return `${winner} won${{ points: '', walkover: ' by walkover', lot: ' by lot' }[decidedBy]}`;
}

export function pairingsText(page: PairingPage): string {
  if (page.items.length === 0) return 'No pairings.';
  const list = table(page.items, [
    figure('Round', ({ round }) => round),
    { heading: 'Players', cell: ({ players }) => players.join(' vs ') },
    { heading: 'Points', cell: ({ points }) => points.map((own) => Number(own.toFixed(2))).join('-') },
    { heading: 'Outcome', cell: outcomeText },
    { heading: 'Matches', cell: ({ matchIds }) => matchIds.join(' ') },
  ]);
  return paragraphs(list, morePages(page));
}
