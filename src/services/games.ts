import { optionsSchemaOf } from '../contract/game-schemas';
import { validatorOf } from '../contract/game-validator';
import { quoted, Refusal } from '../contract/problems';
import type { GameInfo, GamePage, PageQuery } from '../contract/types';
import { botKindOf, botsNoteOf } from '../engine/bots';
import type { Game } from '../engine/game';
import { listed } from '../engine/prose';
import { unlessFaulty } from '../engine/referee';
import { rulesMissing } from '../match/draft';
import type { RulesId } from '../match/record';
import { Pager, place } from './paging';

/** The games that this server has, in every rules version. */
export class GameRegistry {
  private readonly newest = new Map<string, Game>();
  /** The games that have matches stored, and are not loaded. */
  readonly absent: string[] = [];

  /** `storedIds` are the games that have matches stored. */
  constructor(
    readonly games: readonly Game[],
    storedIds: readonly string[] = [],
  ) {
    for (const game of games) {
      if (game.rulesVersion > (this.newest.get(game.id)?.rulesVersion ?? 0)) this.newest.set(game.id, game);
    }
    this.noteStored(storedIds);
  }

  /** Another node may store matches of these games. */
  noteStored(ids: readonly string[]): void {
    for (const id of ids) if (!this.newest.has(id) && !this.absent.includes(id)) this.absent.push(id);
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

  /** The newest rules that take these options and setups as they are, for terms that an older version wrote. */
  newestTaking(id: string, options: object, setups: readonly object[] = []): Game | undefined {
    return this.games
      .filter((game) => game.id === id)
      .sort((a, b) => b.rulesVersion - a.rulesVersion)
      .find((game) => {
        try {
          validatorOf(game).checkOptions(options);
          for (const setup of setups) validatorOf(game).checkSetup(setup, 'setup');
          return true;
        } catch (error) {
          if (error instanceof Refusal) return false;
          throw error;
        }
      });
  }

  /** What the game's leaderboard goes by unless asked otherwise. */
  rankingOf(id: string): Game['ranking'] {
    return this.newest.get(id)?.ranking ?? 'rating';
  }

  /** The rules that a stored match was played by, if they are loaded. */
  find({ game: id, rulesVersion }: RulesId): Game | undefined {
    return this.games.find((game) => game.id === id && game.rulesVersion === rulesVersion);
  }

  rulesOf(rules: RulesId): Game {
    const game = this.find(rules);
    if (game) return game;
    throw rulesMissing(rules);
  }

  info(id: string): GameInfo {
    const game = this.named(id);
    const { name, summary, rulesVersion, seats, defaultOptions: options, notation, help, ranking } = game;
    const offers = {
      continues: game.continueMove !== undefined,
      hasFairnessTest: game.fairnessTest !== undefined,
      bots: { kind: botKindOf(game), note: botsNoteOf(game) },
    };
    const optionsSchema = optionsSchemaOf(game);
    const defaultSetups = unlessFaulty(
      () => game.setups?.complete(Array(seats.min).fill(null)) ?? null,
      null,
    );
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
