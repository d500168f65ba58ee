import type { ErrorObject, Options, ValidateFunction } from 'ajv';
import addFormats from 'ajv-formats';
import Ajv from 'ajv/dist/2020';
import { isBlank } from '../engine/labels';
import { listed } from '../engine/prose';
import type { FieldError } from '../engine/shapes';
import { bounded, fieldName, mostItemsIn } from './decoding';
import { choicesOf, type Mend, mend } from './mending';
import { invalidFields } from './problems';
import { VISIBLE } from './request-schemas';
import { mapSchema, nameOfRef, reachableFrom, resolved, type Schema, type Schemas, valuesOf } from './schema';

const MOST_ERRORS = 10;
/** One mend can bring the next misfit to light: a body's game, then a list in it, and then that list's items. */
const MOST_MENDING_PASSES = 8;
/** The keywords whose meaning `accepts` puts into words. Ajv words the others. */
const WORDED = /^(type|enum|const|m(in|ax)(imum|Length|Items))$/;

/** Throws `invalid-request` unless the value fits. `root` names the value, and `path` is where it sits. */
export type Check = (value: unknown, root: string, path?: string[]) => void;

/** Checks values against the spec's schemas. */
export class Validator {
  private readonly ajv: Ajv;
  /** The names of the schemas that Ajv has been given. */
  private readonly added = new Set<string>();
  private mostItems: number | undefined;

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
    addFormats(this.ajv).addFormat(VISIBLE, (text) => !isBlank(text));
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

  /** For a caller's value, before it is checked. No bound is lower than one that these schemas state. */
  bounded<T>(value: T): T {
    return bounded(value, [], (this.mostItems ??= mostItemsIn(this.schemas)));
  }

  /** With `mends`, the check changes in place what they can put right. Compiles on first use, which keeps start-up short. */
  checkOf(schema: Schema, mends: readonly Mend[] = []): Check {
    let validate: ValidateFunction | undefined;
    const mostPasses = mends.length > 0 ? MOST_MENDING_PASSES : 0;
    return (value, root, path = []) => {
      validate ??= this.compile(schema);
      for (let passes = 0; !validate(value); passes++) {
        const errors = validate.errors ?? [];
        if (passes === mostPasses || !mend(value, errors, this.schemas, mends))
          throw invalidFields(fieldErrorsOf(errors, this.schemas, root, path));
      }
    };
  }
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
    case 'discriminator':
      return {
        key: error.params.tag,
        message: `must be ${accepts({ enum: choicesOf(error, schemas) }, schemas)}`,
      };
    case 'unevaluatedProperties':
      return { key: error.params.unevaluatedProperty, message: 'is not known' };
    case 'pattern': {
      // Ajv's own message would show the regular expression.
      const message = `must be ${accepts(schema, schemas)}`;
      return error.propertyName === undefined
        ? { message }
        : { key: error.propertyName, message: `is not known; a name here ${message}` };
    }
    case 'format':
      if (error.params.format === VISIBLE) return { message: 'must not be blank' };
      return { message: `must be a string in the format ${error.params.format}` };
    default:
      return {
        message: WORDED.test(error.keyword)
          ? `must be ${accepts(schema, schemas)}`
          : (error.message ?? 'is not valid'),
      };
  }
}

function accepts(reference: Schema, schemas: Schemas): string {
  const schema = resolved(reference, schemas);
  const values = valuesOf(schema);
  if (values) return listed(values.map(String), 'or');
  if (schema.pattern) return schema.description ? asPhrase(schema.description) : patterned(schema);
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

/** For a schema that has no words for its pattern. */
function patterned({ minLength, maxLength, examples = [], default: preset }: Schema): string {
  const example = examples[0] ?? preset;
  const form =
    example === undefined ? 'in the form that its schema gives' : `such as ${JSON.stringify(example)}`;
  return `a string${range(minLength, maxLength, 'of', ' characters')} ${form}`;
}

function range(min: number | undefined, max: number | undefined, word: string, unit = ''): string {
  if (min !== undefined && max !== undefined) return ` ${word} ${min} to ${max}${unit}`;
  if (min !== undefined) return ` of at least ${min}${unit}`;
  return max === undefined ? '' : ` of at most ${max}${unit}`;
}

function asPhrase(sentence: string): string {
  return sentence.charAt(0).toLowerCase() + sentence.slice(1).replace(/\.$/, '');
}
