import { canStartEarly, isMyTurn, isPaused } from '../sdk/state';
import type { GameInfo, Match } from '../sdk/types';
import {
  describeEvent,
  ownDepartureText,
  PAUSED,
  shownRating,
  timeoutText,
  whyCalledOff,
} from '../sdk/wording';
import { isLoopback, joinCommand } from './address';
import { styled } from './ansi';
import { screenFor } from './screens';
import { anyPrompt, legalMoveList } from './screens/any-game';
import { labelOf, type Started } from './screens/screen';
import type { Session } from './sign-in';

function hasStarted(match: Match): match is Started<Match> {
  return match.view !== null;
}

/** Prints one match as it goes: the moves since the last time, the position, and whose turn it is. */
export class MatchPrinter {
  private printedVersion = -1;
  private printedMoves: number;
  private introduced = false;

  constructor(
    private readonly session: Session,
    private readonly game: GameInfo,
    first: Match,
  ) {
    this.printedMoves = first.moveCount;
  }

  async print(match: Match): Promise<void> {
    if (match.version === this.printedVersion) return;
    this.printedVersion = match.version;
    const { terminal } = this.session;
    terminal.say('');
    if (match.status === 'waiting') {
      printWaiting(this.session, match);
      const isCreator = match.seats[match.you ?? -1]?.playerId === match.creatorId;
      if (isCreator && canStartEarly(match, this.game))
        terminal.say('Or type start to play with those who are here.');
      return;
    }
    if (match.status === 'aborted')
      return terminal.say(`The match was called off${whyCalledOff(match, (seat) => labelOf(match, seat))}.`);
    if (!this.introduced) this.introduce(match);
    await this.printMoves(match);
    await this.printPosition(match);
  }

  prompt(match: Match): string {
    const advice = hasStarted(match) ? screenFor(match.game, match.rulesVersion)?.prompt(match) : undefined;
    return `${advice ?? anyPrompt(this.game, match)}:`;
  }

  private introduce(match: Match): void {
    this.introduced = true;
    const { clock } = match;
    const hints = match.hints && !this.game.continues;
    const labels = match.seats.map(({ seat }) => labelOf(match, seat) + (seat === match.you ? ' (you)' : ''));
    this.session.terminal.say(
      styled('bold', labels.join(' against ')),
      ...(clock ? [`Each turn has ${seconds(clock.seconds)}, and then comes ${timeoutText(clock)}.`] : []),
      `Type ? for the rules, ${hints ? 'hint for advice, ' : ''}or q to quit.`,
      '',
    );
  }

  private async printMoves(match: Match): Promise<void> {
    const moves = await this.session.api.movesAfter(match, this.printedMoves);
    this.printedMoves = match.moveCount;
    const texts = moves.flatMap((move) => move.events.map((event) => describeEvent(match, move, event)));
    const departure = ownDepartureText(match, moves);
    if (texts.length > 0)
      this.session.terminal.say(...texts, ...(departure ? [styled('bold', departure)] : []), '');
  }

  private async printPosition(match: Match): Promise<void> {
    const { terminal, api } = this.session;
    const drawn = hasStarted(match) ? screenFor(match.game, match.rulesVersion)?.draw(match) : null;
    // The server's text ends by saying whose turn it is, or who won.
    if (!drawn) terminal.say((await api.matchText(match)).trimEnd(), ...legalMoveList(match));
    else terminal.say(...drawn, '', styled('bold', statusOf(match)));

    if (isPaused(match)) terminal.say(clockText(match));
    const rating = match.result?.seats.find(({ seat }) => seat === match.you)?.rating;
    if (rating) terminal.say(`Your rating: ${shownRating(rating.before)} -> ${shownRating(rating.after)}`);
  }
}

export function printWaiting({ terminal, api }: Session, match: Match): void {
  const { id, listed, seats } = match;
  const { url } = api.connection;
  const open = seats.filter(({ status }) => status === 'open').length;
  if (open > 0 && !listed) {
    terminal.say(`The match's id is ${id}. A friend joins with:`);
    terminal.sayUnwrapped(styled('bold', `  ${joinCommand(url, id)}`));
    if (isLoopback(url)) {
      terminal.say(
        "From another machine, --url takes this one's address, and the server needs HOST=0.0.0.0.",
      );
    }
  }
  const awaited = seats.flatMap(({ status, seat }) => (status === 'invited' ? [labelOf(match, seat)] : []));
  if (open > 0) awaited.push(open === 1 ? 'another player' : `${open} more players`);
  terminal.say(`Waiting for ${awaited.join(' and ')} to join. Type q to stop.`);
}

export function seconds(count: number): string {
  return `${count} ${count === 1 ? 'second' : 'seconds'}`;
}

/** A time of day, with its date unless that is today. */
function timeOf(instant: string): string {
  const time = new Date(instant);
  return time.toDateString() === new Date().toDateString()
    ? time.toLocaleTimeString()
    : time.toLocaleString();
}

/** For a match whose tournament has just been paused or resumed. */
export function clockText({ deadline }: Match): string {
  return deadline ? `The tournament goes on. The clock runs out at ${timeOf(deadline)}.` : PAUSED;
}

function statusOf(match: Match): string {
  const { result, awaiting, you, deadline } = match;
  if (result) return result.text;
  if (you === null || !isMyTurn(match)) {
    return `It is ${awaiting.map((seat) => `${labelOf(match, seat)}'s`).join(' and ')} turn.`;
  }
  const clock = match.overdue.includes(you)
    ? ' Your time is up.'
    : deadline
      ? ` The clock runs out at ${timeOf(deadline)}.`
      : '';
  return `Your turn, ${labelOf(match, you)}.${clock}`;
}
