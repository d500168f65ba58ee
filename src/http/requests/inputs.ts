import { hash } from 'node:crypto';
import { parse as parseQuery } from 'node:querystring';
import { bounded, checkEscapes, isJsonObject, notationIn, parseJson } from '../../contract/decoding';
import { nullAsLeftOut, respelt, typedText } from '../../contract/mending';
import type { Operation, Parameter, Spec } from '../../contract/openapi';
import { excerpt, invalid, Refusal } from '../../contract/problems';
import { withoutNullAsLeftOut, withVisibleNames } from '../../contract/request-schemas';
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
  /** Gives a form's texts their types, by the schemas of every game. */
  private readonly typing: Validator;

  constructor({ components }: Spec) {
    const schemas = Object.fromEntries(
      Object.entries(components.schemas).map(([name, schema]) => [name, withoutNullAsLeftOut(schema)]),
    );
    // A join names no game, so its setup and options are left to the service, which knows the match's.
    this.strict = new Validator({
      ...withVisibleNames(schemas),
      GameSetup: { type: 'object' },
      GameOptionsInput: { type: 'object' },
    });
    this.typing = new Validator(schemas);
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
      const query = needsQuery || request.url.includes('?') ? readQuery(queryOf(request.url), true) : {};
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
    const check = this.strict.checkOf({ ...NO_FIELDS, properties: Object.fromEntries(schemas), required }, [
      typedText,
      respelt,
    ]);
    const objects = parameters.flatMap(({ name, style }) => (style === 'deepObject' ? [name] : []));
    // What a form that lists every parameter sends for those that nobody touched.
    const untouched = new Map(
      parameters.map(({ name, schema, allowEmptyValue }) => [name, allowEmptyValue ? '' : schema.default]),
    );
    return (given, closed) => {
      const entries = Object.entries(objects.reduce(withObject, given)).filter(([name, text]) =>
        schemas.has(name) ? text !== untouched.get(name) : closed,
      );
      const values = Object.fromEntries(entries);
      check(values, 'query');
      return values;
    };
  }

  private bodyParser(schema: Schema): (text: string) => unknown {
    const check = this.strict.checkOf(schema, [nullAsLeftOut, respelt]);
    const giveTypes = this.typing.checkOf(schema, [typedText, respelt]);
    return (text) => {
      const trimmed = text.trim();
      let body: unknown = {};
      if (isJsonObject(trimmed)) body = this.typing.bounded(parseJson(trimmed, 'body'));
      else if (trimmed !== '') body = typed(this.typing.bounded(parseForm(trimmed)), giveTypes);
      check(body, 'body');
      return body;
    };
  }
}

/** Read from the URL itself, as an app that we are mounted in may parse `request.query` in a way of its own. */
function queryOf(url: string): object {
  checkEscapes(url, 'query');
  const query = parseQuery(/\?([^#]*)/.exec(url)?.[1] ?? '', '&', '=', { maxKeys: 0 });
  const repeated = Object.keys(query).find((name) => Array.isArray(query[name]));
  if (repeated !== undefined) throw invalid(excerpt(repeated), 'must be given only once');
  return query;
}

/** The check types the fields in place. What is wrong with them is for the strict check to say. */
function typed(fields: unknown, giveTypes: Check): unknown {
  try {
    giveTypes(fields, 'body');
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
