import { validatorOf } from '../../contract/game-validator';
import { Refusal } from '../../contract/problems';
import type {
  Match,
  MoveQuery,
  MoveRecord,
  ProgramFault,
  RoundsRequest,
  SeatQuery,
  Update,
} from '../../contract/types';
import type { AnyMove } from '../../engine/game';
import { resign } from '../../engine/referee';
import { activePosition, type Draft } from '../../match/draft';
import { callOff, hasPartIn, resignWithFault, standUp } from '../../match/leaving';
import { hasEnded, type MatchRecord, type Revision, seatsOf } from '../../match/record';
import { hasCustomSetup } from '../../match/terms';
import type { MoveRange, Views } from '../../match/views';
import { type Audit, type Caller, playerOf } from '../caller';
import { URGENT } from '../concurrency/scheduler';
import type { GameRegistry } from '../games';
import type { Idempotency } from '../idempotency';
import type { Streamed } from '../large-answers';
import { actingSeat, readingSeat, seatIfStillMine } from './access';
import type { ClockService } from './clocks';
import type { GameFaults } from './faults';
import type { MatchLists } from './lists';
import type { MatchWriter } from './writer';

/** An update as its receipt keeps it. Moves that are too many to hold are a range, which is read as it is sent. */
type KeptUpdate = Omit<Update, 'moves'> & { moves: MoveRecord[] | MoveRange };

/** What a seated person does in a match. */
export class PlayService {
  constructor(
    private readonly writer: MatchWriter,
    private readonly faults: GameFaults,
    private readonly idempotency: Idempotency,
    private readonly views: Views,
    private readonly lists: MatchLists,
    private readonly registry: GameRegistry,
    private readonly audit: Audit,
    private readonly clocks: ClockService,
  ) {}

  /** `body` is a move as JSON, or its notation. */
  move(caller: Caller, id: string, body: string, query: MoveQuery): Promise<Streamed<Update>> {
    return this.act(caller, id, query, 1, (draft, seat) => {
      draft.play(seat, validatorOf(draft.game).readMove(body), query.turn);
    });
  }

  rounds(
    caller: Caller,
    id: string,
    { count = 1 }: RoundsRequest,
    query: MoveQuery,
  ): Promise<Streamed<Update>> {
    function* playAll(draft: Draft, seat: number, move: AnyMove): Generator<void, void> {
      draft.play(seat, move, query.turn);
      while (draft.active && draft.steps.length < count) {
        yield;
        draft.play(seat, move);
      }
    }
    return this.act(caller, id, query, count, (draft, seat) => {
      const { continueMove, name } = draft.game;
      if (continueMove) return caller.budget.through(playAll(draft, seat, continueMove), URGENT);
      throw new Refusal('not-supported', `${name} is played move by move. Use POST /v1/matches/${id}/moves.`);
    });
  }

  resign(caller: Caller, id: string, query: SeatQuery, fault?: ProgramFault): Promise<Match> {
    const { id: playerId } = playerOf(caller);
    const decide = (draft: Draft): void => {
      const { match } = draft;
      draft.requireRules();
      // Before the start, the creator and the invited may resign without a seat.
      const involved = hasPartIn(match, playerId);
      if (match.status === 'waiting' && involved) {
        if (query.seat !== undefined) actingSeat(match, caller, query.seat);
        return standUp(draft, playerId);
      }
      if (hasEnded(match) && involved) activePosition(match);
      const seat = seatToResign(match, caller, query.seat);
      if (fault) return resignWithFault(draft, seat, fault);
      draft.apply(resign(draft.context, draft.position, seat, 'player'));
    };
    return this.idempotency.once(caller, (receipt) =>
      this.faults.watch(id, caller.budget, () =>
        this.writer.update(id, decide, {
          budget: caller.budget,
          answer: ({ match }) => this.views.match(match, seatIfStillMine(match, caller, query.seat)),
          receipt,
        }),
      ),
    );
  }

  abort(caller: Caller, id: string): Promise<Match> {
    const { operator } = caller;
    const decide = (draft: Draft): void => {
      if (!operator) return callOff(draft, playerOf(caller).id);
      if (hasEnded(draft.match)) activePosition(draft.match);
      draft.abort('operator');
    };
    return this.idempotency.once(caller, async (receipt) => {
      const aborted = await this.writer.update(id, decide, {
        budget: caller.budget,
        answer: ({ match }) => this.views.match(match, readingSeat(match, caller)),
        receipt,
      });
      if (operator) this.audit('abort', { matchId: id });
      return aborted;
    });
  }

  /** Makes up to `count` moves for the caller, and answers as the seat that moved sees them. */
  private async act(
    caller: Caller,
    id: string,
    query: SeatQuery,
    count: number,
    play: (draft: Draft, seat: number) => void | Promise<void>,
  ): Promise<Streamed<Update>> {
    const { budget } = caller;
    const { game, match, moves } = await this.idempotency.once(caller, async (receipt) => {
      await this.clocks.fireIfLate(id, caller);
      const update = (): Promise<KeptUpdate> =>
        this.writer.update(id, (draft) => play(draft, actingSeat(draft.match, caller, query.seat)), {
          budget,
          answer: (revision, large) => this.updateFor(caller, revision, large),
          receipt,
        });
      const known = await this.writer.latestKnown(id);
      const isLarge = hasCustomSetup(known, this.registry.find(known)) || count > 1;
      return this.faults.watch(id, budget, () => (isLarge ? budget.largeChange(update) : update()));
    });
    return { game, match, moves: Array.isArray(moves) ? moves : this.lists.lazyMoves(moves) };
  }

  private updateFor(caller: Caller, { match, steps }: Revision, large: boolean): KeptUpdate {
    const [first] = steps;
    const you = first?.seat ?? readingSeat(match, caller);
    if (!large) return this.views.update({ match, steps }, you);
    const moves = this.views.range(match, you, (first?.number ?? 1) - 1);
    return { ...this.views.update({ match, steps: [] }, you), moves };
  }
}

/** The seat that a resignation is for. Of a caller's several seats, it picks one that is still in play. */
function seatToResign(match: MatchRecord, caller: Caller, asked: number | undefined): number {
  const usual = actingSeat(match, caller, asked);
  const { resigned } = activePosition(match);
  const candidates = asked === undefined ? [usual, ...seatsOf(match, caller.player?.id)] : [asked];
  const seat = candidates.find((candidate) => !resigned.includes(candidate));
  if (seat === undefined)
    throw new Refusal('match-not-active', 'This seat has resigned already. The others play on.');
  return seat;
}
