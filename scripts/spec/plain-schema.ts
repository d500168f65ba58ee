import { mapSchema, type Schema } from '../../src/contract/schema';

type TsoaSchema = Schema & { nullable?: boolean };

/** Rewrites a schema from tsoa's OpenAPI 3.0 as plain JSON Schema, which 3.1 is. */
export function plainSchema(schema: Schema): Schema {
  return mapSchema(schema, ({ nullable, ...rest }: TsoaSchema): Schema => {
    const { allOf, ...outer } = rest;
    const part: Schema = allOf?.length === 1 ? { ...allOf[0], ...outer } : rest;
    // Objects stay open, as later releases may add fields. `closed` shuts those of requests.
    if (typeof part.additionalProperties !== 'object') delete part.additionalProperties;
    else if (Object.keys(part.properties ?? {}).length === 0) delete part.properties;
    if (part.format === 'int32') delete part.format;
    if (part.description) part.description = part.description.replace(/\s*\n\s*/g, ' ');
    if (part.enum?.every(Number.isInteger)) part.type = 'integer';
    if (!nullable) return part;
    if (typeof part.type === 'string' && !part.enum) return { ...part, type: [part.type, 'null'] };
    const { description, ...inner } = part;
    return { description, anyOf: [inner, { type: 'null' }] };
  });
}
