import { isDeepStrictEqual } from 'node:util';
import { mapSchema, nameOfRef, partsOf, reachableFrom, refTo, type Schema, type Schemas } from './schema';

// How a request's schema differs from an answer's: it refuses unknown fields and blank names, and takes `null` for an
// optional field.

const LEFT_OUT: Schema = { type: 'null', description: 'The same as leaving it out.' };

/** Says that each optional field may be `null`. One for which `null` has a meaning of its own keeps that. */
export function withNullAsLeftOut(schema: Schema): Schema {
  return mapSchema(schema, (part) => {
    if (!part.properties) return part;
    const properties = Object.entries(part.properties).map(([name, field]) => {
      if (part.required?.includes(name) || isNullable(field)) return [name, field];
      const { description, default: preset, ...value } = field;
      return [name, { description, default: preset, anyOf: [value, LEFT_OUT] }];
    });
    return { ...part, properties: Object.fromEntries(properties) };
  });
}

/** Undoes that, for a check that drops such a `null` itself, and whose errors should not speak of it. */
export function withoutNullAsLeftOut(schema: Schema): Schema {
  return mapSchema(schema, (part) => {
    const { anyOf: [value, other] = [], ...beside } = part;
    return isDeepStrictEqual(other, LEFT_OUT) ? { ...value, ...beside } : part;
  });
}

/** A `format` of our own, for text of which something can be seen. The published spec does not use it. */
export const VISIBLE = 'visible';
const NAMES = ['Label', 'TournamentName'];

/** Refuses new names that are blank to the eye. Answers and transcripts may still have those of an earlier release. */
export function withVisibleNames(schemas: Schemas): Schemas {
  const named = NAMES.filter((name) => name in schemas);
  return {
    ...schemas,
    ...Object.fromEntries(named.map((name) => [name, { ...schemas[name], format: VISIBLE }])),
  };
}

function isNullable({ type, anyOf = [] }: Schema): boolean {
  return [type].flat().includes('null') || anyOf.some(isNullable);
}

/**
 * Opens every schema of an answer to the fields of later releases. Where requests use one too, as they do `Clock`,
 * they get a strict copy: `ClockInput`.
 */
export function withOpenAnswers(schemas: Schemas, requests: Schema[], answers: Schema[]): Schemas {
  const requested = reachableFrom(requests, schemas);
  const answered = reachableFrom(answers, schemas);
  const isStrict = (name: string): boolean =>
    [...reachableFrom([refTo(name)], schemas)].some((one) => partsOf(schemas[one] ?? {}).some(isClosed));

  const copies = new Map<string, string>();
  for (const name of [...requested].filter((one) => answered.has(one) && isStrict(one))) {
    if (requests.some(({ $ref }) => $ref === refTo(name).$ref))
      throw new Error(
        `${name} is both a whole request and a part of an answer. Give the request its own type.`,
      );
    let copy = `${name}Input`;
    while (copy in schemas) copy += 'Input';
    copies.set(name, copy);
  }

  const result = { ...schemas };
  for (const name of answered) result[name] = opened(schemas[name] ?? {});
  for (const name of requested) {
    if (copies.has(name) || !answered.has(name))
      result[copies.get(name) ?? name] = relinked(schemas[name] ?? {}, copies);
  }
  return result;
}

function isClosed({ additionalProperties, unevaluatedProperties }: Schema): boolean {
  return additionalProperties === false || unevaluatedProperties === false;
}

function opened(schema: Schema): Schema {
  return mapSchema(schema, (part) => {
    if (part.additionalProperties === false) delete part.additionalProperties;
    if (part.unevaluatedProperties === false) delete part.unevaluatedProperties;
    // Once open, an object may fit several alternatives, unless a tag tells them apart.
    const { oneOf, ...rest } = part;
    return oneOf && !part.discriminator && !part.anyOf ? { ...rest, anyOf: oneOf } : part;
  });
}

function relinked(schema: Schema, names: ReadonlyMap<string, string>): Schema {
  const link = (ref: string): string => refTo(names.get(nameOfRef(ref)) ?? nameOfRef(ref)).$ref;
  return mapSchema(schema, (part) => {
    if (part.$ref) part.$ref = link(part.$ref);
    if (!part.discriminator?.mapping) return part;
    const mapping = Object.entries(part.discriminator.mapping).map(([tag, ref]) => [tag, link(ref)]);
    return { ...part, discriminator: { ...part.discriminator, mapping: Object.fromEntries(mapping) } };
  });
}
