import { validatorOf } from '../../contract/game-validator';
import { Refusal } from '../../contract/problems';
import type { ProgramFault, Update } from '../../contract/types';
import { isBot } from '../../engine/bots';
import { GameFault } from '../../engine/referee';
import type { Draft } from '../../match/draft';
import { resignWithFault } from '../../match/leaving';
import { resultOf } from '../../match/result';
import type { Views } from '../../match/views';
import type { LegPlace } from '../../tournament/legs';
import type { Now } from '../caller';

export interface Referee {
  views: Views;
  now: Now;
  /** Makes the bots' moves. */
  reply(draft: Draft): Promise<void>;
  report(error: unknown): void;
}

/** A match that a contest's runner plays in memory. It is stored only once it has ended. */
export class HostedMatch {
  readonly id: string;
  /** By seat: how many moves it has been shown. */
  private readonly shown: number[] = [];

  constructor(
    private readonly draft: Draft,
    /** It is the same when a match that was cut off is played again. */
    readonly place: LegPlace,
    /** By seat. */
    readonly players: readonly { id: string; name: string }[],
    private readonly referee: Referee,
  ) {
    this.id = draft.match.id;
  }

  /** The seats of the programs that must move now. There is none once it has ended. */
  awaiting(): readonly number[] {
    const { draft, players } = this;
    return draft.active ? draft.position.awaiting.filter((seat) => !isBot(players[seat]?.id)) : [];
  }

  /** What a seat sees, with the moves since the last call. If the game cannot show it, this throws, and `play` may give up. */
  update(seat: number): Update {
    const { match, steps } = this.draft;
    const unseen = steps.slice(this.shown[seat] ?? 0);
    this.shown[seat] = steps.length;
    // No version is stored yet. A program may still expect one that rises.
    return this.referee.views.update({ match: { ...match, version: steps.length + 1 }, steps: unseen }, seat);
  }

  /** `line` is a move as JSON, or its notation. Returns why it is no legal move, or `null`. */
  async move(seat: number, line: string): Promise<string | null> {
    const { draft } = this;
    // Another seat's move or fault may have ended the turn while this program was thinking.
    if (!this.awaiting().includes(seat)) return null;
    try {
      await this.change(() => draft.play(seat, validatorOf(draft.game).readMove(line)));
      return null;
    } catch (error) {
      if (error instanceof Refusal && error.code !== 'unavailable') return error.message;
      if (error instanceof GameFault && error.provoked) return 'The game does not offer it.';
      throw error;
    }
  }

  async resign(seat: number, fault: ProgramFault): Promise<void> {
    const { draft } = this;
    if (draft.active && !draft.position.resigned.includes(seat))
      await this.change(() => resignWithFault(draft, seat, fault));
  }

  /** A fault of the game aborts the match. */
  private async change(edit: () => void): Promise<void> {
    const { draft, referee } = this;
    const [before, moveCount] = [draft.match, draft.steps.length];
    draft.now = referee.now();
    try {
      edit();
      if (draft.needsBots) await referee.reply(draft);
      if (draft.match.status === 'finished') resultOf(draft.match, draft.game, draft.now);
    } catch (error) {
      if (!(error instanceof GameFault) || error.provoked) throw error;
      [draft.match, draft.steps.length] = [before, moveCount];
      this.abortFor(error);
    }
  }

  abortFor(fault: GameFault): void {
    this.referee.report(Object.assign(fault, { matchId: this.id }));
    this.draft.abort('game-fault');
  }
}
