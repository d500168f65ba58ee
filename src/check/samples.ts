import { splitSchema } from '../contract/game-schemas';
import { nameOfRef, type Schema, type Schemas, valuesOf } from '../contract/schema';
import type { JsonSchema } from '../engine/game';
import type { Random } from '../engine/random';
import { isNested } from './json';

const MOST_DEPTH = 6;
/** Tried where a schema leaves a number unbounded. */
const USUAL_NUMBERS = [-1, 0, 1, 2, 3, 4, 5, 10, 100];

/** Makes up values from a schema, often at its bounds. It reads only the common keywords, so validate them. */
export class Sampler {
  readonly root: Schema;
  private readonly defs: Schemas;

  constructor(schema: JsonSchema) {
    ({ root: this.root, defs: this.defs } = splitSchema(schema));
  }

  /** Follows references. */
  spelt(schema: Schema, depth = 0): Schema {
    const { $ref, ...beside } = schema;
    if (!$ref || depth > MOST_DEPTH) return beside;
    const target = $ref === '#' ? this.root : this.defs[nameOfRef($ref)];
    return { ...this.spelt(target ?? {}, depth + 1), ...beside };
  }

  /** `undefined` where the schema gives no clue. */
  sample(random: Random, given: Schema = this.root, depth = 0): unknown {
    if (depth > MOST_DEPTH) return undefined;
    const schema = this.oneAlternative(given, random, 0);
    const values = valuesOf(schema);
    if (values) return random.pick(values);
    const inner = (part: Schema = {}): unknown => this.sample(random, part, depth + 1);

    switch (random.pick([schema.type ?? (schema.properties ? 'object' : 'any')].flat())) {
      case 'null':
        return null;
      case 'boolean':
        return random.below(2) === 1;
      case 'integer':
        return sampleInteger(schema, random);
      case 'number':
        return sampleInteger(schema, random) + random.pick([0, 0, 0.5]);
      case 'string':
        return random.pick([...'abcxyz']).repeat(Math.max(1, schema.minLength ?? 1));
      case 'array': {
        const places: Schema[] = Reflect.get(schema, 'prefixItems') ?? [];
        const least = Math.max(schema.minItems ?? 0, places.length);
        const length = Math.min(least + random.below(3), schema.maxItems ?? Infinity);
        return Array.from({ length }, (_, index) => inner(places[index] ?? schema.items) ?? null);
      }
      case 'object': {
        const entries = Object.entries(schema.properties ?? {})
          .filter(([name]) => schema.required?.includes(name) || random.below(3) > 0)
          .map(([name, part]) => [name, inner(part)]);
        return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
      }
      default:
        return undefined;
    }
  }

  /** One schema in place of a choice or a combination of several. */
  private oneAlternative(given: Schema, random: Random, depth: number): Schema {
    const { anyOf, oneOf = anyOf, allOf = [], ...own } = this.spelt(given);
    if (depth > MOST_DEPTH) return own;
    return [...allOf, ...(oneOf ? [random.pick(oneOf)] : [])]
      .filter(isNested)
      .map((part) => this.oneAlternative(part, random, depth + 1))
      .reduce(merged, own);
  }
}

function merged(one: Schema, other: Schema): Schema {
  const both = { ...one, ...other, required: [...(one.required ?? []), ...(other.required ?? [])] };
  return one.properties ? { ...both, properties: { ...one.properties, ...other.properties } } : both;
}

/** The least and the greatest whole number that a schema allows, where it says. */
export function boundsOf(schema: Schema): { least?: number; most?: number } {
  const above: unknown = Reflect.get(schema, 'exclusiveMinimum');
  const below: unknown = Reflect.get(schema, 'exclusiveMaximum');
  const { minimum, maximum } = schema;
  return {
    least: typeof above === 'number' ? Math.floor(above) + 1 : minimum && Math.ceil(minimum),
    most: typeof below === 'number' ? Math.ceil(below) - 1 : maximum && Math.floor(maximum),
  };
}

function sampleInteger(schema: Schema, random: Random): number {
  const { least = -Infinity, most = Infinity } = boundsOf(schema);
  const span = most - least + 1;
  if (span >= 1 && span <= 1000 && random.below(2) === 0) return least + random.below(span);
  const near = [least, least + 1, most - 1, most, ...USUAL_NUMBERS];
  const allowed = near.filter((value) => Number.isFinite(value) && value >= least && value <= most);
  return allowed.length > 0 ? random.pick(allowed) : 0;
}
