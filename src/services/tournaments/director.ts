import { LRUCache } from 'lru-cache';
import { quoted, Refusal } from '../../contract/problems';
import { isBot } from '../../engine/bots';
import { GameFault } from '../../engine/referee';
import type { Draft } from '../../match/draft';
import { forfeit } from '../../match/leaving';
import type { PlayerRecord } from '../../match/record';
import { seatFor } from '../../match/seating';
import { draftOf } from '../../match/terms';
import { PlayerChanged } from '../../store/failures';
import type { Store } from '../../store/store';
import { type Progress, tournamentRowsOf } from '../../store/tournaments/rows';
import type { Write } from '../../store/writing/write';
import {
  boardsToStart,
  hasWork,
  matchesToEnd,
  roundIsOver,
  scored,
  settled,
  type StartedBoard,
  withNextRound,
  withStarted,
  withWithdrawn,
} from '../../tournament/progress';
import type { TournamentRecord } from '../../tournament/record';
import { nextSwissRound } from '../../tournament/swiss';
import { Background } from '../concurrency/background';
import { Locks } from '../concurrency/locks';
import { ID_PATTERN, newSeed } from '../ids';
import type { JobPool } from '../jobs/pool';
import type { MatchFeed } from '../live/feed';
import type { MatchDependencies } from '../matches/dependencies';
import { NO_REPLY, rethrowUnlessWorthRetrying } from '../matches/writer';

/** The most matches that one write scores, and that it starts. More would hold up other people's moves. */
const BOARDS_AT_ONCE = 24;

/** A tournament's next version, and what is stored with it. */
export interface Decision extends Partial<Pick<Write, 'guards'>> {
  next: TournamentRecord;
  /** Is given the version as it is stored. */
  receipt?(stored: TournamentRecord): Write['receipt'];
  /** The new matches, and their places. */
  drafts?: readonly Draft[];
  started?: Progress['started'];
}

export async function findTournament(store: Store, id: string): Promise<TournamentRecord> {
  const tournament = ID_PATTERN.test(id) ? await store.tournaments.current(id) : null;
  if (!tournament)
    throw new Refusal('not-found', `There is no tournament ${quoted(id)}. GET /v1/tournaments lists them.`);
  return tournament;
}

/** An organiser's own moves must not wait behind their tournaments. */
function chargedFor({ organiserId }: TournamentRecord): string {
  return `tournaments of ${organiserId}`;
}

/**
 * The one path by which tournaments change, and all that they do by themselves: score the matches that have ended,
 * draw rounds, start matches. Each step is one write, conditional on the version, and what is left to do is stored
 * with it. So any node may take any step, and a kill loses none.
 */
export class TournamentDirector {
  readonly background: Background;
  private readonly locks = new Locks();
  private readonly putOffUntil = new LRUCache<string, number>({ max: 10_000 });

  constructor(
    private readonly deps: MatchDependencies,
    private readonly feed: MatchFeed,
    private readonly pool: JobPool,
    private readonly report: (error: unknown) => void,
  ) {
    this.background = new Background((id) => this.work(id), report);
    feed.onBoardEnded = (id) => this.background.kick(id);
  }

  /** Takes up what was left by a kill, by another process, or by a failure. */
  async resumeDue(): Promise<void> {
    const { store, now } = this.deps;
    for (const id of await store.tournaments.due())
      if (!this.background.isRunning(id) && (this.putOffUntil.get(id) ?? 0) <= now())
        this.background.kick(id);
  }

  /** Waits for the steps that follow from a change. The change is stored, so their failure is not its caller's. */
  async carryOn(id: string): Promise<void> {
    await this.background.run(id).catch((error: unknown) => error instanceof Refusal || this.report(error));
  }

  /** `decide` is given the tournament with its latest matches scored. It may be called again with a newer version. */
  update(
    id: string,
    decide: (tournament: TournamentRecord) => Decision | Promise<Decision>,
  ): Promise<TournamentRecord> {
    const { store, scheduler } = this.deps;
    return this.locks.with(id, async () => {
      for (let tries = 1; ; tries++) {
        const before = await findTournament(store, id);
        const who = chargedFor(before);
        const ended =
          before.round === 0
            ? []
            : await scheduler.read(who, () => store.tournaments.endedBoards(id, BOARDS_AT_ONCE));
        const decision = await scheduler.step(who, () => decide(settled(scored(before, ended))));
        if (decision.next === before && ended.length === 0) return before;
        try {
          return await this.save(
            before,
            decision,
            ended.map(({ matchId }) => matchId),
          );
        } catch (error) {
          rethrowUnlessWorthRetrying(error, tries);
        }
      }
    });
  }

  /** `before` is `null` for a new one. */
  async save(
    before: TournamentRecord | null,
    { next, guards = [], receipt, drafts = [], started }: Decision,
    scoredIds: readonly string[] = [],
  ): Promise<TournamentRecord> {
    const { store, writer } = this.deps;
    const after = { ...next, version: (before?.version ?? 0) + 1 };
    const tournament = tournamentRowsOf(before, after, { started, scored: scoredIds });
    if (drafts.length > 0) await writer.commit(drafts, { ...NO_REPLY, who: chargedFor(after) }, tournament);
    else await store.queue.write({ changes: [], guards, tournament, receipt: receipt?.(after) });
    store.tournaments.remember(after);
    this.feed.tournaments.tell(after.id, true);
    return after;
  }

  /** Of a tournament whose round is over. */
  nextRound(tournament: TournamentRecord): Promise<TournamentRecord> {
    return withNextRound(tournament, this.deps.now(), (swiss) =>
      this.pool.runOwn('swissRound', nextSwissRound(swiss)),
    );
  }

  private async work(id: string): Promise<void> {
    for (let more = true; more;) {
      this.background.throwIfStopping();
      try {
        const tournament = await this.update(id, (current) => this.nextStep(current));
        await this.endMatches(tournament);
        // One whose game is not loaded waits for it.
        more = hasWork(tournament) && this.deps.registry.ids.includes(tournament.game);
      } catch (error) {
        // An organiser who is past a limit has their tournaments put off, which is no failure of ours.
        const seconds = error instanceof Refusal && error.particulars.retryAfter;
        if (seconds) return void this.putOffUntil.set(id, this.deps.now() + 1000 * seconds);
        if (!(error instanceof PlayerChanged)) throw error;
      }
    }
    if ((await this.deps.store.tournaments.endedBoards(id, 1)).length > 0) this.background.kick(id);
  }

  private async nextStep(current: TournamentRecord): Promise<Decision> {
    const { store, registry } = this.deps;
    if (roundIsOver(current)) return { next: await this.nextRound(current) };
    const boards = boardsToStart(current).slice(0, BOARDS_AT_ONCE);
    if (boards.length === 0 || !registry.ids.includes(current.game)) return { next: current };

    const players = await store.players.withIds(boards.flatMap((board) => board.players));
    const gone = [...players.values()].filter(({ status }) => status !== 'active').map(({ id }) => id);
    if (gone.length > 0) return { next: settled(withWithdrawn(current, gone)) };

    const drafts: Draft[] = [];
    const started: StartedBoard[] = [];
    for (const board of boards) {
      const draft = await this.matchFor(
        current,
        board.players.flatMap((id) => players.get(id) ?? []),
      );
      if (draft) drafts.push(draft);
      started.push({ ...board, matchId: draft?.match.id ?? null });
    }
    return { next: settled(withStarted(current, started)), drafts, started };
  }

  /** With its bots' first moves made. `null` if the game fails at that, which must not hold up the round. */
  private async matchFor(
    tournament: TournamentRecord,
    players: readonly PlayerRecord[],
  ): Promise<Draft | null> {
    const { registry, writer, scheduler, ids, now } = this.deps;
    const { id: tournamentId, terms } = tournament;
    const who = chargedFor(tournament);
    const make = async (): Promise<Draft> => {
      const draft = await scheduler.step(who, () =>
        draftOf(
          {
            id: ids.match(now()),
            secretSeed: newSeed(),
            game: registry.named(tournament.game),
            options: terms.options,
            clock: terms.clock,
            // Left open, it is decided for each match: one between two bots cannot be rated.
            rated: terms.rated ? undefined : false,
            creatorId: tournamentId,
            tournamentId,
            seats: players.map((player) => seatFor(player, player.id, {})),
          },
          now(),
        ),
      );
      if (draft.awaitsOnlyBots) await writer.playBots(who, draft);
      return draft;
    };
    try {
      // A match of bots alone is played to its end at once.
      return await (players.every(({ id }) => isBot(id)) ? writer.long(who, make) : make());
    } catch (error) {
      if (!(error instanceof GameFault)) throw error;
      this.report(error);
      return null;
    }
  }

  private async endMatches(tournament: TournamentRecord): Promise<void> {
    const reply = { ...NO_REPLY, who: chargedFor(tournament), ruleless: true };
    const end = async ({
      matchId,
      forfeitedBy,
    }: {
      matchId: string;
      forfeitedBy?: string;
    }): Promise<void> => {
      await this.deps.writer.update(
        matchId,
        (draft) => {
          if (draft.active)
            return forfeitedBy && draft.rules ? forfeit(draft, forfeitedBy) : draft.abort('cancelled');
        },
        reply,
      );
    };
    await Promise.all(matchesToEnd(tournament).slice(0, BOARDS_AT_ONCE).map(end));
  }
}
