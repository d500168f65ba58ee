import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The parts of JSON Schema that the spec uses. */
export interface Schema {
  $ref?: string;
  type?: string | string[];
  description?: string;
  format?: string;
  enum?: unknown[];
  default?: unknown;
  minimum?: number;
  maximum?: number;
  minLength?: number;
  maxLength?: number;
  pattern?: string;
  minItems?: number;
  maxItems?: number;
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: boolean | Schema;
  allOf?: Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  discriminator?: { propertyName: string; mapping?: Record<string, string> };
}

export interface Parameter {
  name: string;
  in: 'path' | 'query' | 'header';
  description?: string;
  required?: boolean;
  schema: Schema;
  example?: unknown;
}

export type Content = Record<string, { schema: Schema; example?: unknown }>;

export interface Response {
  description: string;
  headers?: Record<string, { description: string; schema: Schema }>;
  content?: Content;
}

export interface Operation {
  operationId: string;
  summary?: string;
  description?: string;
  tags?: string[];
  /** An empty entry means that a token is optional. */
  security?: Record<string, string[]>[];
  parameters?: Parameter[];
  requestBody?: { description?: string; required?: boolean; content: Content };
  responses: Record<string, Response>;
}

export interface Spec {
  openapi: string;
  info: { title: string; version: string; description?: string };
  paths: Record<string, Record<string, Operation>>;
  components: { schemas: Record<string, Schema> };
}

export const SPEC_FILE = join(__dirname, '../../openapi/openapi.json');

export function loadSpec(): Spec {
  return JSON.parse(readFileSync(SPEC_FILE, 'utf8'));
}

export function operationsOf(spec: Spec): { path: string; method: string; operation: Operation }[] {
  return Object.entries(spec.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ path, method, operation })),
  );
}

export function refTo(name: string): Schema & { $ref: string } {
  return { $ref: `#/components/schemas/${name}` };
}

export function nameOfRef(ref: string): string {
  return ref.slice(ref.lastIndexOf('/') + 1);
}

/** `tic-tac-toe` names its schemas `TicTacToe…`. */
export function schemaPrefix(gameId: string): string {
  return gameId.replace(/(?:^|-)(.)/g, (_, letter: string) => letter.toUpperCase());
}

/** A copy in which `change` has been applied to every schema, innermost first. References are not followed. */
export function mapSchema(schema: Schema, change: (schema: Schema) => Schema): Schema {
  const inner = (part: Schema): Schema => mapSchema(part, change);
  const copy = { ...schema };
  if (copy.items) copy.items = inner(copy.items);
  if (copy.properties) {
    copy.properties = Object.fromEntries(
      Object.entries(copy.properties).map(([key, part]) => [key, inner(part)]),
    );
  }
  for (const keyword of ['allOf', 'anyOf', 'oneOf'] as const) {
    const parts = copy[keyword];
    if (parts) copy[keyword] = parts.map(inner);
  }
  return change(copy);
}
