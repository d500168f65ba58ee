import { validatorOf } from '../../contract/game-validator';
import { Refusal } from '../../contract/problems';
import type { Hint, Match, MoveQuery, RoundsRequest, SeatQuery, Update } from '../../contract/types';
import { botChoice, memoryOf } from '../../engine/bots';
import type { AnyMove } from '../../engine/game';
import { listed } from '../../engine/prose';
import { play, type Position, resign } from '../../engine/referee';
import { hasEnded, type MatchRecord, seatsOf } from '../../store/records';
import { type Caller, playerOf } from '../caller';
import { Pace } from '../pace';
import { actingSeat, findMatch, readingSeat, seatIfStillMine } from './access';
import { contextOf } from './context';
import { activePosition, type Draft } from './draft';
import type { Parts } from './parts';
import { standUp } from './seating';

/** What a seated person does in a match. */
export class PlayService {
  constructor(private readonly parts: Parts) {}

  /** `body` is a move as JSON, or its notation. */
  move(caller: Caller, id: string, body: string, query: MoveQuery): Promise<Update> {
    return this.act(caller, id, query, (draft, seat) => {
      makeMove(draft, seat, validatorOf(draft.game).readMove(body), query.turn);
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
      makeMove(draft, seat, continueMove, query.turn);
      for (const pace = new Pace(); draft.active && draft.steps.length < count; await pace.breathe()) {
        makeMove(draft, seat, continueMove);
      }
    });
  }

  resign(caller: Caller, id: string, query: SeatQuery): Promise<Match> {
    const { changes, retries, views } = this.parts;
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
    return retries.once(caller, (receipt) =>
      changes.update(id, decide, {
        answer: ({ match }) => views.match(match, seatIfStillMine(match, caller, query.seat)),
        receipt,
      }),
    );
  }

  async hint(caller: Caller, id: string, query: SeatQuery): Promise<Hint> {
    const { store, shelf } = this.parts;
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
    const game = shelf.rulesOf(match);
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
    const { changes, retries, views } = this.parts;
    return retries.once(caller, (receipt) =>
      changes.update(id, (draft) => moves(draft, actingSeat(draft.match, caller, query.seat)), {
        answer: (saved) => views.update(saved, saved.steps[0]?.seat ?? readingSeat(saved.match, caller)),
        receipt,
      }),
    );
  }
}

function makeMove(draft: Draft, seat: number, move: AnyMove, turn?: number): void {
  const { position } = draft;
  if (turn !== undefined && turn !== position.turn) {
    throw new Refusal(
      'stale-turn',
      `The match is at turn ${position.turn}, not ${turn}. Read it again before you move.`,
    );
  }
  requireTurn(draft.match, position, seat);
  const played = play(draft.context, position, seat, move, 'player');
  if ('reason' in played) throw new Refusal('illegal-move', played.detail, { reason: played.reason });
  draft.apply(played);
}

function requireTurn({ seats }: MatchRecord, { awaiting }: Position, seat: number): void {
  if (awaiting.includes(seat)) return;
  const awaited = listed(awaiting.map((index) => seats[index]?.settled?.label ?? `seat ${index}`));
  throw new Refusal(
    'not-your-turn',
    `The match is waiting for ${awaited}. GET /v1/players/me/turns?wait=60 tells you when to move.`,
  );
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
