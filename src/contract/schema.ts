/** The parts of JSON Schema that we read. A loaded game's schemas may use any other keyword too. */
export interface Schema {
  $ref?: string;
  $defs?: Schemas;
  type?: string | string[];
  description?: string;
  format?: string;
  const?: unknown;
  enum?: unknown[];
  default?: unknown;
  examples?: unknown[];
  minimum?: number;
  maximum?: number;
  minLength?: number;
  maxLength?: number;
  pattern?: string;
  minItems?: number;
  maxItems?: number;
  minProperties?: number;
  maxProperties?: number;
  items?: Schema;
  properties?: Schemas;
  required?: string[];
  additionalProperties?: boolean | Schema;
  unevaluatedProperties?: boolean | Schema;
  allOf?: Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  discriminator?: { propertyName: string; mapping?: Record<string, string> };
}

/** By name. */
export type Schemas = Record<string, Schema>;

/** The keywords that hold a schema or a list of them, and those that hold schemas by name. */
const NESTING = new Set([
  ...['items', 'prefixItems', 'contains', 'unevaluatedItems', 'allOf', 'anyOf', 'oneOf', 'not'],
  ...['if', 'then', 'else', 'additionalProperties', 'unevaluatedProperties', 'propertyNames'],
]);
const NAMING = new Set(['properties', 'patternProperties', 'dependentSchemas', '$defs']);

export function refTo(name: string): Schema & { $ref: string } {
  return { $ref: `#/components/schemas/${name}` };
}

export function nameOfRef(ref: string): string {
  return ref.slice(ref.lastIndexOf('/') + 1);
}

/** A copy in which `change` has been applied to every schema, innermost first. References are not followed. */
export function mapSchema(schema: Schema, change: (schema: Schema) => Schema): Schema {
  const inner = (part: unknown): unknown => {
    if (Array.isArray(part)) return part.map(inner);
    return typeof part === 'object' && part !== null ? mapSchema(part, change) : part;
  };
  const copy: Record<string, unknown> = { ...schema };
  for (const keyword of Object.keys(copy)) {
    const value = copy[keyword];
    if (NESTING.has(keyword)) copy[keyword] = inner(value);
    else if (NAMING.has(keyword) && value)
      copy[keyword] = Object.fromEntries(Object.entries(value).map(([name, part]) => [name, inner(part)]));
  }
  return change(copy);
}

/** The schema and all those inside it. */
export function partsOf(schema: Schema): Schema[] {
  const parts: Schema[] = [];
  mapSchema(schema, (part) => {
    parts.push(part);
    return part;
  });
  return parts;
}

export function resolved(schema: Schema, schemas: Schemas): Schema {
  if (!schema.$ref) return schema;
  const target = schemas[nameOfRef(schema.$ref)];
  if (!target) throw new Error(`No schema ${schema.$ref}.`);
  return resolved(target, schemas);
}

/** The names that a schema refers to directly. */
export function referencesIn(schema: Schema): string[] {
  return partsOf(schema).flatMap(({ $ref }) => ($ref ? [nameOfRef($ref)] : []));
}

export function reachableFrom(roots: readonly Schema[], schemas: Schemas): Set<string> {
  const names = new Set(roots.flatMap(referencesIn));
  for (const name of names) for (const next of referencesIn(schemas[name] ?? {})) names.add(next);
  return names;
}

/** Refuses unknown properties wherever the schema has not said what becomes of them. */
export function closed(schema: Schema): Schema {
  return mapSchema(schema, (part) =>
    part.properties && (part.additionalProperties ?? part.unevaluatedProperties) === undefined
      ? { ...part, additionalProperties: false }
      : part,
  );
}

/** The values that a schema lists, by `enum` or by `const`. */
export function valuesOf(schema: Schema | undefined): unknown[] | undefined {
  return schema?.const === undefined ? schema?.enum : [schema.const];
}

/** The one text that an object must have in this property, if there is one. */
export function tagOf(schema: Schema, propertyName: string): string | undefined {
  const [tag, ...others] = valuesOf(schema.properties?.[propertyName]) ?? [];
  const fixed = typeof tag === 'string' && others.length === 0 && schema.required?.includes(propertyName);
  return fixed ? tag : undefined;
}

/** A union of named objects. If one property tells them apart, it says so, which gives far clearer errors. */
export function unionOf(members: readonly Schema[], propertyName: string, schemas: Schemas): Schema {
  const mapping = new Map<string, string>();
  for (const member of members) {
    const tag = tagOf(resolved(member, schemas), propertyName);
    // Ajv keeps the tags in a plain object, where `constructor` is taken.
    if (tag !== undefined && !(tag in {}) && member.$ref) mapping.set(tag, member.$ref);
  }
  return mapping.size === members.length
    ? { oneOf: [...members], discriminator: { propertyName, mapping: Object.fromEntries(mapping) } }
    : { anyOf: [...members] };
}
