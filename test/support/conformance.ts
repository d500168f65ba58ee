import { hash } from 'node:crypto';
import { contentOf, operationsOf } from '../../src/contract/openapi';
import { PROBLEMS } from '../../src/contract/problems';
import { closed, refTo } from '../../src/contract/schema';
import { specFor } from '../../src/contract/spec';
import { Validator } from '../../src/contract/validator';
import { games } from '../../src/games';

const contracts = new Map();

/** Holds answers to a spec. */
export class Contract {
  checks = new Map();

  /** Servers with the same spec share one, and so the checks that it has compiled. */
  static of(spec) {
    const key = hash('sha256', JSON.stringify(spec));
    if (!contracts.has(key)) contracts.set(key, new Contract(spec));
    return contracts.get(key);
  }

  /** Of a server in another process, which may have games of its own. */
  static async servedAt(url) {
    return Contract.of(await (await fetch(`${url}/openapi.json`)).json());
  }

  constructor(spec) {
    // The published schemas are open to later fields. Tests close them, so that a field the spec lacks is a failure.
    const schemas = Object.entries(spec.components.schemas).map(([name, schema]) => [name, closed(schema)]);
    this.validator = new Validator(Object.fromEntries(schemas));
    /** Fixed paths come before those with parameters. */
    this.operations = operationsOf(spec)
      .map((entry) => ({ ...entry, pattern: new RegExp(`^${entry.path.replace(/\{\w+\}/g, '[^/]+')}/?$`) }))
      .sort((a, b) => a.path.split('{').length - b.path.split('{').length);
  }

  expectToFit = (schemaName, value) => {
    if (!this.checks.has(schemaName)) this.checks.set(schemaName, this.validator.checkOf(refTo(schemaName)));
    try {
      this.checks.get(schemaName)(value, schemaName);
    } catch (error) {
      throw new Error(`Not a ${schemaName}: ${error.message}\n${JSON.stringify(value).slice(0, 2000)}`, {
        cause: error,
      });
    }
  };

  /** Throws unless the spec lists this status and media type for the operation, and the body fits. */
  expectToConform = (method, url, { status, type, body }) => {
    const path = url.split('?')[0];
    const found = this.operations.find(
      (entry) => entry.method === method.toLowerCase() && entry.pattern.test(path),
    );
    if (type === 'application/problem+json' && method !== 'HEAD') {
      this.expectToFit('Problem', body);
      expect([body.status, PROBLEMS[body.code].status]).toEqual([status, status]);
    }
    if (!found || status === 405) return;

    const described = found.operation.responses[status];
    if (status === 204 && described) return;
    const schema = contentOf(described)[type]?.schema;
    const listsCode =
      type !== 'application/problem+json' || described?.description.includes(`\`${body.code}\``);
    if (!schema || !listsCode) {
      throw new Error(
        `The spec does not have ${status} ${type} for ${method} ${url}: ${JSON.stringify(body)}`,
      );
    }
    if (schema.$ref) this.expectToFit(schema.$ref.split('/').at(-1), body);
  };
}

/** Of a server with the built-in games. */
export const spec = specFor(games);
export const builtIn = new Contract(spec);
export const { operations, expectToFit, expectToConform } = builtIn;
