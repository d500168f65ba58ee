import { Refusal, unavailable } from '../../contract/problems';
import type { Store } from '../../store/store';
import { type Caller, wrongToken } from '../caller';
import { Quota } from '../concurrency/quota';
import { Topics } from './feed';

const MOST_HOLDS = 20_000;
const NO_TOKEN = '';

export interface OpenStream {
  /** The caller's token was replaced while they were waiting. */
  revoked: boolean;
  release(): void;
}

/** The open streams and waits: counts them, and ends them when their caller, token or server goes. */
export class OpenStreams {
  private readonly byToken = new Topics<'revoked' | 'stopping'>();
  private readonly quota: Quota;
  private stopping = false;

  constructor(
    private readonly store: Store,
    each: number,
  ) {
    this.quota = new Quota({
      each,
      inAll: MOST_HOLDS,
      tooManyOfYours: () =>
        new Refusal('rate-limited', `Your address has ${each} streams and waits open. Close one first.`, {
          retryAfter: 1,
        }),
      tooManyInAll: () => unavailable('The server has too many streams and waits open. Try again soon.', 5),
    });
  }

  get count(): number {
    return this.quota.total;
  }

  /** `end` is called when the hold must end early. The taker releases it in any case. */
  async take(caller: Caller, end: () => void): Promise<OpenStream> {
    const giveBack = this.quota.take(caller.address);
    const hangUp = caller.hangUp();
    const stopListening = this.byToken.listen(caller.tokenHash ?? NO_TOKEN, (why) => {
      hold.revoked ||= why === 'revoked';
      end();
    });
    const hold: OpenStream = {
      revoked: false,
      release() {
        giveBack();
        stopListening();
        hangUp.removeEventListener('abort', end);
      },
    };
    hangUp.addEventListener('abort', end);
    if (hangUp.aborted || this.stopping) end();
    try {
      // The token may have been replaced since the request was let in, before we were listening.
      if (caller.player && caller.tokenHash && !(await this.store.players.withToken(caller.tokenHash)))
        throw wrongToken();
      return hold;
    } catch (error) {
      hold.release();
      throw error;
    }
  }

  revoke(tokenHash: string): void {
    this.byToken.tell(tokenHash, 'revoked');
  }

  /** Ends every hold, and each later one at once. */
  stop(): void {
    this.stopping = true;
    for (const key of this.byToken.keys()) this.byToken.tell(key, 'stopping');
  }
}
