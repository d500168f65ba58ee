import { join } from 'node:path';

export const RECORDING = join(__dirname, 'recorded.json');

/** One real call of an operation, and its answer. */
export interface Exchange {
  operationId: string;
  /** Names the example. For an error, it is the code. */
  name: string;
  summary: string;
  parameters: Record<string, string | number | boolean>;
  /** A string is a game's notation. */
  body?: object | string;
  status: number;
  /** By media type. */
  answers: Record<string, unknown>;
}
