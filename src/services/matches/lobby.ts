import { validatorOf } from '../../contract/game-validator';
import { invalid, Refusal } from '../../contract/problems';
import type { JoinRequest, Match, MatchRequest, RematchQuery, SeatRequest } from '../../contract/types';
import { isBot, searches } from '../../engine/bots';
import type { Game } from '../../engine/game';
import type { Draft } from '../../match/draft';
import type { SeatRecord } from '../../match/record';
import {
  invitedSeats,
  rematchSeats,
  seatFor,
  seatsToTake,
  sitDown,
  startWithSeated,
} from '../../match/seating';
import { checkSeatCount, isRateable, newMatch } from '../../match/terms';
import type { Views } from '../../match/views';
import type { PlayerRecord } from '../../player/record';
import type { Store } from '../../store/store';
import type { Receipt } from '../../store/writing/receipts';
import { type Caller, type Now, playerOf } from '../caller';
import type { GameRegistry } from '../games';
import type { Idempotency } from '../idempotency';
import { type Ids, newSeed } from '../ids';
import type { PlayerService } from '../players/players';
import { actingSeat, findMatch, readingSeat } from './access';
import type { WriteRequest } from './commit';
import type { MatchWriter } from './writer';

/** The answer to a request that either makes a match or finds one. */
export interface Seating {
  created: boolean;
  match: Match;
}

export function seatingRequest(
  views: Views,
  caller: Caller,
  created: boolean,
  receipt?: Receipt,
): WriteRequest<Seating> {
  return {
    budget: caller.budget,
    answer: ({ match }) => ({ created, match: views.match(match, readingSeat(match, caller)) }),
    receipt,
  };
}

/** Making and joining matches. */
export class LobbyService {
  constructor(
    private readonly store: Store,
    private readonly registry: GameRegistry,
    private readonly players: PlayerService,
    private readonly writer: MatchWriter,
    private readonly idempotency: Idempotency,
    private readonly views: Views,
    private readonly ids: Ids,
    private readonly now: Now,
  ) {}

  create(caller: Caller, request: MatchRequest): Promise<Seating> {
    return this.idempotency.once(caller, async (receipt) => {
      const game = this.registry.named(request.game);
      const seats = await this.seatsOf(caller, game, request.seats ?? defaultSeats(game));
      const creatorId = playerOf(caller).id;
      const terms = {
        ...request,
        id: this.ids.match(this.now()),
        secretSeed: newSeed(),
        game,
        creatorId,
        seats,
      };
      const create = (): Promise<Seating> =>
        this.writer.write(
          () => [newMatch(terms, this.now())],
          seatingRequest(this.views, caller, true, receipt),
        );
      // A match of bots alone is played to its end at once.
      if (!seats.every(({ player }) => isBot(player?.id))) return create();
      const searching = seats.some(({ player }) => searches(game, player?.id));
      return caller.budget.largeChange(create, { searching });
    });
  }

  join(caller: Caller, id: string, request: JoinRequest): Promise<Seating> {
    const { label, setup, entropy, options } = request;
    const decide = (draft: Draft): void => {
      const { game, match } = draft;
      const player = playerOf(caller);
      if (setup) validatorOf(game).checkSetup(setup, 'setup');
      if (options) validatorOf(game).checkOptions(options);
      if (entropy && match.seedChosen)
        throw invalid('entropy', 'must be left out, as the creator chose the seed');
      const seats = seatsToTake(match, player.id);
      if (JSON.stringify({ ...match.options, ...options }) !== JSON.stringify(match.options)) {
        const detail = `This match has the options ${JSON.stringify(match.options)}. Accept them, or find another.`;
        throw new Refusal('options-mismatch', detail);
      }
      if (match.rated && !isRateable(game, setup)) {
        throw new Refusal(
          'setup-conflict',
          'This match is rated, so it takes no custom setup. Join without one.',
        );
      }
      sitDown(draft, player, seats, { label, setup, entropy });
    };
    return this.idempotency.once(caller, (receipt) =>
      this.writer.update(id, decide, seatingRequest(this.views, caller, false, receipt)),
    );
  }

  start(caller: Caller, id: string): Promise<Seating> {
    const decide = (draft: Draft): void => startWithSeated(draft, playerOf(caller).id);
    return this.idempotency.once(caller, (receipt) =>
      this.writer.update(id, decide, seatingRequest(this.views, caller, false, receipt)),
    );
  }

  /**
   * The old match's version settles who was first: the new one is created in the commit that names it. With `again`, an
   * offer that was aborted gives way to a new one.
   */
  rematch(caller: Caller, id: string, { again = false }: RematchQuery): Promise<Seating> {
    const accept = (draft: Draft): void => {
      const seats = invitedSeats(draft.match, playerOf(caller).id);
      if (seats.length > 0) sitDown(draft, playerOf(caller), seats, {});
    };
    const offer = async (draft: Draft): Promise<Draft[]> => {
      const { rematchId, seats } = draft.match;
      draft.requireRules();
      actingSeat(draft.match, caller);
      if (rematchId && !(again && (await findMatch(this.store, rematchId)).status === 'aborted'))
        throw new OfferedAlready(rematchId);
      const players = await this.store.players.withIds(seats.flatMap(({ player }) => player?.id ?? []));
      const rematch = this.rematchOf(draft, playerOf(caller).id, players);
      draft.edit({ rematchId: rematch.match.id });
      return [rematch];
    };
    return this.idempotency.once(caller, async (receipt) => {
      try {
        return await this.writer.update(id, offer, seatingRequest(this.views, caller, true, receipt));
      } catch (error) {
        if (!(error instanceof OfferedAlready)) throw error;
        return this.writer.update(
          error.rematchId,
          accept,
          seatingRequest(this.views, caller, false, receipt),
        );
      }
    });
  }

  /** `players` are the match's, as they are now. */
  private rematchOf(
    { match, now, game: playedBy }: Draft,
    creatorId: string,
    players: ReadonlyMap<string, PlayerRecord>,
  ): Draft {
    if (match.status !== 'finished') {
      const detail =
        match.status === 'aborted' ? 'This match was aborted. Create a new one.' : 'Finish this match first.';
      throw new Refusal('match-not-ended', `Only a finished match has a rematch. ${detail}`);
    }
    const gone = [...players.values()].find(({ status }) => status !== 'active');
    if (gone)
      throw new Refusal('forbidden', `${gone.name} cannot play here now. Create a match with somebody else.`);
    const seats = rematchSeats(match, creatorId).map((seat) =>
      seatFor(players.get(seat.player?.id ?? '') ?? null, creatorId, seat.preset),
    );
    const { options, rated, hints, listed } = match;
    const kept = {
      options,
      rated,
      hints,
      listed,
      clock: match.clock ?? undefined,
      tag: match.tag ?? undefined,
    };
    const game =
      this.registry.newestTaking(
        match.game,
        options,
        seats.flatMap(({ preset }) => preset.setup ?? []),
      ) ?? playedBy;
    return newMatch(
      {
        ...kept,
        id: this.ids.match(now),
        secretSeed: newSeed(),
        game,
        creatorId,
        seats,
      },
      now,
    );
  }

  private async seatsOf(caller: Caller, game: Game, requests: readonly SeatRequest[]): Promise<SeatRecord[]> {
    checkSeatCount(game, requests.length, 'seats');
    const seats: SeatRecord[] = [];
    for (const [index, { player: name, label, setup }] of requests.entries()) {
      if (setup) validatorOf(game).checkSetup(setup, `seats[${index}].setup`);
      const player =
        name === undefined ? null : await this.players.ableToPlay(caller, name, `seats[${index}].player`);
      seats.push(seatFor(player, playerOf(caller).id, { label, setup }));
    }
    return seats;
  }
}

class OfferedAlready extends Error {
  constructor(readonly rematchId: string) {
    super();
  }
}

/** The caller, and a bot in each other seat of the game's smallest table. */
function defaultSeats({ seats }: Game): SeatRequest[] {
  return Array.from({ length: seats.min }, (_, seat) => ({ player: seat === 0 ? 'me' : 'bot:random' }));
}
