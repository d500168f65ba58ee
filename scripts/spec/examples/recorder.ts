import { randomUUID } from 'node:crypto';
import { contentOf, type Operation, operationsOf } from '../../../src/contract/openapi';
import { specFor } from '../../../src/contract/spec';
import { games } from '../../../src/games';
import type { Exchange } from './exchange';

const TOKENS = /parlor_[0-9a-f]{48}/g;
const NOT_A_TOKEN = 'parlor_EXAMPLE_ONLY';
const METRIC_LINES = 11;

export interface Request extends Partial<Pick<Exchange, 'parameters' | 'body'>> {
  token?: string;
  /** The Idempotency-Key. */
  key?: string;
  /** Whether to call again for the text rendering. It is not, where a second call would be refused. */
  repeatable?: boolean;
}

interface Answer {
  status: number;
  type: string;
  text: string;
}

/** Calls operations by their ids, and notes the calls that are to be examples. */
export class Recorder {
  readonly exchanges: Exchange[] = [];
  private readonly operations = operationsOf(specFor(games));
  url = '';

  /** A call that only sets the stage. */
  async do<T>(operationId: string, request: Request = {}): Promise<T> {
    const { status, text } = await this.send(operationId, request);
    if (status >= 400) throw new Error(`${operationId} was refused: ${text}`);
    return JSON.parse(text);
  }

  /** A call that must succeed. `T` is the answer's type, where that is JSON. */
  async show<T>(operationId: string, name: string, summary: string, request: Request = {}): Promise<T> {
    const { status, answers, first } = await this.exchange(operationId, request);
    if (status >= 400) throw new Error(`${operationId} (${name}) was refused: ${first.text}`);
    const { parameters = {}, body } = request;
    this.exchanges.push({ operationId, name, summary, parameters, body, status, answers });
    return JSON.parse(first.type === 'application/json' ? first.text : 'null');
  }

  /** A call that must be refused with this code. */
  async provoke(operationId: string, code: string, request: Request = {}): Promise<void> {
    const { status, answers, first } = await this.exchange(operationId, request);
    const { code: given, title } = JSON.parse(first.text);
    if (given !== code) throw new Error(`${operationId} did not give ${code}: ${first.text.slice(0, 500)}`);
    this.exchanges.push({ operationId, name: code, summary: title, parameters: {}, status, answers });
  }

  /** Under one key, the second call gets the first one's answer, so JSON and text show the same moment. */
  private async exchange(
    operationId: string,
    { key = randomUUID(), repeatable = true, ...request }: Request,
  ): Promise<Pick<Exchange, 'status' | 'answers'> & { first: Answer }> {
    const first = await this.send(operationId, { ...request, key });
    const content = contentOf(this.find(operationId).operation.responses[first.status]);
    const hasText = repeatable && first.type !== 'text/plain' && 'text/plain' in content;
    const all = hasText ? [first, await this.send(operationId, { ...request, key }, 'text/plain')] : [first];
    if (all.some(({ status }) => status !== first.status))
      throw new Error(`${operationId} is not repeatable.`);
    const answers = Object.fromEntries(all.map((answer) => [answer.type, publishable(operationId, answer)]));
    return { status: first.status, answers, first };
  }

  private async send(operationId: string, request: Request, accept = '*/*'): Promise<Answer> {
    const { token, key, parameters = {}, body } = request;
    const { path, method } = this.find(operationId);
    const filled = path.replace(/\{(\w+)\}/g, (_, name: string) =>
      encodeURIComponent(parameters[name] ?? ''),
    );
    const url = new URL(filled, this.url);
    for (const [name, value] of Object.entries(parameters)) {
      if (!path.includes(`{${name}}`)) url.searchParams.set(name, String(value));
    }
    const response = await fetch(url, {
      method: method.toUpperCase(),
      headers: {
        Accept: accept,
        ...(token && { Authorization: `Bearer ${token}` }),
        ...(key && { 'Idempotency-Key': key }),
      },
      body: typeof body === 'object' ? JSON.stringify(body) : body,
    });
    const [type = ''] = (response.headers.get('Content-Type') ?? '').split(';');
    const text = type === 'text/event-stream' ? await firstEvent(response) : await response.text();
    return { status: response.status, type, text };
  }

  private find(operationId: string): { path: string; method: string; operation: Operation } {
    const found = this.operations.find(({ operation }) => operation.operationId === operationId);
    if (!found) throw new Error(`The spec has no operation ${operationId}.`);
    return found;
  }
}

async function firstEvent({ body }: Response): Promise<string> {
  let text = '';
  for await (const piece of body?.pipeThrough(new TextDecoderStream()) ?? []) {
    text += piece;
    if (text.endsWith('\n\n')) break;
  }
  return text;
}

/** As it came, except that no token is kept, and only the first of the metrics. */
function publishable(operationId: string, { type, text }: Answer): unknown {
  if (operationId === 'getMetrics') return text.split('\n').slice(0, METRIC_LINES).join('\n');
  const harmless = text.replace(TOKENS, NOT_A_TOKEN);
  return /[/+]json$/.test(type) ? JSON.parse(harmless) : harmless;
}
