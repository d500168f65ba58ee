import { optionsSchemaOf } from '../contract/game-schemas';
import { invalid, quoted, Refusal } from '../contract/problems';
import type { GameInfo, GamePage, PageQuery } from '../contract/types';
import type { Game } from '../engine/game';
import { listed } from '../engine/prose';
import { Pager, place } from './paging';

/** The games that were handed to us, in every rules version. */
export class Shelf {
  private readonly newest = new Map<string, Game>();

  constructor(private readonly games: readonly Game[]) {
    for (const game of games) {
      if (game.rulesVersion > (this.newest.get(game.id)?.rulesVersion ?? 0)) this.newest.set(game.id, game);
    }
  }

  get ids(): string[] {
    return [...this.newest.keys()];
  }

  /** The rules that new matches get. */
  named(id: string): Game {
    const game = this.newest.get(id);
    if (!game)
      throw new Refusal('not-found', `There is no game ${quoted(id)}. Choose ${listed(this.ids, 'or')}.`);
    return game;
  }

  /** The rules that a stored match was played by. */
  rulesOf({ game: id, rulesVersion }: { game: string; rulesVersion: number }): Game {
    const game = this.games.find(
      (candidate) => candidate.id === id && candidate.rulesVersion === rulesVersion,
    );
    if (game) return game;
    throw new Refusal(
      'not-supported',
      `This release has no version ${rulesVersion} of ${quoted(id)}. Upgrade Parlor.`,
    );
  }

  info(id: string): GameInfo {
    const game = this.named(id);
    const { name, summary, rulesVersion, seats, defaultOptions: options, notation, help, ranking } = game;
    const offers = {
      continues: game.continueMove !== undefined,
      hasFairnessTest: game.fairnessTest !== undefined,
    };
    const optionsSchema = optionsSchemaOf(game);
    const defaultSetups = game.setups?.complete(Array(seats.min).fill(null)) ?? null;
    return {
      id,
      name,
      summary,
      rulesVersion,
      seats,
      options,
      optionsSchema,
      defaultSetups,
      notation,
      help,
      ranking,
      ...offers,
    };
  }

  list(query: PageQuery): GamePage {
    const pager = new Pager('games', place.count, query);
    const skipped = pager.after ?? 0;
    return pager.page(
      this.ids.slice(skipped),
      (_, index) => skipped + index + 1,
      (id) => this.info(id),
    );
  }
}

/** In the order of the defaults, so that equal options are equal as JSON. */
export function fullOptions(game: Game, given: object | undefined): object {
  return { ...game.defaultOptions, ...given };
}

export function checkSeatCount({ name, seats: { min, max } }: Game, count: number, field: string): void {
  if (count >= min && count <= max) return;
  throw invalid(
    field,
    `must be a list of ${min === max ? min : `${min} to ${max}`} items, one for each seat of ${name}`,
  );
}
