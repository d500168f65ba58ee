import type { Schema, Schemas } from './schema';

// The parts of OpenAPI that we read.

export interface Parameter {
  name: string;
  in: 'path' | 'query' | 'header';
  description?: string;
  required?: boolean;
  style?: 'deepObject';
  explode?: boolean;
  schema: Schema;
  example?: unknown;
  examples?: Record<string, Example>;
  allowEmptyValue?: boolean;
}

export type Content = Record<string, { schema: Schema; example?: unknown }>;

export interface Response {
  description: string;
  headers?: Record<string, { description: string; schema: Schema }>;
  content?: Content;
  /** The forms that `Accept` may ask for in place of JSON. In `content`, they would spoil generated types. */
  'x-renderings'?: Content;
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

export interface Example {
  summary: string;
  value: unknown;
}

export interface Spec {
  openapi: string;
  info: { title: string; version: string; description?: string };
  servers: { url: string; description: string }[];
  paths: Record<string, Record<string, Operation>>;
  components: { schemas: Schemas; examples?: Record<string, Example> };
}

export function operationsOf(spec: Spec): { path: string; method: string; operation: Operation }[] {
  return Object.entries(spec.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ path, method, operation })),
  );
}

/** Every form of an answer, by media type. */
export function contentOf(response: Response | undefined): Content {
  return { ...response?.content, ...response?.['x-renderings'] };
}

/** Whether it answers `Accept: text/plain`, errors included. */
export function answersText({ responses }: Operation): boolean {
  return 'text/plain' in contentOf(responses['400']);
}

/** The schemas that operations name directly: in what they take, and in what they answer. */
export function rootsOf(spec: Spec): { requests: Schema[]; answers: Schema[] } {
  const schemasIn = (content: Content = {}): Schema[] => Object.values(content).map(({ schema }) => schema);
  const operations = operationsOf(spec).map(({ operation }) => operation);
  return {
    requests: operations.flatMap(({ requestBody, parameters = [] }) => [
      ...schemasIn(requestBody?.content),
      ...parameters.map(({ schema }) => schema),
    ]),
    answers: operations.flatMap(({ responses }) =>
      Object.values(responses).flatMap(({ content }) => schemasIn(content)),
    ),
  };
}
