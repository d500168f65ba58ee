import { mapSchema, nameOfRef, refTo, type Schema, schemaPrefix } from '../../src/contract/spec';
import { referencesIn, resolved, type Schemas, taggedUnion } from './plain-schema';

// The API's types are written once, with stand-ins such as GameView. Here each type that has a `game`
// and uses a stand-in becomes a union of one copy for each game, so that clients narrow by `game`.

const PARTS = ['Options', 'OptionsInput', 'Setup', 'View', 'Move', 'StoredMove', 'StoredEvent'] as const;
const STAND_INS = PARTS.map((part) => `Game${part}`);

export function expandByGame(given: Schemas): Schemas {
  const catalog = Object.entries(given.GameCatalog?.properties ?? {});
  const ids = catalog.map(([id]) => id);
  const schemas: Schemas = { ...given, GameId: { ...given.GameId, enum: ids } };
  for (const [id, types] of catalog) {
    for (const [part, schema] of Object.entries(partsOf(resolved(types, given), given))) {
      schemas[schemaPrefix(id) + part] = schema;
    }
  }
  for (const part of PARTS) {
    const anyOf = ids.map((id) => refTo(schemaPrefix(id) + part));
    schemas[`Game${part}`] = { description: given[`Game${part}`]?.description, anyOf };
  }

  const tagOf = (name: string): string | undefined =>
    Object.entries(given[name]?.properties ?? {}).find(([, { $ref }]) => $ref === refTo('GameId').$ref)?.[0];
  /** Whether a type differs by game. A list of tagged types does not: each item has its own tag. */
  const varies = (name: string): boolean =>
    STAND_INS.includes(name) ||
    referencesIn(given[name] ?? {}).some((inner) => (tagOf(name) || !tagOf(inner)) && varies(inner));

  const copied = new Set<string>();
  function copyFor(id: string, name: string): Schema {
    if (STAND_INS.includes(name)) return refTo(schemaPrefix(id) + name.slice('Game'.length));
    const copyName = schemaPrefix(id) + name;
    if (copied.has(copyName)) return refTo(copyName);
    if (schemas[copyName])
      throw new Error(`${id} has a type ${copyName}, a name that the API needs. Rename it.`);
    copied.add(copyName);
    schemas[copyName] = mapSchema(given[name] ?? {}, (part) => {
      const inner = nameOfRef(part.$ref ?? '');
      if (inner === 'GameId') return { type: 'string', enum: [id] };
      return part.$ref && varies(inner) ? { ...part, ...copyFor(id, inner) } : part;
    });
    return refTo(copyName);
  }

  for (const [name, { description }] of Object.entries(given)) {
    const tag = tagOf(name);
    if (!tag || !varies(name)) continue;
    const members = ids.map((id) => copyFor(id, name));
    schemas[name] = { description, ...taggedUnion(members, tag, schemas) };
  }
  return schemas;
}

/** One game's schemas, by the names of the stand-ins. */
function partsOf({ properties: types = {} }: Schema, schemas: Schemas): Schemas {
  const { options = {}, setup = {}, view = {}, move = {}, event = {} } = types;
  const membersOf = (union: Schema): Schema[] =>
    resolved(union, schemas).anyOf?.flatMap(membersOf) ?? [union];
  const unionOf = (union: Schema, ...extra: string[]): Schema =>
    taggedUnion([...membersOf(union), ...extra.map(refTo)], 'type', schemas);
  const { required: _required, ...optional } = resolved(options, schemas);
  // tsoa takes a field with a default for optional, but answers have every option filled in.
  const filled = Object.keys(optional.properties ?? {});
  return {
    Options: filled.length > 0 ? { ...optional, required: filled } : optional,
    OptionsInput: optional,
    Setup: resolved(setup, schemas),
    View: resolved(view, schemas),
    Move: membersOf(move).length > 1 ? unionOf(move) : resolved(move, schemas),
    StoredMove: unionOf(move, 'ResignMove'),
    StoredEvent: unionOf(event, 'SeatResignedEvent'),
  };
}
