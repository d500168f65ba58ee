import { useEffect, useRef, useState } from 'preact/hooks';
import { credentialFor, learnFrom } from './kept';
import { type Operation, type Parameter, ROOT } from './spec';

/** An export may be far longer than a page can hold. */
const MOST_CHARACTERS = 500_000;

export interface Filled {
  values: Record<string, string>;
  accept: string;
  body: string | undefined;
}

export interface Answer {
  /** The status, and how the reading ended if it did so early. */
  heading: string;
  ok: boolean;
  text: string;
  /** Whether more may come. */
  open: boolean;
}

function partsOf(
  operation: Operation,
  { values, accept, body }: Filled,
): { url: string; headers: [string, string][] } {
  const given = (place: Parameter['in']): [string, string][] =>
    operation.parameters.flatMap(({ name, in: where }) => {
      const value = values[name]?.trim();
      return where === place && value ? [[name, value]] : [];
    });
  const path = operation.path.replace(/\{(\w+)\}/g, (_, name) =>
    encodeURIComponent(values[name]?.trim() ?? ''),
  );
  const query = String(new URLSearchParams(given('query')));
  const headers = given('header');
  if (accept && accept !== 'application/json') headers.push(['Accept', accept]);
  if (body) headers.push(['Content-Type', /^\s*[{"]/.test(body) ? 'application/json' : 'text/plain']);
  return { url: `${ROOT}${path}${query && `?${query}`}`, headers };
}

/** The same request for a shell, with a variable where the secret goes. */
export function curlOf(operation: Operation, filled: Filled): string {
  const quoted = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;
  const { url, headers } = partsOf(operation, filled);
  const scheme = credentialFor(operation)?.scheme;
  return [
    `curl ${operation.method === 'GET' ? '-N' : `-X ${operation.method}`} ${quoted(url)}`,
    ...(scheme ? [`-H "Authorization: Bearer $${scheme === 'bearer' ? 'TOKEN' : 'KEY'}"`] : []),
    ...headers.map((header) => `-H ${quoted(header.join(': '))}`),
    ...(filled.body ? [`--data-raw ${quoted(filled.body)}`] : []),
  ].join(' \\\n  ');
}

/** Sends a request, and shows its answer as it arrives, so a stream too. */
export function useSending(operation: Operation): {
  answer: Answer | undefined;
  send: (filled: Filled) => void;
  stop: () => void;
} {
  const [answer, setAnswer] = useState<Answer>();
  const current = useRef<AbortController>();
  const stop = (): void => current.current?.abort();
  useEffect(() => stop, []);

  function send(filled: Filled): void {
    stop();
    const mine = (current.current = new AbortController());
    void exchange(operation, filled, mine.signal, (next) => current.current === mine && setAnswer(next));
  }
  return { answer, send, stop };
}

async function exchange(
  operation: Operation,
  filled: Filled,
  signal: AbortSignal,
  show: (answer: Answer) => void,
): Promise<void> {
  let answer: Answer = { heading: 'Waiting for the answer', ok: true, text: '', open: true };
  const update = (change: Partial<Answer>): void => show((answer = { ...answer, ...change }));
  const { url, headers } = partsOf(operation, filled);
  const credential = credentialFor(operation);
  if (credential) headers.push(['Authorization', `Bearer ${credential.value}`]);
  update({});
  try {
    const response = await fetch(url, { method: operation.method, headers, body: filled.body, signal });
    const heading = `${response.status} ${response.statusText}`.trim();
    update({ heading, ok: response.ok });
    for await (const piece of piecesOf(response)) {
      update({ text: answer.text + piece });
      if (answer.text.length > MOST_CHARACTERS)
        return update({ heading: `${heading}, cut short here: curl gets it all`, open: false });
    }
    const { text } = answer;
    const isJson = /[/+]json\b/.test(response.headers.get('Content-Type') ?? '');
    // The answer stands even if nothing can be learnt from it.
    if (response.ok) await learnFrom(operation, response, text).catch(() => undefined);
    update({ text: isJson ? JSON.stringify(JSON.parse(text), null, 2) : text, open: false });
  } catch (error) {
    const ending = signal.aborted ? { heading: 'Stopped' } : { heading: `It failed: ${error}`, ok: false };
    update({ ...ending, open: false });
  }
}

async function* piecesOf({ body }: Response): AsyncGenerator<string> {
  if (!body) return;
  // Safari cannot iterate over a stream.
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  try {
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) yield piece.value;
  } finally {
    await reader.cancel().catch(() => undefined);
  }
}
