import { validatorOf } from '../../contract/game-validator';
import { Refusal } from '../../contract/problems';
import type { Hint, Match, MoveQuery, RoundsRequest, SeatQuery, Update } from '../../contract/types';
import { botChoice, memoryOf } from '../../engine/bots';
import { resign } from '../../engine/referee';
import { activePosition, type Draft, requireTurn } from '../../match/draft';
import { contextOf, hasEnded, type MatchRecord, seatsOf } from '../../match/record';
import { standUp } from '../../match/seating';
import { type Caller, playerOf } from '../caller';
import { TimeSlice } from '../concurrency/time-slice';
import { actingSeat, findMatch, readingSeat, seatIfStillMine } from './access';
import type { MatchDependencies } from './dependencies';

/** What a seated person does in a match. */
export class PlayService {
  constructor(private readonly deps: MatchDependencies) {}

  /** `body` is a move as JSON, or its notation. */
  move(caller: Caller, id: string, body: string, query: MoveQuery): Promise<Update> {
    return this.act(caller, id, query, (draft, seat) => {
      draft.play(seat, validatorOf(draft.game).readMove(body), query.turn);
    });
  }

  rounds(caller: Caller, id: string, { count = 1 }: RoundsRequest, query: MoveQuery): Promise<Update> {
    return this.act(caller, id, query, async (draft, seat) => {
      const { continueMove, name } = draft.game;
      if (!continueMove) {
        throw new Refusal(
          'not-supported',
          `${name} is played move by move. Use POST /v1/matches/${id}/moves.`,
        );
      }
      draft.play(seat, continueMove, query.turn);
      for (
        const slice = new TimeSlice();
        draft.active && draft.steps.length < count;
        await slice.yieldIfSpent()
      ) {
        draft.play(seat, continueMove);
      }
    });
  }

  resign(caller: Caller, id: string, query: SeatQuery): Promise<Match> {
    const { writer, idempotency, views } = this.deps;
    const { id: playerId } = playerOf(caller);
    const decide = (draft: Draft): void => {
      const { match } = draft;
      // Before the start, the creator and the invited may resign without a seat.
      const involved =
        match.creatorId === playerId || match.seats.some(({ player }) => player?.id === playerId);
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
        answer: ({ match }) => views.match(match, seatIfStillMine(match, caller, query.seat)),
        receipt,
      }),
    );
  }

  async hint(caller: Caller, id: string, query: SeatQuery): Promise<Hint> {
    const { store, registry } = this.deps;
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
    return { game: game.id, move: botChoice(contextOf(match, game), position, seat, 'bot:expert', steps) };
  }

  /** Answers with the update as the seat that moved sees it. */
  private act(
    caller: Caller,
    id: string,
    query: SeatQuery,
    moves: (draft: Draft, seat: number) => void | Promise<void>,
  ): Promise<Update> {
    const { writer, idempotency, views } = this.deps;
    return idempotency.once(caller, (receipt) =>
      writer.update(id, (draft) => moves(draft, actingSeat(draft.match, caller, query.seat)), {
        answer: (revision) =>
          views.update(revision, revision.steps[0]?.seat ?? readingSeat(revision.match, caller)),
        receipt,
      }),
    );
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
