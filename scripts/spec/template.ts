import { operationsOf, rootsOf, type Spec } from '../../src/contract/openapi';
import { withNullAsLeftOut } from '../../src/contract/request-schemas';
import {
  closed,
  mapSchema,
  nameOfRef,
  reachableFrom,
  refTo,
  resolved,
  type Schema,
  type Schemas,
} from '../../src/contract/schema';
import type { GameSchemas } from '../../src/engine/game';
import { FRONT_MATTER, SECURITY_SCHEMES } from './front-matter';
import { finishOperation, MOVE_REQUEST } from './operations';
import { plainSchema } from './plain-schema';

// What tsoa writes becomes two things: the template of the spec, which knows no game, and each game's schemas.

/** No operation mentions these, but `specFor` does. */
const ALSO_NEEDED = ['Update', 'ContinueMove', 'ResignMove', 'SeatResignedEvent'];

function schemasOf(draft: Spec): Schemas {
  const plain = Object.entries(draft.components.schemas).map(([name, schema]) => [name, plainSchema(schema)]);
  return Object.fromEntries(plain);
}

export function templateOf(draft: Spec): Spec {
  const schemas: Schemas = { ...schemasOf(draft), MoveRequest: MOVE_REQUEST };
  const paths: Spec['paths'] = {};
  for (const { path, method, operation } of operationsOf(draft)) {
    if (path === '/catalog') continue;
    paths[path] = { ...paths[path], [method]: finishOperation(path, method, operation, schemas) };
  }
  const { requests, answers } = rootsOf({ ...draft, paths });
  const requested = reachableFrom(requests, schemas);
  const used = reachableFrom([...requests, ...answers, ...ALSO_NEEDED.map(refTo)], schemas);
  const answered = reachableFrom(answers, schemas);
  const kept = [...used]
    .filter((name) => name in schemas)
    .map((name) => {
      const schema = schemas[name] ?? {};
      if (!requested.has(name)) return [name, schema];
      return [name, closed(answered.has(name) ? schema : withNullAsLeftOut(schema))];
    });
  const components = { securitySchemes: SECURITY_SCHEMES, schemas: Object.fromEntries(kept) };
  return { ...FRONT_MATTER, paths, components };
}

/** By the game's folder. */
export function gameSchemasOf(draft: Spec): [string, GameSchemas][] {
  const schemas = schemasOf(draft);
  const local = (schema: Schema): Schema =>
    mapSchema(schema, (part) => (part.$ref ? { ...part, $ref: `#/$defs/${nameOfRef(part.$ref)}` } : part));
  const standalone = (type: Schema = {}): Schema => {
    const root = resolved(type, schemas);
    const defs = [...reachableFrom([root], schemas)].map((name) => [name, schemas[name]]);
    return local(defs.length > 0 ? { ...root, $defs: Object.fromEntries(defs) } : root);
  };
  return Object.entries(schemas.GameCatalog?.properties ?? {}).map(([folder, types]) => {
    const { options, move, view, event, setup } = resolved(types, schemas).properties ?? {};
    const own = {
      options: standalone(options),
      move: standalone(move),
      view: standalone(view),
      event: standalone(event),
    };
    return [folder, setup?.$ref === refTo('Nothing').$ref ? own : { ...own, setup: standalone(setup) }];
  });
}
