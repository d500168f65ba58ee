import { setTimeout as sleep } from 'node:timers/promises';
import { randomHex } from '../sdk/api';
import { OFFER_SECONDS, RENEWAL_MS } from '../sdk/matchmaking';
import { Failure, isRefusal } from '../sdk/transport';
import type { Match, Schemas } from '../sdk/types';
import { timeoutText } from '../sdk/wording';
import { leave, offerToLeave } from './match-loop';
import { printWaiting, seconds } from './match-printer';
import { labelOf } from './screens/screen';
import type { Session } from './sign-in';
import { isQuit } from './terminal';

const MOST_SHOWN = 9;
/** The command needs a word, because in a pipe a bare number could be the answer to a later question. */
const TAKE = /^take\s*(\d+)$/i;

/** An offer to meet anyone, which stands only for as long as the player waits. */
export class Offer {
  private readonly request: Schemas['MatchmakingRequest'];
  /** The ids of other people's offers, in the order in which they were shown, so that each keeps its number. */
  private readonly shown: string[] = [];

  constructor(
    private readonly session: Session,
    terms: Schemas['MatchmakingRequest'],
  ) {
    const entropy = randomHex();
    this.request = { ...terms, label: session.label, expiresIn: OFFER_SECONDS, entropy };
  }

  /** Returns the match once the wait is over: it has started, is another player's, or was called off. */
  async meet(): Promise<Match> {
    const { terminal, api } = this.session;
    let match = await api.findMatch(this.request);
    try {
      if (match.status === 'waiting')
        terminal.say('', `Your offer: ${termsOf(match)}. A lot decides who starts.`);
      if (match.status === 'waiting') printWaiting(this.session, match);
      while (match.status === 'waiting') {
        await this.printOtherOffers(match);
        const typed = await this.listen(match);
        if (typed !== null && isQuit(typed)) await offerToLeave(this.session, match);
        const taken = typed !== null && TAKE.test(typed) && (await this.take(match, typed));
        if (taken) return taken;
        match = await this.renewed(match.id);
      }
      return match;
    } catch (error) {
      if (error instanceof Failure) await leave(this.session, match);
      throw error;
    }
  }

  /** What the player types, or `null` once the offer has changed or is due for renewal. */
  private listen(match: Match): Promise<string | null> {
    const { terminal, api } = this.session;
    const change = (signal: AbortSignal): Promise<unknown> =>
      Promise.race([api.with({ signal }).waitForMatch(match), sleep(RENEWAL_MS, null, { signal })]);
    return terminal.readUnless(change, (signal) => terminal.command(signal, false, TAKE));
  }

  private async renewed(id: string): Promise<Match> {
    const { terminal, api } = this.session;
    const match = await api.findMatch({ ...this.request, renew: id });
    if (match.abort?.reason !== 'expired') return match;
    // The offer may have lapsed while the machine slept or a question was open. The player still waits.
    terminal.say('Your offer lapsed, so it is made again.');
    return api.findMatch(this.request);
  }

  private async printOtherOffers({ game, creatorId }: Match): Promise<void> {
    const { terminal, api } = this.session;
    const { items: open } = await api.matches({ game, joinable: true, perCreator: 2 });
    const others = open.filter(({ seats }) => seats.every(({ playerId }) => playerId !== creatorId));
    for (const other of others.slice(0, MOST_SHOWN)) {
      if (this.shown.includes(other.id)) continue;
      const who = other.seats.flatMap(({ seat, status }) =>
        status === 'seated' ? [labelOf(other, seat)] : [],
      );
      const number = this.shown.push(other.id);
      terminal.say(
        `Also waiting: ${who.join(' and ') || 'an empty table'} (${termsOf(other)}). Type "take ${number}" to join.`,
      );
    }
  }

  /** Our own offer goes first, so that we are never in two matches. If the seat has gone, we offer again. */
  private async take(mine: Match, typed: string): Promise<Match | null> {
    const { terminal, api, label } = this.session;
    const id = this.shown[Number(TAKE.exec(typed)?.[1]) - 1];
    if (!id) {
      terminal.warn('No offer has that number.');
      return null;
    }
    const left = await api.withdraw(mine.id);
    if (left.status !== 'aborted') return left;
    try {
      return await api.join(await api.match(id), { label, setup: this.request.setup });
    } catch (error) {
      if (!isRefusal(error, 'no-open-seat', 'match-not-active', 'setup-conflict')) throw error;
      terminal.warn(error.message);
      return this.meet();
    }
  }
}

function termsOf({ rated, options, clock, tag, seats }: Schemas['MatchSummary']): string {
  return [
    rated ? 'rated' : 'unrated',
    seats.length > 2 && `${seats.length} players`,
    ...Object.entries(options).map(
      ([name, value]) => `${name} ${typeof value === 'string' ? value : JSON.stringify(value)}`,
    ),
    clock ? `${seconds(clock.seconds)} a turn, then ${timeoutText(clock)}` : 'no clock',
    tag && `tag ${tag}`,
  ]
    .filter(Boolean)
    .join('; ');
}
