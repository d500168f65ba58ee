import { mapSchema, nameOfRef, type Schema } from '../../src/contract/spec';

export type Schemas = Record<string, Schema>;

type TsoaSchema = Schema & { nullable?: boolean };

/** Rewrites a schema from tsoa's OpenAPI 3.0 as plain JSON Schema, which 3.1 is. */
export function plainSchema(schema: Schema): Schema {
  return mapSchema(schema, ({ nullable, ...rest }: TsoaSchema): Schema => {
    const { allOf, ...outer } = rest;
    const part: Schema = allOf?.length === 1 ? { ...allOf[0], ...outer } : rest;
    // Objects stay open, as later releases may add fields. `closed` shuts those of requests.
    delete part.additionalProperties;
    if (part.format === 'int32') delete part.format;
    if (part.description) part.description = part.description.replace(/\s*\n\s*/g, ' ');
    if (part.enum?.every(Number.isInteger)) part.type = 'integer';
    if (!nullable) return part;
    if (typeof part.type === 'string' && !part.enum) return { ...part, type: [part.type, 'null'] };
    const { description, ...inner } = part;
    return { description, anyOf: [inner, { type: 'null' }] };
  });
}

export function resolved(schema: Schema, schemas: Schemas): Schema {
  if (!schema.$ref) return schema;
  const target = schemas[nameOfRef(schema.$ref)];
  if (!target) throw new Error(`No schema ${schema.$ref}.`);
  return resolved(target, schemas);
}

/** The names that a schema refers to directly. */
export function referencesIn(schema: Schema): string[] {
  const names: string[] = [];
  mapSchema(schema, (part) => {
    if (part.$ref) names.push(nameOfRef(part.$ref));
    return part;
  });
  return names;
}

export function reachableFrom(roots: readonly Schema[], schemas: Schemas): Set<string> {
  const names = new Set(roots.flatMap(referencesIn));
  for (const name of names) for (const next of referencesIn(schemas[name] ?? {})) names.add(next);
  return names;
}

export function closed(schema: Schema): Schema {
  return mapSchema(schema, (part) => (part.properties ? { ...part, additionalProperties: false } : part));
}

/** A union of named objects that one property tells apart. */
export function taggedUnion(members: readonly Schema[], propertyName: string, schemas: Schemas): Schema {
  const mapping = members.map((member): [string, string] => {
    const tag = resolved(member, schemas).properties?.[propertyName]?.enum;
    if (!member.$ref || tag?.length !== 1)
      throw new Error(`${JSON.stringify(member)} has no fixed ${propertyName}.`);
    return [String(tag[0]), member.$ref];
  });
  return { oneOf: [...members], discriminator: { propertyName, mapping: Object.fromEntries(mapping) } };
}
