import { quoted, Refusal } from '../contract/problems';
import type { AbortReason, Remover } from '../contract/types';
import { at } from '../engine/at';
import { isBot, movesOf } from '../engine/bots';
import type { AnyMove, Game, Illegal } from '../engine/game';
import { listed } from '../engine/prose';
import { type Advance, begin, GameFault, type MatchContext, play, type Position } from '../engine/referee';
import {
  contextOf,
  labelsOf,
  type MatchRecord,
  type Revision,
  type RulesId,
  type SeatRecord,
  type StepRecord,
  type Timing,
  type UnratedResult,
  wishesOf,
} from './record';
import type { Rename } from './renamed-answers';
import { resultOf } from './result';
import { stopped, turnFrom } from './timing';

const NOT_ACTIVE = {
  waiting: 'The match has not started: a seat is still empty. Wait for it with ?afterVersion= and wait=.',
  finished: 'The match is over. Ask for a rematch, or create another.',
  aborted: 'The match was aborted. Create another.',
};

/** The position of a match in play. Refuses any other. */
export function activePosition({ status, position }: MatchRecord): Position {
  if (status !== 'active') throw new Refusal('match-not-active', NOT_ACTIVE[status]);
  if (!position) throw new Error('An active match has no position.');
  return position;
}

export function rulesMissing({ game, rulesVersion }: RulesId): Refusal {
  return new Refusal(
    'not-supported',
    `There is no version ${rulesVersion} of ${quoted(game)} here, and its matches wait for it. Upgrade Parlor, or name its module in GAMES.`,
  );
}

export function requireTurn({ seats }: MatchRecord, { awaiting }: Position, seat: number): void {
  if (awaiting.includes(seat)) return;
  const awaited = listed(awaiting.map((index) => seats[index]?.settled?.label ?? `seat ${index}`));
  throw new Refusal(
    'not-your-turn',
    `The match is waiting for ${awaited}. GET /v1/players/me/turns?wait=60 tells you when to move.`,
  );
}

/** Compares two moves, whatever the order of their fields. */
function isSameMove(one: AnyMove, other: AnyMove): boolean {
  const spelt = (move: AnyMove): string => JSON.stringify(Object.entries(move).sort());
  return spelt(one) === spelt(other);
}

/** A match's next version, ready to be stored. Plain data. */
export interface Change extends Revision {
  /** The version before, or `null` for a new match. */
  before: MatchRecord | null;
  /** Set by the change that finishes the match. */
  result: UnratedResult | null;
  /** Set by a change that gives a player's new name to the match. */
  rename?: Rename;
}

/** The next version of a match, as one request builds it. Nobody else sees it until it is committed. */
export class Draft {
  readonly steps: StepRecord[] = [];
  /** Set by a draft that gives a player's new name to the match, and makes no move. */
  rename: Rename | undefined;
  /** With `rename`: the stored moves whose texts have changed. */
  renamedSteps: StepRecord[] | undefined;

  /** `before` is `null` for a new match. One whose `rules` are not loaded can only be called off or renamed. */
  constructor(
    readonly before: MatchRecord | null,
    public match: MatchRecord,
    readonly rules: Game | undefined,
    public now: number,
  ) {}

  get game(): Game {
    return this.requireRules();
  }

  get context(): MatchContext {
    return contextOf(this.match, this.game);
  }

  get position(): Position {
    return activePosition(this.match);
  }

  get active(): boolean {
    return this.match.status === 'active';
  }

  /** This draft has left the match waiting for bots alone. */
  get needsBots(): boolean {
    return (
      this.changed &&
      this.active &&
      this.position.awaiting.every((seat) => isBot(this.match.seats[seat]?.player?.id))
    );
  }

  get changed(): boolean {
    return this.match !== this.before;
  }

  requireRules(): Game {
    if (!this.rules) throw rulesMissing(this.match);
    return this.rules;
  }

  edit(changes: Partial<MatchRecord>): void {
    this.match = Object.assign({ ...this.match }, changes);
  }

  editSeat(seat: number, changes: Partial<SeatRecord>): void {
    const { seats } = this.match;
    this.edit({ seats: seats.with(seat, { ...at(seats, seat), ...changes }) });
  }

  /** Replaces the seats of a waiting match, and starts it if all are taken. */
  reseat(seats: readonly SeatRecord[]): void {
    const setups = seats.map((seat) => wishesOf(seat).setup ?? null);
    const clash = this.game.setups?.clash?.(setups);
    if (clash) throw new Refusal('setup-conflict', clash);
    if (seats.some(({ status }) => status !== 'seated')) return this.edit({ seats });

    const labels = labelsOf(seats);
    const full = this.game.setups?.complete(setups);
    this.edit({
      seats: seats.map((seat, index) => ({
        ...seat,
        settled: { label: labels[index] ?? '', setup: full?.[index] ?? null },
      })),
    });
    const timing = turnFrom(this.now, this.match.clock);
    this.edit({ status: 'active', startedAt: this.now, position: begin(this.context), timing });
  }

  /** A person's well-formed move. With `turn`, only if the match is at that turn. */
  play(seat: number, move: AnyMove, turn?: number): void {
    const { position } = this;
    if (turn !== undefined && turn !== position.turn) {
      throw new Refusal(
        'stale-turn',
        `The match is at turn ${position.turn}, not ${turn}. Read it again before you move.`,
      );
    }
    requireTurn(this.match, position, seat);
    const played = this.judge(seat, move);
    if ('reason' in played) throw new Refusal('illegal-move', played.detail, { reason: played.reason });
    this.apply(played);
  }

  private judge(seat: number, move: AnyMove): Advance | Illegal {
    const { context, position } = this;
    try {
      return play(context, position, seat, move, 'player');
    } catch (error) {
      if (error instanceof GameFault)
        error.provoked = !movesOf(context.game, position, seat).some((one) => isSameMove(one, move));
      throw error;
    }
  }

  /** Every move comes through here, a person's, a bot's or the clock's, and so does every finish. */
  apply({ position, step }: Advance): void {
    const { number, turn, round, seat, by, move, events, roundWinner } = step;
    this.steps.push({ number, turn, round, seat, by, move, events, roundWinner, at: this.now });
    if (position.ending) this.edit({ position, status: 'finished', timing: stopped(this.now) });
    else if (position.turn === turn) this.edit({ position });
    else this.edit({ position, timing: this.newTurn(this.now) });
  }

  /** Stops the clock of a match in play until further notice, or starts it again with a whole turn's time. */
  holdClock(held: boolean): void {
    const { timing, clock } = this.match;
    if (held === this.isHeld) this.edit({ timing });
    else this.edit({ timing: held ? stopped(this.now) : turnFrom(this.now, clock) });
  }

  private get isHeld(): boolean {
    return this.match.timing.expiresAt === null;
  }

  private newTurn(now: number): Timing {
    return this.isHeld ? stopped(now) : turnFrom(now, this.match.clock);
  }

  abort(reason: AbortReason, seats: number[] = [], by?: Remover): void {
    const { position } = this.match;
    this.edit({
      status: 'aborted',
      abort: by ? { reason, seats, by } : { reason, seats },
      position: position && { ...position, awaiting: [] },
      timing: stopped(this.now),
    });
  }

  /** A turn that this draft began starts at `now`, so the time that the draft took is not the next player's. */
  toChange(now: number): Change {
    const { before, steps, rename } = this;
    const match = { ...this.match, version: (before?.version ?? 0) + 1 };
    if (this.active && match.position?.turn !== before?.position?.turn) match.timing = this.newTurn(now);
    const finishes = match.status === 'finished' && before?.status !== 'finished';
    return {
      before,
      match,
      steps,
      rename,
      result: finishes ? resultOf(match, this.game, this.now) : null,
    };
  }
}
