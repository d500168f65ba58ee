import type { Game } from '../engine/game';
import { addGameSchemas, type Described, PARTS, pascalCase, UNKNOWN_GAME } from './game-schemas';
import { template } from './generated/template';
import { rootsOf, type Spec } from './openapi';
import { withOpenAnswers } from './request-schemas';
import { mapSchema, nameOfRef, reachableFrom, referencesIn, refTo, type Schemas, unionOf } from './schema';

// The API's types are written once, with stand-ins such as GameView, and the build makes a template of
// them. Here each type that has a `game` and uses a stand-in becomes a union of one copy for each game, so
// that clients narrow by `game`.

const STAND_INS = PARTS.map((part) => `Game${part}`);

/**
 * The spec of a server that has these games, in all their rules versions. `absent` are the ids of games that
 * are not loaded, but have matches stored: answers may hold those, and requests may not.
 */
export function specFor(games: readonly Game[], absent: readonly string[] = [], base: Spec = template): Spec {
  const given = base.components.schemas;
  const { requests, answers } = rootsOf(base);
  const requested = reachableFrom(requests, given);
  const loaded = [...new Set(games.map(({ id }) => id))];
  const ids = [...loaded, ...absent];

  const tagOf = (name: string): string | undefined =>
    Object.entries(given[name]?.properties ?? {}).find(([, { $ref }]) => $ref === refTo('GameId').$ref)?.[0];
  const references = new Map(Object.entries(given).map(([name, schema]) => [name, referencesIn(schema)]));
  /** Whether a type differs by game. A list of tagged types does not: each item has its own tag. */
  const varies = (name: string): boolean =>
    STAND_INS.includes(name) ||
    (references.get(name) ?? []).some((inner) => (tagOf(name) || !tagOf(inner)) && varies(inner));
  const varying = Object.keys(given).filter((name) => !STAND_INS.includes(name) && varies(name));

  const schemas: Schemas = { ...given, GameId: { ...given.GameId, enum: ids } };
  const prefixes = new Map<string, string>();
  const nameFor = (id: string, name: string): string =>
    `${prefixes.get(id)}${STAND_INS.includes(name) ? name.slice('Game'.length) : name}`;

  // In order, so that no later game can take a name from an earlier one.
  for (const id of ids) {
    const prefix = reservePrefix(id, [...PARTS, ...varying], schemas);
    prefixes.set(id, prefix);
    addVersions(
      games.filter((game) => game.id === id),
      schemas,
      prefix,
    );
    for (const name of varying) {
      schemas[prefix + name] = mapSchema(given[name] ?? {}, (part) => {
        const inner = nameOfRef(part.$ref ?? '');
        if (inner === 'GameId') return { type: 'string', enum: [id] };
        return part.$ref && varies(inner) ? { ...part, ...refTo(nameFor(id, inner)) } : part;
      });
    }
  }
  for (const name of [...STAND_INS, ...varying.filter(tagOf)]) {
    const members = (requested.has(name) ? loaded : ids).map((id) => refTo(nameFor(id, name)));
    const tag = tagOf(name);
    const union = tag ? unionOf(members, tag, schemas) : { anyOf: members };
    schemas[name] = { description: given[name]?.description, ...union };
  }

  // Only the description of the event stream mentions Update.
  const allAnswers = [...answers, refTo('Update')];
  const finished = withOpenAnswers(schemas, requests, allAnswers);
  const used = [...reachableFrom([...requests, ...allAnswers], finished)].sort();
  const published = Object.fromEntries(used.map((name) => [name, finished[name] ?? {}]));
  return { ...base, components: { ...base.components, schemas: published } };
}

/** A game called `seat` cannot have the prefix `Seat`, as the API has a `SeatResult` already. */
function reservePrefix(id: string, names: readonly string[], schemas: Schemas): string {
  let prefix = pascalCase(id);
  while (names.some((name) => prefix + name in schemas)) prefix += 'Game';
  for (const name of names) schemas[prefix + name] = {};
  return prefix;
}

/** Where rules versions differ, an answer may have the shapes of any. A new match takes the newest's options. */
function addVersions(versions: readonly Game[], schemas: Schemas, prefix: string): void {
  const shapes = ({ schemas: own, defaultOptions }: Described): string =>
    JSON.stringify([own, Object.keys(defaultOptions)]);
  const distinct = versions
    .toSorted((a, b) => b.rulesVersion - a.rulesVersion)
    .filter((game, index, sorted) => sorted.findIndex((other) => shapes(other) === shapes(game)) === index);
  if (distinct.length <= 1) return addGameSchemas(distinct[0] ?? UNKNOWN_GAME, schemas, prefix);

  const prefixes = distinct.map((game) => {
    const own = reservePrefix(`${prefix}V${game.rulesVersion}`, PARTS, schemas);
    addGameSchemas(game, schemas, prefix, own);
    return own;
  });
  for (const part of PARTS) {
    const members = prefixes.map((own) => refTo(own + part));
    schemas[prefix + part] = part === 'OptionsInput' ? { ...members[0] } : { anyOf: members };
  }
}
