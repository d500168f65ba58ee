import { validatorOf } from '../../contract/game-validator';
import { Refusal } from '../../contract/problems';
import type {
  Hint,
  Match,
  MoveQuery,
  MoveRecord,
  RoundsRequest,
  SeatQuery,
  Update,
} from '../../contract/types';
import { botChoice, memoryOf } from '../../engine/bots';
import type { AnyMove } from '../../engine/game';
import { resign } from '../../engine/referee';
import { activePosition, type Draft, requireTurn } from '../../match/draft';
import { callOff, hasPartIn, standUp } from '../../match/leaving';
import { contextOf, hasEnded, type MatchRecord, type Revision, seatsOf } from '../../match/record';
import { hasCustomSetup } from '../../match/terms';
import type { MoveRange } from '../../match/views';
import { type Caller, playerOf, whoIs } from '../caller';
import { URGENT } from '../concurrency/scheduler';
import type { Streamed } from '../large-answers';
import { actingSeat, findMatch, readingSeat, seatIfStillMine } from './access';
import type { ClockService } from './clocks';
import type { MatchDependencies } from './dependencies';

/** What a seated person does in a match. */
export class PlayService {
  constructor(
    private readonly deps: MatchDependencies,
    private readonly clocks: ClockService,
  ) {}

  /** `body` is a move as JSON, or its notation. */
  move(caller: Caller, id: string, body: string, query: MoveQuery): Promise<Streamed<Update>> {
    return this.act(caller, id, query, hasCustomSetup, (draft, seat) => {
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
    const isLong = (draft: Draft): boolean =>
      draft.game.continueMove !== undefined && (count > 1 || hasCustomSetup(draft));
    return this.act(caller, id, query, isLong, (draft, seat) => {
      const { continueMove, name } = draft.game;
      if (continueMove)
        return this.deps.scheduler.through(whoIs(caller), playAll(draft, seat, continueMove), URGENT);
      throw new Refusal('not-supported', `${name} is played move by move. Use POST /v1/matches/${id}/moves.`);
    });
  }

  resign(caller: Caller, id: string, query: SeatQuery): Promise<Match> {
    const { writer, idempotency, views } = this.deps;
    const { id: playerId } = playerOf(caller);
    const decide = (draft: Draft): void => {
      const { match } = draft;
      // Before the start, the creator and the invited may resign without a seat.
      const involved = hasPartIn(match, playerId);
      if (match.status === 'waiting' && involved) {
        if (query.seat !== undefined) actingSeat(match, caller, query.seat);
        return standUp(draft, playerId);
      }
      if (hasEnded(match) && involved) activePosition(match);
      const seat = seatToResign(match, caller, query.seat);
      draft.apply(resign(draft.context, draft.position, seat, 'player'));
    };
    return idempotency.once(caller, (receipt) =>
      writer.update(id, decide, {
        who: playerId,
        answer: ({ match }) => views.match(match, seatIfStillMine(match, caller, query.seat)),
        receipt,
      }),
    );
  }

  abort(caller: Caller, id: string): Promise<Match> {
    const { writer, idempotency, views, audit } = this.deps;
    const { operator } = caller;
    const decide = (draft: Draft): void => {
      if (!operator) return callOff(draft, playerOf(caller).id);
      if (hasEnded(draft.match)) activePosition(draft.match);
      draft.abort('operator');
    };
    return idempotency.once(caller, async (receipt) => {
      const aborted = await writer.update(id, decide, {
        who: whoIs(caller),
        ruleless: operator,
        answer: ({ match }) => views.match(match, readingSeat(match, caller)),
        receipt,
      });
      if (operator) audit('abort', { matchId: id });
      return aborted;
    });
  }

  async hint(caller: Caller, id: string, query: SeatQuery): Promise<Hint> {
    const { store, registry, scheduler } = this.deps;
    const match = await findMatch(store, id);
    const seat = actingSeat(match, caller, query.seat);
    if (match.rated) {
      throw new Refusal(
        'forbidden',
        'A rated match gives no hints. Create a match with "rated": false to get them.',
      );
    }
    const position = activePosition(match);
    requireTurn(match, position, seat);
    const game = registry.rulesOf(match);
    const steps = await store.moves.latest(id, position.moveCount, memoryOf(game, 'bot:expert'));
    const move = await scheduler.step(whoIs(caller), () =>
      botChoice(contextOf(match, game), position, seat, 'bot:expert', steps),
    );
    return { game: game.id, move };
  }

  /** Answers with the update as the seat that moved sees it. */
  private async act(
    caller: Caller,
    id: string,
    query: SeatQuery,
    isLong: (draft: Draft) => boolean,
    play: (draft: Draft, seat: number) => void | Promise<void>,
  ): Promise<Streamed<Update>> {
    const { writer, idempotency, views, lists } = this.deps;
    const answer = (
      { match, steps }: Revision,
      large: boolean,
    ): Omit<Update, 'moves'> & { moves: MoveRecord[] | MoveRange } => {
      const you = steps[0]?.seat ?? readingSeat(match, caller);
      if (!large) return views.update({ match, steps }, you);
      // Nor does the receipt then hold the moves a second time.
      return {
        ...views.update({ match, steps: [] }, you),
        moves: views.range(match, you, (steps[0]?.number ?? 1) - 1),
      };
    };
    const { game, match, moves } = await idempotency.once(caller, async (receipt) => {
      await this.clocks.fireIfLate(id, caller);
      return writer.update(id, (draft) => play(draft, actingSeat(draft.match, caller, query.seat)), {
        who: whoIs(caller),
        longFor: (draft) => isLong(draft) && whoIs(caller),
        answer,
        receipt,
      });
    });
    return { game, match, moves: Array.isArray(moves) ? moves : lists.lazyMoves(moves) };
  }
}

/** Of several seats at one keyboard, one that is still in play. */
function seatToResign(match: MatchRecord, caller: Caller, asked: number | undefined): number {
  const usual = actingSeat(match, caller, asked);
  const { resigned } = activePosition(match);
  const candidates = asked === undefined ? [usual, ...seatsOf(match, caller.player?.id)] : [asked];
  const seat = candidates.find((candidate) => !resigned.includes(candidate));
  if (seat === undefined)
    throw new Refusal('match-not-active', 'This seat has resigned already. The others play on.');
  return seat;
}
