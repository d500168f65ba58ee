import { hash } from 'node:crypto';
import type { Request } from 'express';
import { bounded, checkEscapes, isJsonObject, notationIn, parseJson } from '../../contract/decoding';
import type { Operation, Parameter, Spec } from '../../contract/openapi';
import { excerpt, invalid, Refusal } from '../../contract/problems';
import { withoutNullAsLeftOut } from '../../contract/request-schemas';
import type { Schema } from '../../contract/schema';
import { type Check, Validator } from '../../contract/validator';

import type { Call } from '../routing/call';
import { parseForm, readBody, refuseBody } from './body';
import { withObject } from './query-objects';

/** Checking a longer body is work for which its caller is charged, and may have to wait. */
const LONG_BODY = 1024;
const MOST_KEY_LENGTH = 255;
const NO_FIELDS: Schema = { type: 'object', properties: {}, additionalProperties: false };

/** A request's parts, checked and typed as the spec has them. */
export interface Input {
  path: Record<string, unknown>;
  query: Record<string, unknown>;
  body: unknown;
}

/** Makes, for each operation of the spec, the function that reads its requests. */
export class Inputs {
  private readonly strict: Validator;
  private readonly coercing: Validator;

  constructor({ components }: Spec) {
    const schemas = Object.fromEntries(
      Object.entries(components.schemas).map(([name, schema]) => [name, withoutNullAsLeftOut(schema)]),
    );
    // A join names no game, so its setup and options are left to the service, which knows the match's.
    this.strict = new Validator({
      ...schemas,
      GameSetup: { type: 'object' },
      GameOptionsInput: { type: 'object' },
    });
    this.coercing = new Validator(schemas, { coerceTypes: 'array' });
  }

  readerOf(method: string, { parameters = [], requestBody }: Operation): (call: Call) => Promise<Input> {
    const numbered = parameters.filter(
      (parameter) => parameter.in === 'path' && parameter.schema.type === 'integer',
    );
    const readPath = this.parameterReader(numbered);
    const readQuery = this.parameterReader(parameters.filter((parameter) => parameter.in === 'query'));
    const needsQuery = parameters.some((parameter) => parameter.in === 'query' && parameter.required);
    const takesKey = parameters.some(({ name }) => name === 'Idempotency-Key');
    // A move is checked against its own match's game, so it goes on as text.
    const takesNotation = requestBody?.content['text/plain'] !== undefined;
    const parseBody = this.bodyParser(requestBody?.content['application/json']?.schema ?? NO_FIELDS);

    return async (call) => {
      const { request } = call;
      const path =
        numbered.length === 0 ? request.params : { ...request.params, ...readPath(request.params, false) };
      const query = needsQuery || request.url.includes('?') ? readQuery(queryOf(request), true) : {};
      if (method === 'get') {
        refuseBody(request);
        return { path, query, body: undefined };
      }
      const text = await readBody(request);
      const parsed = (): unknown => (takesNotation ? text : parseBody(text));
      const body = text.length > LONG_BODY ? await call.budget.step(parsed) : parsed();
      const input = { path, query, body };
      if (takesKey) call.retry = retryOf(call, input);
      return input;
    };
  }

  /** With `closed`, a parameter that is not listed is an error. Without, it is left out. */
  private parameterReader(
    parameters: Parameter[],
  ): (given: object, closed: boolean) => Record<string, unknown> {
    const schemas = new Map(parameters.map(({ name, schema }) => [name, schema]));
    const required = parameters.flatMap((parameter) => (parameter.required ? [parameter.name] : []));
    const check = this.strict.checkOf({ ...NO_FIELDS, properties: Object.fromEntries(schemas), required });
    const objects = parameters.flatMap(({ name, style }) => (style === 'deepObject' ? [name] : []));
    // What a form that lists every parameter sends for those that nobody touched.
    const untouched = new Map(
      parameters.map(({ name, schema, allowEmptyValue }) => [name, allowEmptyValue ? '' : schema.default]),
    );
    return (given, closed) => {
      const entries = Object.entries(objects.reduce(withObject, given)).filter(([name, text]) =>
        schemas.has(name) ? text !== untouched.get(name) : closed,
      );
      const values = Object.fromEntries(
        entries.map(([name, text]) => [name, typed(text, schemas.get(name))]),
      );
      check(values, 'query');
      return values;
    };
  }

  private bodyParser(schema: Schema): (text: string) => unknown {
    const check = this.strict.requestCheckOf(schema);
    const coerce = this.coercing.checkOf(schema);
    return (text) => {
      const trimmed = text.trim();
      let body: unknown = {};
      if (isJsonObject(trimmed)) body = bounded(parseJson(trimmed, 'body'));
      else if (trimmed !== '') body = coerced(bounded(parseForm(trimmed)), coerce);
      check(body, 'body');
      return body;
    };
  }
}

function queryOf({ url, query }: Request): object {
  checkEscapes(url, 'query');
  const repeated = Object.keys(query).find((name) => Array.isArray(query[name]));
  if (repeated !== undefined) throw invalid(excerpt(repeated), 'must be given only once');
  return query;
}

/** Text that is not exactly a number or a boolean stays text, and so fails its check. */
function typed(text: unknown, schema: Schema | undefined): unknown {
  if (typeof text !== 'string') return text;
  if (schema?.type === 'boolean') return text === 'true' || text === 'false' ? text === 'true' : text;
  const numeric = schema?.type === 'integer' || schema?.type === 'number';
  return numeric && /^-?\d+(\.\d+)?$/.test(text) ? Number(text) : text;
}

/** Ajv types the fields in place as it checks them. What is wrong is for the strict check to say. */
function coerced(fields: unknown, coerce: Check): unknown {
  try {
    coerce(fields, 'body');
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
  return fields;
}

function retryOf({ request }: Call, input: Input): Call['retry'] {
  const key = request.headers['idempotency-key'];
  if (!key) return null;
  if (typeof key !== 'string' || key.length > MOST_KEY_LENGTH) {
    throw invalid('Idempotency-Key', `must be 1 to ${MOST_KEY_LENGTH} characters`);
  }
  const said = [request.route.path, { ...input, body: canonicalBody(input.body) }];
  return { key, fingerprint: hash('sha256', JSON.stringify(said, withSortedKeys)) };
}

/** A move arrives as text, but the same JSON spelt another way is the same request. */
function canonicalBody(body: unknown): unknown {
  if (typeof body !== 'string') return body;
  try {
    return isJsonObject(body) ? bounded(parseJson(body, 'body')) : notationIn(body);
  } catch {
    // The service refuses it, but only after it has checked whose seat this is.
    return body;
  }
}

function withSortedKeys(_key: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}
