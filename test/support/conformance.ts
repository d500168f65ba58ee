import { operationsOf } from '../../src/contract/openapi';
import { PROBLEMS } from '../../src/contract/problems';
import { mapSchema, refTo } from '../../src/contract/schema';
import { specFor } from '../../src/contract/spec';
import { Validator } from '../../src/contract/validator';
import { games } from '../../src/games';

export const spec = specFor(games);

// The published schemas are open to later fields. Tests close them, so that a field the spec lacks is a failure.
const closed = (schema) =>
  mapSchema(schema, (part) => (part.properties ? { ...part, additionalProperties: false } : part));
const validator = new Validator(
  Object.fromEntries(Object.entries(spec.components.schemas).map(([name, schema]) => [name, closed(schema)])),
);
const checks = new Map();

export function expectToFit(schemaName, value) {
  if (!checks.has(schemaName)) checks.set(schemaName, validator.checkOf(refTo(schemaName)));
  try {
    checks.get(schemaName)(value, schemaName);
  } catch (error) {
    throw new Error(`Not a ${schemaName}: ${error.message}\n${JSON.stringify(value).slice(0, 2000)}`, {
      cause: error,
    });
  }
}

/** Every operation of the spec, fixed paths before those with parameters. */
export const operations = operationsOf(spec)
  .map((entry) => ({ ...entry, pattern: new RegExp(`^${entry.path.replace(/\{\w+\}/g, '[^/]+')}/?$`) }))
  .sort((a, b) => a.path.split('{').length - b.path.split('{').length);

/** Throws unless the spec lists this status and media type for the operation, and the body fits. */
export function expectToConform(method, url, { status, type, body }) {
  const path = url.split('?')[0];
  const found = operations.find((entry) => entry.method === method.toLowerCase() && entry.pattern.test(path));
  if (type === 'application/problem+json' && method !== 'HEAD') {
    expectToFit('Problem', body);
    expect([body.status, PROBLEMS[body.code].status]).toEqual([status, status]);
  }
  if (!found || status === 405) return;

  const described = found.operation.responses[status];
  const schema = described?.content?.[type]?.schema;
  const listsCode =
    type !== 'application/problem+json' || described?.description.includes(`\`${body.code}\``);
  if (!schema || !listsCode) {
    throw new Error(`The spec does not have ${status} ${type} for ${method} ${url}: ${JSON.stringify(body)}`);
  }
  if (schema.$ref) expectToFit(schema.$ref.split('/').at(-1), body);
}
