import { invalid, Refusal } from '../../contract/problems';
import type {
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
import { playListed } from '../../engine/bots';
import { begin, RESIGN, resign } from '../../engine/referee';
import { contextOf, hasEnded, type MatchRecord } from '../../match/record';
import type { Caller } from '../caller';
import { TimeSlice } from '../concurrency/time-slice';
import { Pager, place } from '../paging';
import { findMatch, readingSeat } from './access';
import type { MatchDependencies } from './dependencies';

/** What has happened in one match. Each read stops at the moves of the version that it found. */
export class MatchLogService {
  constructor(private readonly deps: MatchDependencies) {}

  async moves(caller: Caller, id: string, query: MovesQuery): Promise<MovePage> {
    const pager = new Pager('moves', place.count, query);
    const match = await findMatch(this.deps.store, id);
    const after = Math.max(pager.after ?? 0, query.after ?? 0);
    const moves = await this.movesOf(
      match,
      readingSeat(match, caller, query.seat),
      after,
      after + pager.wanted,
    );
    return pager.page(
      moves,
      ({ number }) => number,
      (move) => move,
    );
  }

  /** The first `count` moves, as a spectator sees them. */
  async story(id: string, count: number): Promise<MoveRecord[]> {
    return this.movesOf(await findMatch(this.deps.store, id), null, 0, count);
  }

  async rounds(caller: Caller, id: string, query: RoundsQuery): Promise<RoundPage> {
    const pager = new Pager('rounds', place.count, query);
    const after = pager.after ?? 0;
    return pager.page(
      await this.roundsOf(caller, id, query, after + 1, after + pager.wanted),
      ({ number }) => number,
      (round) => round,
    );
  }

  async round(caller: Caller, id: string, number: number, query: SeatQuery): Promise<RoundRecord> {
    const [round] = await this.roundsOf(caller, id, query, number, number);
    if (!round)
      throw new Refusal(
        'not-found',
        `Round ${number} has not begun. GET /v1/matches/${id}/rounds lists those that have.`,
      );
    return round;
  }

  async result(id: string): Promise<Result> {
    const { result } = await this.ended(id);
    if (!result) throw new Refusal('not-found', 'This match was aborted, so it has no result.');
    return result;
  }

  async replay(caller: Caller, id: string, query: ReplayQuery): Promise<Replay> {
    const { store, registry, views } = this.deps;
    const match = await findMatch(store, id);
    const viewer = readingSeat(match, caller, query.seat);
    if (!match.position)
      throw new Refusal('match-not-active', 'This match has not started, so there is nothing to replay.');
    const { moveCount } = match.position;
    const { move = moveCount } = query;
    if (move > moveCount) throw invalid('move', `must be an integer from 0 to ${moveCount}`);

    const context = contextOf(match, registry.rulesOf(match));
    const slice = new TimeSlice();
    let position = begin(context);
    for (const { seat, by, move: made } of await store.moves.between(id, 0, move)) {
      const resigns = made.type === RESIGN.type;
      ({ position } = resigns
        ? resign(context, position, seat, by)
        : playListed(context, position, seat, made, by));
      await slice.yieldIfSpent();
    }
    return views.replay(match, context.game, position, viewer);
  }

  async transcript(id: string): Promise<Transcript> {
    const match = await this.ended(id);
    const steps = await this.deps.store.moves.between(id, 0, match.position?.moveCount ?? 0);
    return this.deps.views.transcript(match, steps);
  }

  private async ended(id: string): Promise<MatchRecord> {
    const match = await findMatch(this.deps.store, id);
    if (!hasEnded(match))
      throw new Refusal(
        'match-not-ended',
        `This match is still ${match.status}. Ask again once it has ended.`,
      );
    return match;
  }

  private async movesOf(
    match: MatchRecord,
    viewer: number | null,
    after: number,
    last: number,
  ): Promise<MoveRecord[]> {
    const steps = await this.deps.store.moves.between(
      match.id,
      after,
      Math.min(last, match.position?.moveCount ?? 0),
    );
    return this.deps.views.moves(match, steps, viewer);
  }

  private async roundsOf(
    caller: Caller,
    id: string,
    query: SeatQuery,
    first: number,
    last: number,
  ): Promise<RoundRecord[]> {
    const { store, views } = this.deps;
    const match = await findMatch(store, id);
    const viewer = readingSeat(match, caller, query.seat);
    const { moveCount = 0, round: latest = 0 } = match.position ?? {};
    const steps =
      first > latest || last < 1
        ? []
        : await store.moves.ofRounds(id, first, Math.min(last, latest), moveCount);
    return views.rounds(match, steps, viewer);
  }
}
