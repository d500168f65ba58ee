// The parts of OpenAPI that the reference shows.

export interface Schema {
  $ref?: string;
  type?: string | string[];
  description?: string;
  enum?: unknown[];
  default?: unknown;
  examples?: unknown[];
  items?: Schema;
  properties?: Record<string, Schema>;
  additionalProperties?: boolean | Schema;
  required?: string[];
  allOf?: Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  [keyword: string]: unknown;
}

export interface Parameter {
  name: string;
  in: 'path' | 'query' | 'header';
  description?: string;
  required?: boolean;
  schema: Schema;
  example?: string | number | boolean;
}

export interface Media {
  schema: Schema;
  examples?: Record<string, { $ref: string }>;
}

export interface Response {
  description: string;
  headers?: Record<string, { description: string }>;
  content?: Record<string, Media>;
  'x-renderings'?: Record<string, Media>;
}

export interface Operation {
  method: string;
  path: string;
  operationId: string;
  summary: string;
  description: string;
  tags: string[];
  security: Record<string, string[]>[];
  parameters: Parameter[];
  requestBody?: { content: Record<string, Media> };
  responses: Record<string, Response>;
}

interface Spec {
  info: { title: string; version: string; description: string };
  tags: { name: string; description: string }[];
  paths: Record<string, Record<string, Omit<Operation, 'method' | 'path'>>>;
  components: {
    securitySchemes: Record<string, { description: string }>;
    schemas: Record<string, Schema>;
    examples: Record<string, { summary: string; value: unknown }>;
  };
}

export interface Example {
  summary: string;
  type: string;
  text: string;
}

/** The server's address, with its prefix and no last slash. */
export const ROOT = new URL('..', import.meta.url).href.slice(0, -1);

export const spec: Spec = await (await fetch(`${ROOT}/openapi.json`)).json();

export const operations: Operation[] = Object.entries(spec.paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, operation]) => ({
    ...operation,
    path,
    method: method.toUpperCase(),
  })),
);

export function nameOfRef(ref: string): string {
  return ref.slice(ref.lastIndexOf('/') + 1);
}

/** What a schema comes to, once references and wrappers of a single part are seen through. */
export function resolved({ $ref, ...schema }: Schema): Schema {
  if ($ref) return { ...resolved(spec.components.schemas[nameOfRef($ref)] ?? {}), ...schema };
  const { allOf, anyOf, ...beside } = schema;
  const [only, ...others] = allOf ?? anyOf?.filter(({ type }) => type !== 'null') ?? [];
  return only && others.length === 0 ? { ...resolved(only), ...beside } : schema;
}

export function contentOf(response: Response): Record<string, Media> {
  return { ...response.content, ...response['x-renderings'] };
}

export function examplesOf(content: Record<string, Media> = {}): Example[] {
  return Object.entries(content).flatMap(([type, { examples = {} }]) =>
    Object.values(examples).map(({ $ref }) => {
      const { summary = '', value } = spec.components.examples[nameOfRef($ref)] ?? {};
      return { summary, type, text: typeof value === 'string' ? value : JSON.stringify(value, null, 2) };
    }),
  );
}
