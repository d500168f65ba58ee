import { isDeepStrictEqual } from 'node:util';
import {
  type Content,
  type Example,
  type Operation,
  operationsOf,
  type Parameter,
  type Response,
  type Spec,
} from '../../../src/contract/openapi';
import type { Exchange } from './exchange';

/** What a media type gains. Each entry refers to `components.examples`. */
export interface Illustrated {
  examples?: Record<string, { $ref: string }>;
}

/** Puts the recorded calls into the spec. Each example is stored once, however many operations show it. */
export function withExamples(spec: Spec, exchanges: readonly Exchange[]): Spec {
  const examples: Record<string, Example> = {};

  function illustrate(
    content: Content,
    shown: readonly Exchange[],
    part: 'request' | 'answer',
    valueOf: (exchange: Exchange, type: string) => unknown,
  ): Content {
    const entries = Object.entries(content).map(([type, media]) => {
      const refs = shown.flatMap((exchange) => {
        const { operationId, name, summary } = exchange;
        const value = valueOf(exchange, type);
        if (value === undefined) return [];
        const key = [operationId, name, part, ...(type.endsWith('json') ? [] : ['text'])].join('.');
        examples[key] = { summary, value };
        return [[name, { $ref: `#/components/examples/${key}` }]];
      });
      return [type, refs.length > 0 ? { ...media, examples: Object.fromEntries(refs) } : media];
    });
    return Object.fromEntries(entries);
  }

  const operations = new Map(operationsOf(spec).map(({ operation }) => [operation.operationId, operation]));

  /** An answer that differs by game has an example named for each. Any operation's of the same type will do. */
  function withEveryGame(own: readonly Exchange[], response: Response): Exchange[] {
    const alike = exchanges.filter(
      (exchange) =>
        isNamedForGame(exchange) &&
        typeOf(operations.get(exchange.operationId)?.responses[exchange.status]) === typeOf(response),
    );
    const all = [...own, ...alike];
    return all.filter((exchange) => exchange === all.find(({ name }) => name === exchange.name));
  }

  function illustrated(operation: Operation): Operation {
    const { operationId, parameters = [], requestBody, responses } = operation;
    const own = exchanges.filter((exchange) => exchange.operationId === operationId);
    const successes = own.filter(({ status }) => status < 400);
    const requests = successes.filter(
      (exchange) =>
        isNamedForGame(exchange) ||
        exchange === successes.find(({ body }) => isDeepStrictEqual(body, exchange.body)),
    );
    const answers = Object.entries(responses).map(([status, response]) => {
      const shown =
        Number(status) < 400
          ? withEveryGame(
              successes.filter((exchange) => exchange.status === Number(status)),
              response,
            )
          : codesOf(response).flatMap(
              (code) => [...own, ...exchanges].find(({ name }) => name === code) ?? [],
            );
      const content = illustrate(
        response.content ?? {},
        shown,
        'answer',
        (exchange, type) => exchange.answers[type],
      );
      return [status, response.content ? { ...response, content } : response];
    });
    return {
      ...operation,
      parameters: parameters.map((parameter) => withExample(parameter, successes)),
      requestBody: requestBody && {
        ...requestBody,
        content: illustrate(requestBody.content, requests, 'request', bodyAs),
      },
      responses: Object.fromEntries(answers),
    };
  }

  const paths: Spec['paths'] = {};
  for (const { path, method, operation } of operationsOf(spec)) {
    paths[path] = { ...paths[path], [method]: illustrated(operation) };
  }
  return { ...spec, paths, components: { ...spec.components, examples } };
}

function typeOf(response: Response | undefined): string | undefined {
  return response?.content?.['application/json']?.schema.$ref;
}

function isNamedForGame({ name, answers }: Exchange): boolean {
  const { game, id } = Object(answers['application/json']);
  return name === (game ?? id);
}

function codesOf({ description }: Response): string[] {
  return [...description.matchAll(/`([a-z-]+)`/g)].map(([, code = '']) => code);
}

function bodyAs({ body }: Exchange, type: string): unknown {
  return (typeof body === 'string') === (type === 'text/plain') ? body : undefined;
}

/** "Try it out" sends a parameter's `example`, which an optional filter must not be. Its schema carries that one. */
function withExample(parameter: Parameter, successes: readonly Exchange[]): Parameter {
  const example = successes
    .map(({ parameters }) => parameters[parameter.name])
    .find((value) => value !== undefined);
  if (example === undefined) return parameter;
  if (parameter.required) return { ...parameter, example };
  const schema = { ...parameter.schema, examples: [example] };
  return { ...parameter, schema };
}
