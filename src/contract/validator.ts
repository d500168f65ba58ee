import type { Options } from 'ajv';
import Ajv from 'ajv/dist/2020';
import addFormats from 'ajv-formats';
import { fieldErrorsOf } from './field-errors';
import { invalidFields } from './problems';
import { mapSchema, nameOfRef, type Schema } from './spec';

/** Throws `invalid-request` unless the value fits. `root` names the value, and `path` is where it sits. */
export type Check = (value: unknown, root: string, path?: string[]) => void;

/** Checks values against the spec's schemas. */
export class Validator {
  private readonly ajv: Ajv;

  constructor(
    private readonly schemas: Record<string, Schema>,
    options: Options = {},
  ) {
    this.ajv = new Ajv({
      allErrors: true,
      verbose: true,
      discriminator: true,
      strict: false,
      strictNumbers: true,
      validateSchema: false,
      ...options,
    });
    addFormats(this.ajv);
    for (const [name, schema] of Object.entries(schemas)) this.ajv.addSchema(forAjv(schema), name);
  }

  /** Compiles on first use, which keeps start-up short. */
  checkOf(schema: Schema): Check {
    let validate: ReturnType<Ajv['compile']> | undefined;
    return (value, root, path = []) => {
      validate ??= this.ajv.compile(forAjv(schema));
      if (validate(value)) return;
      throw invalidFields(fieldErrorsOf(validate.errors ?? [], this.schemas, root, path));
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
