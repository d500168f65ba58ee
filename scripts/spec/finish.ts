import { type Content, operationsOf, refTo, type Schema, type Spec } from '../../src/contract/spec';
import { expandByGame } from './by-game';
import { FRONT_MATTER, SECURITY_SCHEMES } from './front-matter';
import { finishOperation } from './operations';
import { closed, plainSchema, reachableFrom } from './plain-schema';

/** Turns what tsoa writes into the spec that we publish, and validate requests against. */
export function finishSpec(draft: Spec): Spec {
  const plain = Object.entries(draft.components.schemas).map(([name, schema]) => [name, plainSchema(schema)]);
  const schemas = expandByGame(Object.fromEntries(plain));

  const paths: Spec['paths'] = {};
  const requests: Schema[] = [];
  const answers: Schema[] = [refTo('Update')];
  const schemasIn = (content: Content = {}): Schema[] => Object.values(content).map(({ schema }) => schema);
  for (const { path, method, operation } of operationsOf(draft)) {
    if (path === '/catalog') continue;
    const finished = finishOperation(path, method, operation, schemas);
    paths[path] = { ...paths[path], [method]: finished };
    requests.push(
      ...schemasIn(finished.requestBody?.content),
      ...(finished.parameters ?? []).map(({ schema }) => schema),
    );
    answers.push(...Object.values(finished.responses).flatMap(({ content }) => schemasIn(content)));
  }

  const requested = reachableFrom(requests, schemas);
  const used = [...new Set([...requested, ...reachableFrom(answers, schemas)])].sort();
  const published = used.map((name) => [
    name,
    requested.has(name) ? closed(schemas[name] ?? {}) : schemas[name],
  ]);
  const components = { securitySchemes: SECURITY_SCHEMES, schemas: Object.fromEntries(published) };
  return { ...FRONT_MATTER, paths, components };
}
