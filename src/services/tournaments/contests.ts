import { Refusal } from '../../contract/problems';
import { outcomeOf } from '../../engine/places';
import { faultOf, GameFault, RESIGN, type Step } from '../../engine/referee';
import { type Draft, rulesMissing } from '../../match/draft';
import type { Views } from '../../match/views';
import { Conflict, PlayerChanged } from '../../store/failures';
import type { Store } from '../../store/store';
import {
  type EndedLeg,
  isOn,
  legOf,
  type LegPlace,
  nextLegOf,
  scored,
  withStarted,
} from '../../tournament/legs';
import { settled } from '../../tournament/progress';
import { isOver, type PairingRecord, type TournamentRecord } from '../../tournament/record';
import { legCount } from '../../tournament/tally';
import type { Now } from '../caller';
import type { BotService } from '../matches/bots';
import { findTournament, type TournamentDirector } from './director';
import { HostedMatch } from './hosted-match';
import type { TournamentMatches } from './matches';

/** A batch of matches is stored once it has this many of them, or this many moves, or has taken this long. */
const BATCH = { matches: 50, moves: 2000, ms: 1000 };

/** Asks the programs for their moves until the match has ended, or the contest is being stopped. */
export type PlayMatch = (match: HostedMatch) => Promise<void>;

interface PlayedLeg {
  place: LegPlace;
  /** `null` if the game failed to make the match. */
  draft: Draft | null;
}

/**
 * Plays a hosted contest for a runner in this process. Whole matches are stored in batches, so a move waits for no disk,
 * and a kill leaves no match half played.
 */
export class ContestHost {
  constructor(
    private readonly store: Store,
    private readonly director: TournamentDirector,
    private readonly matches: TournamentMatches,
    private readonly bots: BotService,
    private readonly views: Views,
    private readonly now: Now,
    private readonly report: (error: unknown) => void,
  ) {}

  /** Returns when the contest is over or paused, or at `signal`. All matches that have ended are stored by then. */
  async host(id: string, play: PlayMatch, signal: AbortSignal): Promise<void> {
    const failed = new AbortController();
    const stop = AbortSignal.any([signal, failed.signal]);
    for (;;) {
      await this.director.background.run(id);
      const { status, paused, terms, pairings } = await findTournament(this.store, id);
      failed.signal.throwIfAborted();
      if (status !== 'running' || paused || signal.aborted) return;
      const open = pairings.filter(({ decidedBy }) => !decidedBy);
      const lane = async (): Promise<void> => {
        for (let pairing; (pairing = open.shift());)
          while (!stop.aborted && (await this.playBatch(id, nextLegOf(pairing), play, stop)));
      };
      const lanes = Math.min(open.length, terms.matchesAtOnce ?? Infinity);
      await Promise.all(
        Array.from({ length: lanes }, () =>
          lane().catch((error: unknown) => signal.aborted || failed.abort(error)),
        ),
      );
    }
  }

  /** Plays and stores the next matches of one pairing. False if it has none to play now. */
  private async playBatch(
    id: string,
    pairingAt: LegPlace,
    play: PlayMatch,
    stop: AbortSignal,
  ): Promise<boolean> {
    let tournament = await findTournament(this.store, id);
    const played: PlayedLeg[] = [];
    const until = this.now() + BATCH.ms;
    const isFull = (): boolean =>
      played.length >= BATCH.matches ||
      played.reduce((sum, { draft }) => sum + (draft?.steps.length ?? 0), 0) >= BATCH.moves ||
      this.now() >= until;
    try {
      for (let pairing; !stop.aborted && !tournament.paused && (pairing = openAt(tournament, pairingAt));) {
        const leg = await this.playLeg(tournament, pairing, play);
        if (leg.draft?.active && stop.aborted) break;
        if (leg.draft?.active) throw new Error('The runner left a match unfinished.');
        played.push(leg);
        tournament = withPlayed(tournament, leg);
        if (isFull()) break;
      }
    } finally {
      await this.save(id, played);
    }
    return played.length > 0;
  }

  private async playLeg(
    tournament: TournamentRecord,
    pairing: PairingRecord,
    play: PlayMatch,
  ): Promise<PlayedLeg> {
    const { views, now, report } = this;
    const game = this.matches.rulesOf(tournament);
    if (!game) throw rulesMissing({ game: tournament.game, rulesVersion: tournament.rulesVersion ?? 1 });
    const { players: ids, ...place } = nextLegOf(pairing);
    const found = await this.store.players.withIds(ids);
    const players = ids.flatMap((playerId) => found.get(playerId) ?? []);
    const gone = players.find(({ status }) => status !== 'active');
    if (gone)
      throw new Refusal(
        'forbidden',
        `${gone.name} is ${gone.status}. Resume the contest to go on without them.`,
      );
    const budget = this.director.budgetOf(tournament);
    const draft = await this.matches.make(tournament, game, place, players, budget);
    if (draft?.active) {
      const reply = (): Promise<void> => this.bots.reply(draft, budget);
      const match = new HostedMatch(draft, place, players, { views, now, report, reply });
      await play(match).catch((error: unknown) =>
        error instanceof GameFault ? match.abortFor(error) : Promise.reject(error),
      );
    }
    return { place, draft };
  }

  /** Drops the matches if their pairing or a player has changed meanwhile. They are then played again, if still due. */
  private async save(id: string, played: readonly PlayedLeg[]): Promise<void> {
    const [first] = played;
    if (!first) return;
    await this.director
      .update(id, (current) => {
        const pairing = openAt(current, first.place);
        if (!pairing || legCount(pairing) + 1 !== first.place.leg) return { next: current };
        return {
          next: played.reduce(withPlayed, current),
          drafts: played.flatMap(({ draft }) => draft ?? []),
        };
      })
      .catch((error: unknown) => {
        if (!(error instanceof PlayerChanged || error instanceof Conflict)) throw error;
      });
  }
}

function openAt(tournament: TournamentRecord, place: LegPlace): PairingRecord | undefined {
  const pairing = tournament.pairings.findLast((one) => isOn(place, one));
  return isOver(tournament) || pairing?.decidedBy ? undefined : pairing;
}

function withPlayed(tournament: TournamentRecord, { place, draft }: PlayedLeg): TournamentRecord {
  const started = withStarted(tournament, [{ ...place, matchId: draft?.match.id ?? null }]);
  return settled(draft ? scored(started, [endedLegOf(draft, place)]) : started);
}

function endedLegOf({ match, steps }: Draft, place: LegPlace): EndedLeg {
  const ending = match.position?.ending;
  const seatsWith = (test: (step: Step) => boolean): number[] => steps.filter(test).map(({ seat }) => seat);
  const ended = {
    ...place,
    matchId: match.id,
    seats: ending?.places.map((place, seat) => ({ place, outcome: outcomeOf(seat, ending) })) ?? [],
    abort: match.abort,
    moved: seatsWith(({ move }) => move.type !== RESIGN.type),
    resigned: seatsWith(({ move }) => move.type === RESIGN.type),
    timedOut: seatsWith(({ move }) => faultOf(move)?.kind === 'timeout'),
  };
  return legOf(ended, match.seats.length);
}
