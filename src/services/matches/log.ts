import { invalid, Refusal } from '../../contract/problems';
import type {
  Match,
  MovePage,
  MoveRecord,
  MovesQuery,
  Replay,
  ReplayQuery,
  Result,
  RoundPage,
  RoundRecord,
  RoundsQuery,
  SeatQuery,
  Transcript,
} from '../../contract/types';
import { at } from '../../engine/at';
import { begin, type MatchContext, playAgain, type Position, type Step } from '../../engine/referee';
import { contextOf, hasEnded, type MatchRecord } from '../../match/record';
import type { MoveRange, Views } from '../../match/views';
import type { RoundExtent } from '../../store/matches/moves';
import type { Store } from '../../store/store';
import type { Caller } from '../caller';
import type { GameRegistry } from '../games';
import type { LargeAnswers, Streamed } from '../large-answers';
import { Pager, place } from '../paging';
import { findMatch, readingSeat } from './access';
import type { MatchLists } from './lists';

const RECAP_MOVES = 40;

/** What has happened in one match. Each read stops at the moves of the version that it found. */
export class MatchLogService {
  constructor(
    private readonly store: Store,
    private readonly registry: GameRegistry,
    private readonly views: Views,
    private readonly lists: MatchLists,
    private readonly answers: LargeAnswers,
  ) {}

  async moves(caller: Caller, id: string, query: MovesQuery): Promise<Streamed<MovePage>> {
    const pager = new Pager('moves', place.count, query);
    const match = await findMatch(this.store, id);
    const after = Math.max(pager.after ?? 0, query.after ?? 0);
    const range = this.views.range(match, readingSeat(match, caller, query.seat), after, after + pager.limit);
    const more = range.last < (match.position?.moveCount ?? 0);
    return {
      items: await this.lists.moves(caller, range),
      nextCursor: more ? pager.cursorAt(range.last) : null,
    };
  }

  /** Renders the first `count` moves, as a spectator sees them. */
  async story(
    caller: Caller,
    id: string,
    count: number,
    render: (moves: MoveRecord[]) => string,
  ): Promise<string> {
    const moves = await this.lists.moves(
      caller,
      this.views.range(await findMatch(this.store, id), null, 0, count),
    );
    return this.answers.rendered<{ moves: MoveRecord[] }>(caller, { moves }, (whole) => render(whole.moves));
  }

  /** Renders the moves from the viewer's last one on, or the latest of those if they are many. `match` is the viewer's own answer. */
  async recap(caller: Caller, match: Match, render: (moves: MoveRecord[]) => string): Promise<string> {
    const { id, you, moveCount } = match;
    const range = this.views.range(
      await findMatch(this.store, id),
      you,
      Math.max(0, moveCount - RECAP_MOVES),
      moveCount,
    );
    return this.answers.rendered<{ moves: MoveRecord[] }>(
      caller,
      { moves: await this.lists.moves(caller, range) },
      ({ moves }) =>
        render(
          moves.slice(
            Math.max(
              0,
              moves.findLastIndex(({ seat, by }) => seat === you && by !== 'clock'),
            ),
          ),
        ),
    );
  }

  /** All that a text about the match needs beside its moves or views: its seats, its options and how it ended. */
  async setting(caller: Caller, id: string, seat?: number): Promise<Match> {
    const match = await findMatch(this.store, id);
    return this.views.match(match, readingSeat(match, caller, seat));
  }

  async rounds(caller: Caller, id: string, query: RoundsQuery): Promise<Streamed<RoundPage>> {
    const pager = new Pager('rounds', place.count, query);
    const { range, extents } = await this.roundsAfter(caller, id, query, pager.after ?? 0, pager.wanted);
    return {
      items: await this.lists.rounds(caller, range, extents.slice(0, pager.limit)),
      nextCursor: pager.nextCursor(extents, ({ round }) => round),
    };
  }

  async round(caller: Caller, id: string, number: number, query: SeatQuery): Promise<Streamed<RoundRecord>> {
    const { range, extents } = await this.roundsAfter(caller, id, query, number - 1, 1);
    if (extents[0]?.round !== number)
      throw new Refusal(
        'not-found',
        `Round ${number} has not begun. GET /v1/matches/${id}/rounds lists those that have.`,
      );
    const one = await this.lists.rounds(caller, range, extents);
    return Array.isArray(one) ? at(one, 0) : one;
  }

  async result(id: string): Promise<Result> {
    const { result } = await this.ended(id);
    if (!result) throw new Refusal('not-found', 'This match was aborted, so it has no result.');
    return result;
  }

  async replay(caller: Caller, id: string, query: ReplayQuery): Promise<Replay> {
    const match = await findMatch(this.store, id);
    const viewer = readingSeat(match, caller, query.seat);
    if (!match.position)
      throw new Refusal('match-not-active', 'This match has not started, so there is nothing to replay.');
    const { moveCount } = match.position;
    const { move = moveCount } = query;
    if (move > moveCount) throw invalid('move', `must be an integer from 0 to ${moveCount}`);

    const context = contextOf(match, this.registry.rulesOf(match));
    const made = await caller.budget.read(() => this.store.moves.made(id, move));
    const position = await caller.budget.through(positionAfter(context, made));
    return this.views.replay(match, context.game, position, viewer);
  }

  async transcript(caller: Caller, id: string): Promise<Streamed<Transcript>> {
    const match = await this.ended(id);
    return this.views.transcript(match, await this.lists.moves(caller, this.views.range(match, null)));
  }

  private async ended(id: string): Promise<MatchRecord> {
    const match = await findMatch(this.store, id);
    if (!hasEnded(match))
      throw new Refusal(
        'match-not-ended',
        `This match is still ${match.status}. Ask again once it has ended.`,
      );
    return match;
  }

  private async roundsAfter(
    caller: Caller,
    id: string,
    query: SeatQuery,
    after: number,
    limit: number,
  ): Promise<{ range: MoveRange; extents: RoundExtent[] }> {
    const match = await findMatch(this.store, id);
    const range = this.views.range(match, readingSeat(match, caller, query.seat));
    if (after < 0 || after >= (match.position?.round ?? 0)) return { range, extents: [] };
    return {
      range,
      extents: await caller.budget.read(() => this.store.moves.rounds(id, after, limit, range.last)),
    };
  }
}

function* positionAfter(
  context: MatchContext,
  made: readonly Pick<Step, 'seat' | 'by' | 'move'>[],
): Generator<void, Position> {
  let position = begin(context);
  for (const step of made) {
    yield;
    ({ position } = playAgain(context, position, step));
  }
  return position;
}
