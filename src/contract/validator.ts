import type { ErrorObject, Options, ValidateFunction } from 'ajv';
import addFormats from 'ajv-formats';
import Ajv from 'ajv/dist/2020';
import { listed } from '../engine/prose';
import type { FieldError } from '../engine/shapes';
import { fieldName } from './decoding';
import { invalidFields } from './problems';
import { mapSchema, nameOfRef, reachableFrom, resolved, type Schema, type Schemas, valuesOf } from './schema';

const MOST_ERRORS = 10;
/** The keywords whose meaning `accepts` puts into words. Ajv words the others. */
const WORDED = /^(type|enum|const|m(in|ax)(imum|Length|Items))$/;

/** Throws `invalid-request` unless the value fits. `root` names the value, and `path` is where it sits. */
export type Check = (value: unknown, root: string, path?: string[]) => void;

/** Checks values against the spec's schemas. */
export class Validator {
  private readonly ajv: Ajv;
  /** The names of the schemas that Ajv has been given. */
  private readonly added = new Set<string>();

  constructor(
    private readonly schemas: Schemas,
    options: Options = {},
  ) {
    this.ajv = new Ajv({
      allErrors: true,
      verbose: true,
      discriminator: true,
      strict: false,
      strictNumbers: true,
      validateSchema: false,
      meta: false,
      logger: false,
      // Tidying the generated code takes a third of the time to compile it, and V8 does the same anyway.
      code: { optimize: false },
      ...options,
    });
    addFormats(this.ajv);
  }

  /** Throws now if the schema, or one that it refers to, cannot be used. */
  compile(schema: Schema): ValidateFunction {
    for (const name of reachableFrom([schema], this.schemas)) {
      const named = this.schemas[name];
      if (named && !this.added.has(name)) this.ajv.addSchema(forAjv(named), name);
      this.added.add(name);
    }
    return this.ajv.compile(forAjv(schema));
  }

  /** Compiles on first use, which keeps start-up short. */
  checkOf(schema: Schema): Check {
    return this.checker(schema, () => false);
  }

  /** For what a caller sent. A field whose `null` does not fit counts as left out, and is deleted from the value. */
  requestCheckOf(schema: Schema): Check {
    return this.checker(schema, dropNulls);
  }

  /** `mend` may change a value that failed, and says whether it did. */
  private checker(schema: Schema, mend: (value: unknown, errors: ErrorObject[]) => boolean): Check {
    let validate: ValidateFunction | undefined;
    return (value, root, path = []) => {
      validate ??= this.compile(schema);
      if (validate(value) || (mend(value, validate.errors ?? []) && validate(value))) return;
      throw invalidFields(fieldErrorsOf(validate.errors ?? [], this.schemas, root, path));
    };
  }
}

function dropNulls(value: unknown, errors: readonly ErrorObject[]): boolean {
  let dropped = false;
  for (const { instancePath } of errors.filter(({ data }) => data === null)) {
    const keys = instancePath
      .split('/')
      .slice(1)
      .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
    const field = keys.pop();
    const owner: unknown = keys.reduce((outer, key) => Reflect.get(Object(outer), key), value);
    if (field !== undefined && !Array.isArray(owner)) dropped = Reflect.deleteProperty(Object(owner), field);
  }
  return dropped;
}

/** Ajv knows schemas by their bare names, and reads a discriminator's values off the members. */
function forAjv(schema: Schema): Schema {
  return mapSchema(schema, (part) => ({
    ...part,
    ...(part.$ref && { $ref: nameOfRef(part.$ref) }),
    ...(part.discriminator && {
      type: 'object',
      discriminator: { propertyName: part.discriminator.propertyName },
    }),
  }));
}

/** Turns Ajv's errors into one sentence for each field, which says all that the field accepts. */
function fieldErrorsOf(
  errors: readonly ErrorObject[],
  schemas: Schemas,
  root: string,
  base: readonly string[],
): FieldError[] {
  const messages = new Map<string, string>();
  // What is missing from a move of another type is beside the point.
  const wrongType = errors.filter(({ instancePath }) => instancePath === '/type');
  for (const error of wrongType.length > 0 ? wrongType : errors) {
    const { key, message } = explain(error, schemas);
    const path = [...base, ...error.instancePath.split('/').slice(1), ...(key === undefined ? [] : [key])];
    const field = fieldName(path, root);
    if (!messages.has(field)) messages.set(field, message);
    if (messages.size === MOST_ERRORS) break;
  }
  return [...messages].map(([field, message]) => ({ field, message }));
}

function explain(error: ErrorObject, schemas: Schemas): { key?: string; message: string } {
  const schema = error.parentSchema as Schema; // Ajv hands back a part of what we gave it.
  switch (error.keyword) {
    case 'additionalProperties': {
      const known = Object.keys(schema.properties ?? {});
      const accepted = known.length > 0 ? `use ${listed(known, 'or')}` : 'nothing is accepted here';
      return { key: error.params.additionalProperty, message: `is not known; ${accepted}` };
    }
    case 'required': {
      const key: string = error.params.missingProperty;
      return { key, message: `is required, and must be ${accepts(schema.properties?.[key] ?? {}, schemas)}` };
    }
    case 'discriminator': {
      const key: string = error.params.tag;
      const tags = (schema.oneOf ?? []).flatMap(
        (member) => valuesOf(resolved(member, schemas).properties?.[key]) ?? [],
      );
      return { key, message: `must be ${accepts({ enum: tags }, schemas)}` };
    }
    case 'unevaluatedProperties':
      return { key: error.params.unevaluatedProperty, message: 'is not known' };
    default: {
      const worded = WORDED.test(error.keyword) || (error.keyword === 'pattern' && schema.description);
      return { message: worded ? `must be ${accepts(schema, schemas)}` : (error.message ?? 'is not valid') };
    }
  }
}

function accepts(reference: Schema, schemas: Schemas): string {
  const schema = resolved(reference, schemas);
  const values = valuesOf(schema);
  if (values) return listed(values.map(String), 'or');
  if (schema.pattern && schema.description) return asPhrase(schema.description);
  switch ([schema.type].flat()[0]) {
    case 'integer':
      return `an integer${range(schema.minimum, schema.maximum, 'from')}`;
    case 'number':
      return `a number${range(schema.minimum, schema.maximum, 'from')}`;
    case 'boolean':
      return 'true or false';
    case 'string':
      return `a string${range(schema.minLength, schema.maxLength, 'of', ' characters')}`;
    case 'array':
      return `a list${range(schema.minItems, schema.maxItems, 'of', ' items')}`;
    default:
      return 'an object';
  }
}

function range(min: number | undefined, max: number | undefined, word: string, unit = ''): string {
  if (min !== undefined && max !== undefined) return ` ${word} ${min} to ${max}${unit}`;
  if (min !== undefined) return ` of at least ${min}${unit}`;
  return max === undefined ? '' : ` of at most ${max}${unit}`;
}

function asPhrase(sentence: string): string {
  return sentence.charAt(0).toLowerCase() + sentence.slice(1).replace(/\.$/, '');
}
