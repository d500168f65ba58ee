import { setTimeout as sleep } from 'node:timers/promises';
import { hasEnded, isBot, isMyTurn, isPaused, lacksRules, noShowFor } from '../sdk/state';
import { Failure, isRefusal, isTooLate, type Refusal } from '../sdk/transport';
import type { GameInfo, Match } from '../sdk/types';
import { listed } from '../sdk/wording';
import { joinCommand } from './address';
import { GameGone, Quit } from './errors';
import { clockText, MatchPrinter } from './match-printer';
import { confirm } from './questions';
import { screenFor } from './screens';
import { listedMove, numberedMove } from './screens/any-game';
import { labelOf } from './screens/screen';
import type { Session } from './sign-in';
import { isQuit, type Terminal } from './terminal';

const ABORT = /^abort$/i;
const START = /^start$/i;
/** What can be typed while the player waits for others. */
const COMMANDS = /^(abort|start)$/i;
/** The longest that the server has a player wait for one who has never moved. */
const NO_SHOW_MS = 30_000;

export function rulesOf({ name, help, notation }: GameInfo, { width }: Terminal): string {
  // The help comes wrapped for a wide screen. Its prose is joined up to be wrapped anew; indented lines stay.
  const prose = width ? help.replace(/(?<=^\S.*)\n(?=\S)/gm, ' ') : help;
  return `\n${name}\n\n${prose}\n\n${notation}\n`;
}

/** Plays one match for one player: prints it, reads a command, sends it, and starts again. */
export class MatchLoop {
  private readonly printer: MatchPrinter;

  constructor(
    private readonly session: Session,
    private readonly game: GameInfo,
    private match: Match,
  ) {
    this.printer = new MatchPrinter(session, game, match);
  }

  /** Returns the match once it has ended. */
  async play(): Promise<Match> {
    try {
      for (;;) {
        if (lacksRules(this.match)) throw new GameGone(this.match);
        await this.printer.print(this.match);
        if (hasEnded(this.match)) return this.match;
        const typed = await this.listen();
        if (typed !== null) await this.handleInput(typed);
        await this.refresh();
      }
    } catch (error) {
      if (error instanceof Failure) await leave(this.session, this.match);
      throw error;
    }
  }

  private async refresh(): Promise<void> {
    this.match = await this.session.api.match(this.match.id);
  }

  /** What the player types, or `null` if somebody else changes the match first. */
  private async listen(): Promise<string | null> {
    const { terminal } = this.session;
    const { match } = this;
    const alone = match.seats.every(({ seat, player }) => seat === match.you || isBot(player));
    const ask = (signal?: AbortSignal): Promise<string> => terminal.ask(this.printer.prompt(match), signal);
    const watch = (signal: AbortSignal): Promise<void> => this.watch(signal);
    if (isMyTurn(match)) return alone && !match.clock ? ask() : terminal.readUnless(watch, ask);
    const listening = new AbortController();
    // A failure to give the advice is ignored, because `watch` reports a server that has gone.
    this.adviseOnNoShow(match, listening.signal).catch(() => undefined);
    try {
      return await terminal.readUnless(watch, (signal) =>
        terminal.command(signal, match.status === 'active', COMMANDS),
      );
    } finally {
      listening.abort();
    }
  }

  private async adviseOnNoShow(match: Match, signal: AbortSignal): Promise<void> {
    const { terminal, api } = this.session;
    if (!match.noShow) return;
    // This machine's clock may be behind the server's.
    const wait = Math.min(NO_SHOW_MS, Date.parse(match.noShow.abortableAt) - Date.now());
    await sleep(Math.max(0, wait), null, { signal });
    const noShow = noShowFor(match, await api.with({ signal }).movesAfter(match, 0));
    if (!noShow) return;
    const who = listed(noShow.seats.map((seat) => labelOf(match, seat)));
    terminal.say(`No move yet from ${who}. Type abort to call the match off, and nobody loses.`);
  }

  /** Returns at the first change. During the player's turn, only one that ends that turn counts. */
  private async watch(signal: AbortSignal): Promise<void> {
    const { match } = this;
    const isLate = ({ overdue, you }: Match): boolean => you !== null && overdue.includes(you);
    for (let now = match; ;) {
      const [wasLate, wasPaused] = [isLate(now), isPaused(now)];
      now = await this.session.api.with({ signal }).waitForMatch(now);
      if (isLate(now) && !wasLate) this.session.terminal.warn('Your time is up. Please move.');
      if (isMyTurn(match) ? now.turn !== match.turn || !isMyTurn(now) : now.version !== match.version) return;
      if (isPaused(now) !== wasPaused) this.session.terminal.warn(clockText(now));
    }
  }

  private async handleInput(typed: string): Promise<void> {
    const { terminal, api } = this.session;
    if (isQuit(typed)) return offerToLeave(this.session, this.match);
    if (/^(\?|help)$/i.test(typed)) return terminal.say(rulesOf(this.game, terminal));
    try {
      if (/^hint$/i.test(typed)) return await this.hint();
      if (ABORT.test(typed) && !isMyTurn(this.match)) return void (await api.abort(this.match.id));
      if (START.test(typed) && this.match.status === 'waiting')
        return void (await api.startMatch(this.match.id));
      await api.move(this.match, listedMove(this.game, this.match, typed) ?? typed);
    } catch (error) {
      if (START.test(typed) && isRefusal(error, 'forbidden')) return terminal.warn(error.message);
      if (!isRefusal(error) || ['unauthenticated', 'forbidden', 'not-found'].includes(error.problem.code))
        throw error;
      terminal.warn(this.warningFor(error));
    }
  }

  private async hint(): Promise<void> {
    const { terminal, api } = this.session;
    const { match } = this;
    if (match.rated)
      return terminal.warn('A rated match gives no hints. Start one with --practice to get them.');
    if (!match.hints) return terminal.warn('This match gives no hints.');
    const move = await api.hint(match);
    const notation =
      screenFor(match.game, match.rulesVersion)?.notationOf?.(move) ?? numberedMove(match, move);
    terminal.say(`The expert suggests: ${notation}`);
  }

  /** The server's own words, except where they speak of requests. */
  private warningFor(refusal: Refusal): string {
    const { code } = refusal.problem;
    if (code === 'invalid-request' || code === 'too-large')
      return `That is not a move. ${this.game.notation}`;
    return isTooLate(refusal) ? 'The match had moved on, so that was not played.' : refusal.message;
  }
}

/** Returns only if the player stays: by choice, or because they were paired meanwhile. */
export async function offerToLeave({ terminal, api }: Session, { id, status }: Match): Promise<void> {
  if (!(await confirm(terminal, status === 'waiting' ? 'Stop waiting, and quit?' : 'Resign, and quit?')))
    return;
  if (status === 'waiting') {
    const left = await api.withdraw(id);
    if (left.status === 'active') return terminal.say('Too late to stop: the match has just started.');
    terminal.say('You have left the match.');
    throw new Quit();
  }
  // If the match ended while the question was open, there is nothing to resign, and the player sees the result.
  if ((await api.match(id)).status !== status) return;
  try {
    const { result } = await api.resign(id);
    terminal.say(result?.text ?? 'You have left the match.');
  } catch (error) {
    if (!isRefusal(error, 'match-not-active')) throw error;
  }
  throw new Quit();
}

/** Nobody should be paired with a player who has gone. A match in play is kept, as no one chose to resign it. */
export async function leave({ terminal, api }: Session, { id, status, tournamentId }: Match): Promise<void> {
  const left = status === 'waiting' && (await api.withdraw(id).catch(() => null));
  if (left && left.status !== 'active') terminal.say('You have left the match.');
  else if (!tournamentId)
    terminal.sayUnwrapped(`The match is kept. Go back to it with: ${joinCommand(api.connection.url, id)}`);
}
