import { SetupError } from '../contract/problems';
import type { Game } from '../engine/game';
import { games as builtIn } from '../games';
import { checkedDefinition } from './definition';
import { guarded } from './guard';
import { defaultExportOf, locateModule } from './modules';

/** A path or a package whose default export is a game or a list of games; or a game itself. */
export type GameSource = string | Game;

export interface LoadedGames {
  /** The built-in games, then the others. */
  games: Game[];
  /** The modules' URLs, from which another thread can load the same games. */
  urls: string[];
  /** The games that came as objects, and which no other thread can have. */
  local: Game[];
}

/** A module's games, well formed but just as their author wrote them. Throws one line that names the entry. */
export async function readModule(
  entry: string,
  folder = process.cwd(),
): Promise<{ url: string; games: Game[] }> {
  try {
    const url = await locateModule(entry, folder);
    const exported = await defaultExportOf(url);
    const list: unknown[] = [exported].flat();
    if (typeof exported !== 'object' || exported === null || list.length === 0)
      throw new Error('its default export must be a game or a list of games');
    return { url, games: list.map(checkedDefinition) };
  } catch (error) {
    throw cannotLoad(entry, error);
  }
}

/** Adds games to the built-in ones. Throws one line about the first that is missing, malformed or there already. */
export async function loadGames(
  sources: readonly GameSource[],
  folder = process.cwd(),
): Promise<LoadedGames> {
  const loaded: LoadedGames = { games: [...builtIn], urls: [], local: [] };
  function add(game: Game, from: string): Game {
    const { id, rulesVersion } = game;
    if (loaded.games.some((other) => other.id === id && other.rulesVersion === rulesVersion))
      throw cannotLoad(from, `there is a game ${id} with rulesVersion ${rulesVersion} already`);
    const safe = guarded(game);
    loaded.games.push(safe);
    return safe;
  }
  for (const [index, source] of sources.entries()) {
    if (typeof source === 'string') {
      const { url, games } = await readModule(source, folder);
      loaded.urls.push(url);
      for (const game of games) add(game, source);
    } else loaded.local.push(add(wellFormed(source, `games[${index}]`), `games[${index}]`));
  }
  return loaded;
}

function wellFormed(game: unknown, from: string): Game {
  try {
    return checkedDefinition(game);
  } catch (error) {
    throw cannotLoad(from, error);
  }
}

function cannotLoad(entry: string, cause: unknown): SetupError {
  const [line = ''] = String(Reflect.get(Object(cause), 'message') ?? cause).split('\n');
  return new SetupError(`Cannot load ${entry}: ${line.replace(/\.$/, '')}.`);
}
