import { entrantOf, isOver } from '../sdk/state';
import { Failure } from '../sdk/transport';
import type { GameInfo, Tournament } from '../sdk/types';
import { WITHDRAWALS } from '../sdk/wording';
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
  const entries = [...mine, ...open, ...late].map(
    (one) => [`${one.name} (${one.format}, ${one.status}, ${one.entrantCount} entered)`, one.id] as const,
  );
  if (entries.length > 0)
    return choose<string | null>(terminal, 'Which tournament?', [...entries, ['Go back', null]]);
  terminal.say('', `No tournament of ${name} is open.`);
  return null;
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
  if (!isOver(tournament) && !entrantOf(tournament, me)) tournament = await api.actOnTournament(id, 'join');
  terminal.say('', styled('bold', tournament.name), `A ${tournament.format} tournament of ${game.name}.`);

  let announced = '';
  const announce = (text: string): void => {
    if (text !== announced) terminal.say('', text);
    announced = text;
  };
  try {
    for (
      ;
      !isOver(tournament) && entrantOf(tournament, me)?.withdrawn === false;
      tournament = await api.tournament(id)
    ) {
      const [next] = (await api.matches({ tournament: id, player: 'me', status: 'active' })).items;
      if (next) {
        const match = await api.match(next.id);
        const { round, rounds } = await api.tournament(id);
        announce(`Round ${round} of ${rounds}: your match begins.`);
        await new MatchLoop(session, game, match).play();
        announced = '';
      } else {
        announce(waitText(tournament));
        if (await wantsToWithdraw(session, tournament)) await api.withdrawFromTournament(id);
      }
    }
  } catch (error) {
    if (error instanceof Failure || error instanceof Quit)
      terminal.sayUnwrapped(
        `You are still entered, and its clocks run. Go back with: ${tournamentCommand(api.connection.url, id)}`,
      );
    throw error;
  }
  const reason = entrantOf(tournament, me)?.withdrawnReason;
  const end = isOver(tournament)
    ? `${tournament.name} is ${tournament.status}.`
    : `You are out of ${tournament.name}${reason ? ` (${WITHDRAWALS[reason].word})` : ''}.`;
  terminal.say('', styled('bold', end), ...(tournament.note ? [tournament.note] : []), '');
  terminal.sayUnwrapped(await api.standingsText(id));
}

function waitText({ status, round, rounds, organiser }: Tournament): string {
  const wait =
    status === 'open'
      ? `You are entered. Waiting for ${organiser ?? 'the operator'} to start it.`
      : `Round ${round} of ${rounds} is being played. You have no match just now.`;
  return `${wait} Type q to withdraw.`;
}

/** Returns at the tournament's next change, if not before. */
async function wantsToWithdraw({ terminal, api }: Session, { id, version }: Tournament): Promise<boolean> {
  const typed = await terminal.readUnless(
    (signal) => api.with({ signal }).waitForTournament(id, version),
    (signal) => terminal.command(signal, true),
  );
  return typed !== null && confirm(terminal, 'Withdraw from the tournament?');
}
