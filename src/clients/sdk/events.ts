import { createParser, type EventSourceMessage } from 'eventsource-parser';

/**
 * Reads server-sent events from the body of a `fetch` response, in a browser or in Node. `EventSource` won't do,
 * because it can't send a token. `id` is the last that an event had, ready for `Last-Event-ID`. An event cut short
 * by the end of the stream is dropped, so resuming from that id loses nothing. `onChunk` hears of all that
 * arrives, heartbeats included.
 */
export async function* readEvents(
  body: ReadableStream<Uint8Array>,
  onChunk?: () => void,
): AsyncGenerator<{ id: string; event: string; data: string }> {
  const parsed: EventSourceMessage[] = [];
  const parser = createParser({ onEvent: (message) => parsed.push(message) });
  // Safari cannot iterate over a stream.
  const reader = body.getReader();
  const decoder = new TextDecoder();
  let id = '';
  let afterReturn = false;
  try {
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      onChunk?.();
      const text = decoder.decode(chunk.value, { stream: true });
      if (text === '') continue;
      // The parser would hold back a line that ends a chunk with CR, in case an LF follows.
      parser.feed((afterReturn ? text.replace(/^\n/, '') : text).replace(/\r$/, '\r\n'));
      afterReturn = text.endsWith('\r');
      for (const message of parsed.splice(0)) {
        id = message.id ?? id;
        yield { id, event: message.event ?? 'message', data: message.data };
      }
    }
  } finally {
    // Frees the connection when the caller stops early. A stream that broke has already thrown its error.
    await reader.cancel().catch(() => undefined);
  }
}
