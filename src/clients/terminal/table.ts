import { joinCommand } from './address';
import { isRefusal, Refused } from './connection';
import { Failure, GameGone, Quit } from './endings';
import { Narrator } from './narrator';
import { confirm } from './questions';
import { screenFor } from './screens';
import { listedMove, numberedMove } from './screens/any-game';
import { type GameInfo, hasEnded, isMyTurn, lacksRules, type Match } from './shapes';
import type { Sitting } from './sign-in';
import { isQuit, type Terminal } from './terminal';

/** The match went on before the player had typed anything. */
class Overtaken extends Error {}

export function rulesOf({ name, help, notation }: GameInfo, { width }: Terminal): string {
  // The help comes wrapped for a wide screen. Its prose is joined up to be wrapped anew; indented lines stay.
  const prose = width ? help.replace(/(?<=^\S.*)\n(?=\S)/gm, ' ') : help;
  return `\n${name}\n\n${prose}\n\n${notation}\n`;
}

/** One player's time at one match. */
export class Table {
  private readonly narrator: Narrator;

  constructor(
    private readonly sitting: Sitting,
    private readonly game: GameInfo,
    private match: Match,
  ) {
    this.narrator = new Narrator(sitting, game, match);
  }

  /** Returns the match once it has ended. */
  async play(): Promise<Match> {
    try {
      for (;;) {
        if (lacksRules(this.match)) throw new GameGone(this.match);
        await this.narrator.tell(this.match);
        if (hasEnded(this.match)) return this.match;
        const typed = await this.listen();
        if (typed !== null) await this.obey(typed);
        await this.refresh();
      }
    } catch (error) {
      if (error instanceof Failure) await this.leave();
      throw error;
    }
  }

  private async refresh(): Promise<void> {
    this.match = await this.sitting.api.match(this.match.id);
  }

  /** What the player types, or `null` if somebody else changes the match first. */
  private async listen(): Promise<string | null> {
    const { terminal } = this.sitting;
    const { match } = this;
    const over = new AbortController();
    const alone = match.seats.every(({ seat, player }) => seat === match.you || player?.startsWith('bot:'));
    if (!alone || match.clock || !isMyTurn(match)) {
      this.watch(over.signal).then(
        () => over.abort(new Overtaken()),
        (error: unknown) => over.abort(error),
      );
    }
    try {
      if (isMyTurn(match)) return await terminal.ask(this.narrator.prompt(match), over.signal);
      return await terminal.quitKey(over.signal, match.status === 'active');
    } catch (error) {
      if (error instanceof Overtaken) return null;
      throw error;
    } finally {
      over.abort();
    }
  }

  /** Returns at the first change. During the player's turn, only one that ends that turn counts. */
  private async watch(signal: AbortSignal): Promise<void> {
    const { match } = this;
    const isLate = ({ overdue, you }: Match): boolean => you !== null && overdue.includes(you);
    for (let now = match; ;) {
      const wasLate = isLate(now);
      now = await this.sitting.api.later(now, signal);
      if (isLate(now) && !wasLate) this.sitting.terminal.warn('Your time is up. Please move.');
      if (isMyTurn(match) ? now.turn !== match.turn || !isMyTurn(now) : now.version !== match.version) return;
    }
  }

  private async obey(typed: string): Promise<void> {
    const { terminal, api } = this.sitting;
    if (isQuit(typed)) return this.offerToQuit();
    if (/^(\?|help)$/i.test(typed)) return terminal.say(rulesOf(this.game, terminal));
    try {
      if (/^hint$/i.test(typed)) return await this.hint();
      await api.move(this.match, listedMove(this.game, this.match, typed) ?? typed);
    } catch (error) {
      if (!(error instanceof Refused) || isRefusal(error, 'unauthenticated', 'forbidden', 'not-found'))
        throw error;
      terminal.warn(this.warningFor(error));
    }
  }

  private async hint(): Promise<void> {
    const { terminal, api } = this.sitting;
    const { match } = this;
    if (match.rated)
      return terminal.warn('A rated match gives no hints. Start one with --practice to get them.');
    const move = await api.hint(match);
    const spelt = screenFor(match.game, match.rulesVersion)?.spell?.(move) ?? numberedMove(match, move);
    terminal.say(`The expert suggests: ${spelt}`);
  }

  /** The server's own words, except where they speak of requests. */
  private warningFor({ problem: { code }, message }: Refused): string {
    if (code === 'invalid-request' || code === 'too-large')
      return `That is not a move. ${this.game.notation}`;
    const late = ['stale-turn', 'not-your-turn', 'match-not-active'].includes(code);
    return late ? 'The match had moved on, so that was not played.' : message;
  }

  private async offerToQuit(): Promise<void> {
    const { terminal, api } = this.sitting;
    const { id, status } = this.match;
    if (!(await confirm(terminal, status === 'waiting' ? 'Stop waiting, and quit?' : 'Resign, and quit?')))
      return;
    await this.refresh();
    // Somebody joined or won while the question stood, so the answer was to another question.
    if (this.match.status !== status) return;
    try {
      const { result } = await api.resign(id);
      terminal.say(result?.text ?? 'You have left the match.');
    } catch (error) {
      if (!isRefusal(error, 'match-not-active')) throw error;
    }
    throw new Quit();
  }

  /** Nobody should be paired with a player who has gone. A match in play is kept, as no one chose to resign it. */
  private async leave(): Promise<void> {
    const { terminal, api } = this.sitting;
    const { id, status } = this.match;
    const withdraw = async (): Promise<boolean> => {
      await this.refresh();
      return this.match.status === 'waiting' && Boolean(await api.resign(id));
    };
    if (status === 'waiting' && (await withdraw().catch(() => false)))
      terminal.say('You have left the match.');
    else terminal.sayWhole(`The match is kept. Go back to it with: ${joinCommand(api.connection.url, id)}`);
  }
}
