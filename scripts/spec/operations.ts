import type { Content, Operation, Parameter, Response } from '../../src/contract/openapi';
import { type ProblemCode, PROBLEMS } from '../../src/contract/problems';
import { refTo, resolved, type Schema, type Schemas } from '../../src/contract/schema';
import { plainSchema } from './plain-schema';

/** What a controller method says with `@Extension('x-parlor', …)`. */
export interface Traits {
  /** It answers `Accept: text/plain`, errors included. */
  text?: boolean;
  /** It answers `Accept: text/csv`, and `format=csv`. */
  csv?: boolean;
  /** Its body is a move, or a move's notation. */
  notation?: boolean;
  /** Its 201 has a Location. */
  locates?: boolean;
  /** It may answer 200 in place of 201, with this description. */
  found?: string;
  /** It writes its own answer: the media types, each with the name of its items' schema or `''`. */
  streams?: Record<string, string>;
  /** Its own errors, beside those that follow from its path, method and parameters. */
  problems?: ProblemCode[];
}

const TEXT: Content = { 'text/plain': { schema: { type: 'string' } } };
const CSV: Content = { 'text/csv': { schema: { type: 'string' } } };

const NOTATION: Schema = { type: 'string', description: "A move in the game's notation.", examples: ['b2'] };

export const MOVE_REQUEST: Schema = {
  description: 'One of `legalMoves`, or its notation as a string.',
  anyOf: [refTo('GameMove'), NOTATION],
};

const IDEMPOTENCY_KEY: Parameter = {
  name: 'Idempotency-Key',
  in: 'header',
  description:
    'For 24 hours, a repeat of this request with the same key gets the first successful answer and changes nothing.',
  schema: { type: 'string', minLength: 1, maxLength: 255 },
};

/** The default keeps tools from making up fields to send. */
const QUERY_OBJECT: Partial<Parameter> = {
  style: 'deepObject',
  explode: true,
  schema: { type: 'object', additionalProperties: true, default: {} },
};

const PATH_PARAMETERS: Record<string, string> = {
  id: "The match's `id`, as it was given when the match was made or listed.",
  game: "The game's id.",
};

export function finishOperation(
  path: string,
  method: string,
  { 'x-parlor': traits = {}, ...operation }: Operation & { 'x-parlor'?: Traits },
  schemas: Schemas,
): Operation {
  const parameters = (operation.parameters ?? []).map((parameter) => ({
    ...parameter,
    description: oneLine(parameter.description) ?? PATH_PARAMETERS[parameter.name],
    schema: plainSchema(parameter.schema),
    ...(parameter.schema.$ref === refTo('QueryObject').$ref && QUERY_OBJECT),
  }));
  return {
    operationId: operation.operationId.replace(/^./, (letter) => letter.toLowerCase()),
    summary: operation.summary,
    description: oneLine(operation.description),
    tags: operation.tags,
    security: securityOf(path, operation),
    parameters: method === 'get' ? parameters : [...parameters, IDEMPOTENCY_KEY],
    requestBody: bodyOf(operation, traits, schemas),
    responses: {
      ...successesOf(operation, traits),
      ...errorsOf(codesOf(path, method, operation, traits), traits),
    },
  };
}

function oneLine(text: string | undefined): string | undefined {
  return text?.replace(/\s*\n\s*/g, ' ');
}

/** Under `/v1` a token is always read. The sign-up key is needed only where one is set. Postman takes the first. */
function securityOf(path: string, { security = [] }: Operation): Operation['security'] {
  if (security.length === 0) return path.startsWith('/v1/') ? [{ bearer: [] }, {}] : [];
  return security.some((schemes) => 'signupKey' in schemes) ? [{}, ...security] : security;
}

function bodyOf(
  { requestBody }: Operation,
  { notation }: Traits,
  schemas: Schemas,
): Operation['requestBody'] {
  const schema = requestBody?.content['application/json']?.schema;
  if (!schema) return undefined;
  if (notation) {
    const content = {
      'application/json': { schema: refTo('MoveRequest') },
      'text/plain': { schema: NOTATION },
    };
    return { required: false, content };
  }
  const { required, oneOf } = resolved(schema, schemas);
  return { required: Boolean(required ?? oneOf), content: { 'application/json': { schema } } };
}

function successesOf(
  { responses }: Operation,
  { text, csv, locates, found, streams }: Traits,
): Record<string, Response> {
  if (streams) {
    const content = Object.entries(streams).map(([type, item]) => [
      type,
      {
        schema: {
          type: 'string',
          ...(item && { description: `A stream whose items are each a JSON \`${item}\`.` }),
        },
      },
    ]);
    return { 200: { description: 'Success.', content: Object.fromEntries(content) } };
  }
  const [status, success] = Object.entries(responses)[0] ?? [];
  if (!status || !success) throw new Error('An operation has no response.');
  if (status === '204') return { 204: { description: success.description } };
  const content = { ...success.content, ...(text && TEXT), ...(csv && CSV) };
  const description = status === '200' ? 'Success.' : success.description;
  const headers = locates
    ? { Location: { description: 'The path of what was made.', schema: { type: 'string' } } }
    : undefined;
  return {
    ...(found && { 200: { description: found, content } }),
    [status]: { description, headers, content },
  };
}

function codesOf(
  path: string,
  method: string,
  { parameters = [], security = [] }: Operation,
  traits: Traits,
): ProblemCode[] {
  const implied: [unknown, ...ProblemCode[]][] = [
    [true, 'invalid-request'],
    [path.startsWith('/v1/') || security.length > 0, 'unauthenticated', 'rate-limited', 'unavailable'],
    [parameters.some(({ name }) => ['seat', 'player', 'name'].includes(name)), 'forbidden'],
    // A suspended player can only read, and the operator cannot play.
    [security.length > 0 || method !== 'get', 'forbidden'],
    [path.includes('{'), 'not-found'],
    [method !== 'get', 'too-large', 'idempotency-key-reused'],
  ];
  const codes = implied.flatMap(([applies, ...some]) => (applies ? some : []));
  return [...new Set([...(traits.problems ?? []), ...codes])];
}

function errorsOf(codes: readonly ProblemCode[], { text }: Traits): Record<string, Response> {
  const statuses = [...new Set(codes.map((code) => PROBLEMS[code].status))];
  const retryAfter = {
    'Retry-After': { description: 'How many seconds to wait.', schema: { type: 'integer' } },
  };
  const responses = statuses.map((status): [number, Response] => {
    const lines = codes
      .filter((code) => PROBLEMS[code].status === status)
      .map((code) => `\`${code}\`: ${PROBLEMS[code].title}.`);
    const content = { 'application/problem+json': { schema: refTo('Problem') }, ...(text && TEXT) };
    return [
      status,
      { description: lines.join(' '), headers: status >= 429 ? retryAfter : undefined, content },
    ];
  });
  return Object.fromEntries(responses);
}
