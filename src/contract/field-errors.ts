import type { ErrorObject } from 'ajv';
import { listed } from '../engine/prose';
import type { FieldError } from '../engine/shapes';
import { fieldName } from './decoding';
import { nameOfRef, type Schema } from './spec';

const MOST_ERRORS = 10;

type Schemas = Record<string, Schema>;

/** Turns Ajv's errors into one sentence for each field, which says all that the field accepts. */
export function fieldErrorsOf(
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
        (member) => resolve(member, schemas).properties?.[key]?.enum ?? [],
      );
      return { key, message: `must be ${accepts({ enum: tags }, schemas)}` };
    }
    default:
      return { message: `must be ${accepts(schema, schemas)}` };
  }
}

function accepts(reference: Schema, schemas: Schemas): string {
  const schema = resolve(reference, schemas);
  if (schema.enum) return listed(schema.enum.map(String), 'or');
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

function resolve(schema: Schema, schemas: Schemas): Schema {
  return schema.$ref ? resolve(schemas[nameOfRef(schema.$ref)] ?? {}, schemas) : schema;
}
