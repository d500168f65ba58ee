import type { VNode } from 'preact';
import { nameOfRef, resolved, type Schema } from './spec';
import { Fold, Inline } from './text';

const LIMITS = {
  minimum: 'at least #',
  maximum: 'at most #',
  minLength: 'length at least #',
  maxLength: 'length at most #',
  minItems: 'at least # in the list',
  maxItems: 'at most # in the list',
  default: 'default #',
};

/** `Seat[]`, `integer or null`, `"warn" or "move"`. */
function typeOf(schema: Schema): string {
  const { $ref, allOf, oneOf, anyOf = oneOf, items, type = 'any' } = schema;
  if ($ref) {
    const target = resolved(schema);
    return isPlain(target) ? typeOf(target) : nameOfRef($ref);
  }
  if (allOf) return allOf.map(typeOf).join(' and ');
  if (anyOf) return anyOf.map(typeOf).join(' or ');
  const values = schema.const === undefined ? schema.enum : [schema.const];
  if (values) return values.map((value) => JSON.stringify(value)).join(' or ');
  const named = (one: string): string =>
    one === 'array' && items ? `${typeOf(items).replace(/^.* .*$/, '($&)')}[]` : one;
  return [type].flat().map(named).join(' or ');
}

function isPlain({ type }: Schema): boolean {
  return typeof type === 'string' && type !== 'object';
}

/** A type in a few words, with its limits. */
export function factsOf(schema: Schema): string {
  const target = resolved(schema);
  const limits = Object.entries(LIMITS).flatMap(([keyword, words]) => {
    const value = target[keyword] ?? null;
    return value === null ? [] : [words.replace('#', () => JSON.stringify(value))];
  });
  return [typeOf(schema), ...limits].join(', ');
}

/** The fields of an object or of a list's items, or the members of a union. */
function partsOf(schema: Schema): ShapeProps[] {
  const { items, properties = {}, required = [], additionalProperties, ...rest } = resolved(schema);
  if (items) return partsOf(items);
  const members = rest.oneOf ?? rest.anyOf ?? rest.allOf ?? [];
  return [
    ...Object.entries(properties).map(([name, field]) => ({
      name: required.includes(name) ? name : `${name}?`,
      schema: field,
    })),
    ...(typeof additionalProperties === 'object' ? [{ name: '[key]', schema: additionalProperties }] : []),
    ...members.map((member) => ({ schema: member })),
  ];
}

interface ShapeProps {
  name?: string;
  schema: Schema;
  startsOpen?: boolean;
}

/** A schema as a tree, which unfolds a level at a time. */
export function Shape({ name, schema, startsOpen }: ShapeProps): VNode {
  const parts = partsOf(schema);
  const { description, oneOf, anyOf = oneOf } = resolved(schema);
  const line = (
    <>
      {name && <b>{name} </b>}
      <span class="type">{factsOf(schema)}</span>{' '}
      <small>
        <Inline text={description} />
      </small>
    </>
  );
  if (parts.length === 0) return <p class="leaf">{line}</p>;
  return (
    <Fold class="shape" summary={line} startsOpen={startsOpen}>
      {anyOf && <small>One of:</small>}
      {parts.map((part) => (
        <Shape {...part} />
      ))}
    </Fold>
  );
}
