import type { Operation, Parameter, Spec } from '../../../src/contract/openapi';
import { nameOfRef } from '../../../src/contract/schema';
import type { Illustrated } from '../examples/merge';

export interface Endpoint {
  path: string;
  method: string;
  operation: Operation;
}

export function bearer(variable: string): object {
  return { type: 'bearer', bearer: [{ key: 'token', value: `{{${variable}}}`, type: 'string' }] };
}

/** Runs once the answer has come. */
export function afterwards(lines: readonly string[]): object[] {
  return [{ listen: 'test', script: { type: 'text/javascript', exec: lines } }];
}

/** An operation as Postman sends it: with its first example as the body, and its optional parameters switched off. */
export function requestOf({ path, method, operation }: Endpoint, spec: Spec, body?: string): object {
  const { description, parameters = [] } = operation;
  const within = (place: Parameter['in']): object[] =>
    parameters.filter((parameter) => parameter.in === place).map((parameter) => fieldOf(parameter, path));
  const raw = body ?? firstBody(operation, spec);
  const segments = path
    .replace(/\{(\w+)\}/g, ':$1')
    .split('/')
    .slice(1);
  return {
    method: method.toUpperCase(),
    description,
    auth: authOf(operation),
    header: [...(raw ? [{ key: 'Content-Type', value: 'application/json' }] : []), ...within('header')],
    url: {
      raw: `{{baseUrl}}/${segments.join('/')}`,
      host: ['{{baseUrl}}'],
      path: segments,
      query: within('query'),
      variable: within('path'),
    },
    body: raw && { mode: 'raw', raw, options: { raw: { language: 'json' } } },
  };
}

function fieldOf({ name, description, required, example, schema, style }: Parameter, path: string): object {
  if (style === 'deepObject') return { key: `${name}[rounds]`, value: '3', description, disabled: true };
  const [recorded] = schema.examples ?? [];
  const given =
    name === 'id' ? (path.startsWith('/v1/tournaments') ? '{{tournamentId}}' : '{{matchId}}') : undefined;
  const value = String(given ?? example ?? schema.default ?? recorded ?? '');
  return { key: name, value, description, disabled: required ? undefined : true };
}

/** Nothing, where the collection's own token will do. */
function authOf({ security = [] }: Operation): object | undefined {
  if (security.length === 0) return { type: 'noauth' };
  if (security.every((schemes) => 'operator' in schemes)) return bearer('operatorKey');
  return security.some((schemes) => 'signupKey' in schemes) ? bearer('signupKey') : undefined;
}

function firstBody({ requestBody }: Operation, { components }: Spec): string | undefined {
  const media: (Illustrated & { schema: object }) | undefined = requestBody?.content['application/json'];
  if (!media) return undefined;
  const [first] = Object.values(media.examples ?? {});
  return JSON.stringify((first && components.examples?.[nameOfRef(first.$ref)]?.value) ?? {}, null, 2);
}
