import { entrantOf, isKnockedOut, isOver, latestPairingOf } from '../sdk/state';
import { Failure } from '../sdk/transport';
import type { GameInfo, Pairing, Tournament, TournamentSummary } from '../sdk/types';
import { championText, matchName, pairingText, PAUSED, runEndText } from '../sdk/wording';
import { ID, tournamentCommand } from './address';
import { styled } from './ansi';
import { Quit } from './errors';
import { MatchLoop } from './match-loop';
import { choose, confirm } from './questions';
import type { Session } from './sign-in';

/** The id of a tournament of this game that the player is in or might join, or `null` to go back. */
export async function chooseTournament(
  { terminal, api }: Session,
  { id: game, name }: GameInfo,
): Promise<string | null> {
  const { items: running } = await api.tournaments({ game, status: 'running' });
  const { items: mine } = await api.tournaments({ game, status: 'running', player: 'me' });
  const { items: open } = await api.tournaments({ game, status: 'open' });
  // A Swiss takes late joiners.
  const late = running.filter(({ id, format }) => format === 'swiss' && !mine.some((one) => one.id === id));
  const entries = [...mine, ...open, ...late]
    .filter(({ contest }) => !contest)
    .map(
      (one) =>
        [
          `${one.name} (${one.format}${tablesOf(one)}, ${one.paused ? 'paused' : one.status}, ${one.entrantCount} entered)`,
          one.id,
        ] as const,
    );
  if (entries.length > 0)
    return choose<string | null>(terminal, 'Which tournament?', [...entries, ['Go back', null]]);
  terminal.say('', `No tournament of ${name} is open.`);
  return null;
}

function tablesOf({ seats }: TournamentSummary): string {
  return seats > 2 ? ` at tables of ${seats}` : '';
}

/** Joins a tournament or returns to it, plays each match as it comes, and ends with the table. It takes a link too. */
export async function playTournament(
  session: Session,
  gameCalled: (id: string) => GameInfo,
  given: string,
): Promise<void> {
  const { terminal, api } = session;
  const id = /\/tournaments\/([\w-]+)/.exec(given)?.[1] ?? given.trim();
  if (!ID.test(id)) throw new Failure('That is not the id of a tournament. An id is letters and digits.');
  const { id: me } = await api.me();

  let tournament = await api.tournament(id);
  const game = gameCalled(tournament.game);
  // A contest is for programs, so a person is only shown its table.
  if (!isOver(tournament) && !tournament.contest && !entrantOf(tournament, me))
    tournament = await api.actOnTournament(id, 'join');
  terminal.say(
    '',
    styled('bold', tournament.name),
    `A ${tournament.format} tournament of ${game.name}${tablesOf(tournament)}.`,
  );

  try {
    tournament = await new Run(session, game, me).play(tournament);
  } catch (error) {
    if (error instanceof Failure || error instanceof Quit)
      terminal.sayUnwrapped(
        `You are still entered, and its clocks run. Go back with: ${tournamentCommand(api.connection.url, id)}`,
      );
    throw error;
  }
  await printEnd(session, tournament, me);
}

/** The terminal shows names as the server gives them. */
const asGiven = (player: string): string => player;

/** One entrant's way through a tournament. */
class Run {
  private announced = '';
  /** The round of the player's latest match, until they have been told how that pairing ended. */
  private untoldRound: number | undefined;

  constructor(
    private readonly session: Session,
    private readonly game: GameInfo,
    private readonly playerId: string,
  ) {}

  /** Returns the tournament once it is over, or the player has left it. */
  async play(first: Tournament): Promise<Tournament> {
    const { api } = this.session;
    const { id } = first;
    for (let tournament = first; ; tournament = await api.tournament(id)) {
      const own = entrantOf(tournament, this.playerId);
      if (!own || own.withdrawn || tournament.contest) return tournament;
      const pairings = await this.recentPairings(tournament);
      const out = isKnockedOut(tournament, pairings, own.player);
      // The sentence that ends a knocked-out player's run tells of their pairing too.
      if (!out) this.tellOfPairing(tournament, pairings, own.player);
      if (isOver(tournament)) return tournament;
      const [next] = (await api.matches({ tournament: id, player: 'me', status: 'active' })).items;
      if (next) await this.playMatch(tournament, next.id);
      else if (out) {
        const end = runEndText({ tournament, pairings, standings: [] }, own.player, asGiven);
        this.announce(`${end} Wait for the final table, or type q to stop.`);
        if (await this.isInterrupted(tournament)) return tournament;
      } else {
        this.announce(waitText(tournament, latestPairingOf(pairings, own.player)));
        if (
          (await this.isInterrupted(tournament)) &&
          (await confirm(this.session.terminal, 'Withdraw from the tournament?'))
        )
          await api.withdrawFromTournament(id);
      }
    }
  }

  private async recentPairings({ id, round }: Tournament): Promise<Pairing[]> {
    const rounds = [...new Set([this.untoldRound ?? round, round])].filter((one) => one > 0);
    return (await Promise.all(rounds.map((one) => this.session.api.pairings(id, one)))).flat();
  }

  private tellOfPairing(tournament: Tournament, pairings: Pairing[], player: string): void {
    const pairing = pairings.find(
      ({ round, players }) => round === this.untoldRound && players.includes(player),
    );
    const text = pairing?.decidedBy && pairingText(tournament, pairing, asGiven);
    if (!text) return;
    this.announce(text);
    this.untoldRound = undefined;
  }

  private async playMatch(before: Tournament, matchId: string): Promise<void> {
    const { api } = this.session;
    const match = await api.match(matchId);
    // The match may be of a round that began after the tournament was read.
    const tournament = await api.tournament(before.id);
    const { round, rounds } = tournament;
    const pairings = await this.recentPairings(tournament);
    this.tellOfPairing(tournament, pairings, entrantOf(tournament, this.playerId)?.player ?? '');
    const pairing = pairings.find(({ matchIds }) => matchIds.includes(matchId));
    const name = pairing
      ? ` It is ${matchName(tournament, pairing, matchId).toLowerCase()} of the ${tournament.seats > 2 ? 'table' : 'pairing'}.`
      : '';
    this.announce(`Round ${round} of ${rounds}: your match begins.${name}`);
    await new MatchLoop(this.session, this.game, match).play();
    this.announced = '';
    this.untoldRound = round;
  }

  private announce(text: string): void {
    if (text !== this.announced) this.session.terminal.say('', text);
    this.announced = text;
  }

  /** Waits for the tournament's next change. True if the player types q first. */
  private async isInterrupted({ id, version }: Tournament): Promise<boolean> {
    const { terminal, api } = this.session;
    const typed = await terminal.readUnless(
      (signal) => api.with({ signal }).waitForTournament(id, version),
      (signal) => terminal.command(signal, true),
    );
    return typed !== null;
  }
}

function waitText({ status, paused, round, rounds, organiser }: Tournament, latest?: Pairing): string {
  const bye = latest?.round === round && latest.decidedBy === 'bye';
  const wait =
    status === 'open'
      ? `You are entered. Waiting for ${organiser ?? 'the operator'} to start it.`
      : paused
        ? PAUSED
        : `Round ${round} of ${rounds} is being played. You have ${bye ? 'a bye' : 'no match just now'}.`;
  return `${wait} Type q to withdraw.`;
}

async function printEnd({ terminal, api }: Session, tournament: Tournament, playerId: string): Promise<void> {
  const { id, name, format, status, note } = tournament;
  const player = entrantOf(tournament, playerId)?.player ?? (await api.me()).name;
  const pairings = format === 'knockout' ? await api.pairings(id) : [];
  const { items: standings } = await api.standings(id);
  const own = runEndText({ tournament, pairings, standings }, player, asGiven);
  const champion = status === 'finished' && `${championText(tournament, asGiven)}.`;
  const lines = [champion && !own?.includes(champion) && champion, own, note];
  const end = isOver(tournament) || tournament.contest ? `${name} is ${status}.` : `You are out of ${name}.`;
  terminal.say('', styled('bold', end), ...lines.flatMap((line) => line || []), '');
  terminal.sayUnwrapped(await api.standingsText(id));
}
