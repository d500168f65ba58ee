import { validatorOf } from '../../contract/game-validator';
import { invalid, quoted, Refusal } from '../../contract/problems';
import type {
  JoinRequest,
  Match,
  MatchesQuery,
  MatchRequest,
  MatchSummaryPage,
  RematchQuery,
  SeatRequest,
} from '../../contract/types';
import { BOT_NAMES, isBot } from '../../engine/bots';
import type { Game } from '../../engine/game';
import type { Draft } from '../../match/draft';
import type { PlayerRecord, SeatRecord } from '../../match/record';
import { invitedSeats, rematchSeats, seatFor, seatsToTake, sitDown } from '../../match/seating';
import { checkSeatCount, draftOf, isRateable } from '../../match/terms';
import type { Listed } from '../../store/matches/reader';
import type { Receipt } from '../../store/writing/receipts';
import { type Caller, playerOf, whoIs } from '../caller';
import { newSeed } from '../ids';
import type { Streamed } from '../large-answers';
import { Pager, place } from '../paging';
import { actingSeat, findMatch, readingSeat } from './access';
import type { MatchDependencies } from './dependencies';
import type { Reply } from './writer';

const DEFAULT_SEATS: SeatRequest[] = [{ player: 'me' }, { player: 'bot:random' }];
const THINNED_AT_ONCE = 250;

/** The answer to a request that either makes a match or finds one. */
export interface Seating {
  created: boolean;
  match: Match;
}

export function seatingReply(
  { views }: MatchDependencies,
  caller: Caller,
  created: boolean,
  receipt?: Receipt,
): Reply<Seating> {
  return {
    who: whoIs(caller),
    answer: ({ match }) => ({ created, match: views.match(match, readingSeat(match, caller)) }),
    receipt,
  };
}

/** Making, finding and joining matches. */
export class LobbyService {
  constructor(private readonly deps: MatchDependencies) {}

  create(caller: Caller, request: MatchRequest): Promise<Seating> {
    const { registry, writer, idempotency, ids, now } = this.deps;
    return idempotency.once(caller, async (receipt) => {
      const game = registry.named(request.game);
      const seats = await this.seatsOf(caller, game, request.seats ?? DEFAULT_SEATS);
      const creatorId = playerOf(caller).id;
      const create = (): Promise<Seating> => {
        const draft = draftOf(
          { ...request, id: ids.match(now()), secretSeed: newSeed(), game, creatorId, seats },
          now(),
        );
        return writer.commit([draft], seatingReply(this.deps, caller, true, receipt));
      };
      // A match of bots alone is played to its end at once.
      return seats.every(({ player }) => isBot(player?.id)) ? writer.long(creatorId, create) : create();
    });
  }

  join(caller: Caller, id: string, request: JoinRequest): Promise<Seating> {
    const { writer, idempotency } = this.deps;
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
    return idempotency.once(caller, (receipt) =>
      writer.update(id, decide, seatingReply(this.deps, caller, false, receipt)),
    );
  }

  /**
   * The old match's version settles who was first: the new one is created in the commit that names it. With `again`, an
   * offer that was aborted gives way to a new one.
   */
  rematch(caller: Caller, id: string, { again = false }: RematchQuery): Promise<Seating> {
    const { store, writer, idempotency } = this.deps;
    const accept = (draft: Draft): void => {
      const seats = invitedSeats(draft.match, playerOf(caller).id);
      if (seats.length > 0) sitDown(draft, playerOf(caller), seats, {});
    };
    const offer = async (draft: Draft): Promise<Draft[]> => {
      const { rematchId, seats } = draft.match;
      actingSeat(draft.match, caller);
      if (rematchId && !(again && (await findMatch(store, rematchId)).status === 'aborted'))
        throw new OfferedAlready(rematchId);
      const players = await store.players.withIds(seats.flatMap(({ player }) => player?.id ?? []));
      const rematch = this.rematchOf(draft, playerOf(caller).id, players);
      draft.edit({ rematchId: rematch.match.id });
      return [rematch];
    };
    return idempotency.once(caller, async (receipt) => {
      try {
        return await writer.update(id, offer, seatingReply(this.deps, caller, true, receipt));
      } catch (error) {
        if (!(error instanceof OfferedAlready)) throw error;
        return writer.update(error.rematchId, accept, seatingReply(this.deps, caller, false, receipt));
      }
    });
  }

  async list(caller: Caller, query: MatchesQuery): Promise<Streamed<MatchSummaryPage>> {
    const { store, players, views, scheduler, lists } = this.deps;
    const { game, status, tag, tournament: tournamentId, joinable, perCreator } = query;
    const pager = new Pager('matches', place.id, query);
    const player = query.player === undefined ? undefined : await players.find(caller, query.player);
    const filter = {
      viewerId: caller.player?.id,
      game,
      status,
      playerId: player?.id,
      tag,
      tournamentId,
      joinable,
    };
    const search: Search = (before, limit) => store.matchReader.search(filter, before, limit);
    const found =
      player === null
        ? []
        : await pager.gather(
            scheduler,
            caller,
            perCreator ? thinned(search, perCreator, player?.id) : search,
          );
    return {
      items: await lists.matches(caller, found.slice(0, pager.limit), (match) => [views.summary(match)]),
      nextCursor: pager.nextCursor(found, ({ id }) => id),
    };
  }

  /** `players` are the match's, as they are now. */
  private rematchOf(
    { match, now }: Draft,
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
    const { options, rated, listed } = match;
    const kept = { options, rated, listed, clock: match.clock ?? undefined, tag: match.tag ?? undefined };
    const game = this.deps.registry.named(match.game);
    return draftOf(
      {
        ...kept,
        id: this.deps.ids.match(now),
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
      const player = name === undefined ? null : await this.deps.players.find(caller, name);
      if (name !== undefined && !player) {
        const accepted = `me, ${BOT_NAMES.join(', ')} or a player's name`;
        throw invalid(`seats[${index}].player`, `must be ${accepted}, and nobody is called ${quoted(name)}`);
      }
      if (player && player.status !== 'active')
        throw invalid(
          `seats[${index}].player`,
          `must be able to play, and ${quoted(player.name)} is suspended`,
        );
      seats.push(seatFor(player, playerOf(caller).id, { label, setup }));
    }
    return seats;
  }
}

type Search = (
  before: string | undefined,
  limit: number,
) => Promise<{ found: Listed[]; resumeBefore?: string }>;

/** The same search, which passes over each creator's waiting matches once it has found `most`, but for one's. */
function thinned(search: Search, most: number, sparedId: string | undefined): Search {
  const counts = new Map<string, number>();
  const hasRoom = ({ offeredBy }: Listed): boolean =>
    offeredBy === null ||
    offeredBy === sparedId ||
    (counts.set(offeredBy, (counts.get(offeredBy) ?? 0) + 1).get(offeredBy) ?? 0) <= most;
  return async (before, limit) => {
    const read = await search(before, THINNED_AT_ONCE);
    const found = read.found.filter(hasRoom).slice(0, limit);
    const next = read.found.length === THINNED_AT_ONCE ? read.found.at(-1)?.id : read.resumeBefore;
    return { found, resumeBefore: found.length < limit ? next : undefined };
  };
}

class OfferedAlready extends Error {
  constructor(readonly rematchId: string) {
    super();
  }
}
