import { setTimeout as sleep } from 'node:timers/promises';
import { randomHex } from '../sdk/api';
import { OFFER_SECONDS, RENEWAL_MS, renewOffer } from '../sdk/matchmaking';
import { Failure, isRefusal } from '../sdk/transport';
import type { Match, Schemas } from '../sdk/types';
import { timeoutText } from '../sdk/wording';
import { joinCommand } from './address';
import { seconds, tellWait } from './narrator';
import { labelOf } from './screens/screen';
import type { Sitting } from './sign-in';
import { leave, offerToQuit } from './table';
import { isQuit } from './terminal';

const MOST_SHOWN = 9;
/** Not a bare number, which in a pipe would be the answer to a later question. */
const TAKE = /^take\s*(\d+)$/i;

/** An offer to meet anyone, which stands only for as long as the player waits. */
export class Offer {
  private readonly request: Schemas['MatchmakingRequest'];
  /** Other people's offers, in the order in which they were told. One keeps its number. */
  private readonly told: string[] = [];

  constructor(
    private readonly sitting: Sitting,
    terms: Schemas['MatchmakingRequest'],
  ) {
    const entropy = randomHex();
    this.request = { ...terms, label: sitting.label, expiresIn: OFFER_SECONDS, entropy };
  }

  /** Returns the match once the wait is over: it has started, is another player's, or was called off. */
  async meet(): Promise<Match> {
    const { terminal, api } = this.sitting;
    let match = await api.findMatch(this.request);
    try {
      if (match.status === 'waiting')
        terminal.say('', `Your offer: ${termsOf(match)}. A lot decides who starts.`);
      if (match.status === 'waiting') tellWait(this.sitting, match);
      while (match.status === 'waiting') {
        await this.tellOthers(match);
        const typed = await this.listen(match);
        if (typed !== null && isQuit(typed)) await offerToQuit(this.sitting, match);
        const taken = typed !== null && TAKE.test(typed) && (await this.take(match, typed));
        if (taken) return taken;
        match = await this.renewed(match.id);
      }
      return match;
    } catch (error) {
      if (error instanceof Failure) await leave(this.sitting, match);
      throw error;
    }
  }

  /** What the player types, or `null` once the offer has changed or is due for renewal. */
  private listen(match: Match): Promise<string | null> {
    const { terminal, api } = this.sitting;
    const change = (signal: AbortSignal): Promise<unknown> =>
      Promise.race([api.with({ signal }).waitForMatch(match), sleep(RENEWAL_MS, null, { signal })]);
    return terminal.unless(change, (signal) => terminal.command(signal, false, TAKE));
  }

  private async renewed(id: string): Promise<Match> {
    const { terminal, api } = this.sitting;
    const now = await api.match(id);
    // An offer lapses while the machine sleeps, or a question stands. The player still waits.
    if (now.status !== 'waiting' && now.abort?.reason !== 'expired') return now;
    const { match, also } = await renewOffer(id, {
      meet: () => api.findMatch(this.request),
      read: (other) => api.match(other),
      withdraw: (other) => api.withdraw(other),
    });
    if (also)
      terminal.sayWhole(
        `You were paired twice. Play the other match with: ${joinCommand(api.connection.url, also.id)}`,
      );
    return match;
  }

  private async tellOthers({ game, creatorId }: Match): Promise<void> {
    const { terminal, api } = this.sitting;
    const { items: open } = await api.matches({ game, joinable: true, perCreator: 2 });
    const others = open.filter(({ seats }) => seats.every(({ playerId }) => playerId !== creatorId));
    for (const other of others.slice(0, MOST_SHOWN)) {
      if (this.told.includes(other.id)) continue;
      const who = other.seats.flatMap(({ seat, status }) =>
        status === 'seated' ? [labelOf(other, seat)] : [],
      );
      const number = this.told.push(other.id);
      terminal.say(
        `Also waiting: ${who.join(' and ') || 'an empty table'} (${termsOf(other)}). Type "take ${number}" to join.`,
      );
    }
  }

  /** Our own offer goes first, so that we are never in two matches. If the seat has gone, we offer again. */
  private async take(mine: Match, typed: string): Promise<Match | null> {
    const { terminal, api, label } = this.sitting;
    const id = this.told[Number(TAKE.exec(typed)?.[1]) - 1];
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
