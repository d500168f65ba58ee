/**
 * Reads server-sent events from the body of a `fetch` response, in a browser or in Node. `EventSource` won't do,
 * because it can't send a token. `id` is the last one seen, ready for `Last-Event-ID`. An event cut short by the
 * end of the stream is dropped, so resuming from that id loses nothing.
 */
export async function* readEvents(
  body: ReadableStream<Uint8Array>,
): AsyncGenerator<{ id: string; event: string; data: string }> {
  let id = '';
  let event = '';
  let data: string[] = [];
  for await (const line of readLines(body)) {
    if (line === '') {
      if (data.length > 0) yield { id, event: event || 'message', data: data.join('\n') };
      event = '';
      data = [];
      continue;
    }
    // A heartbeat starts with the colon, so it has no field name and matches nothing below.
    const [field, ...rest] = line.split(':');
    const value = rest.join(':').replace(/^ /, '');
    if (field === 'id') id = value;
    else if (field === 'event') event = value;
    else if (field === 'data') data.push(value);
  }
}

async function* readLines(body: ReadableStream<Uint8Array>): AsyncGenerator<string> {
  const reader = body.getReader();
  const decoder = new TextDecoder();
  let unfinished = '';
  let afterReturn = false;
  try {
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      const text = decoder.decode(chunk.value, { stream: true });
      if (text === '') continue;
      // A CRLF may be split between two chunks.
      const fresh: string = afterReturn && text.startsWith('\n') ? text.slice(1) : text;
      afterReturn = text.endsWith('\r');
      const lines = (unfinished + fresh).split(/\r\n|\r|\n/);
      unfinished = lines.pop() ?? '';
      yield* lines;
    }
  } finally {
    // Frees the connection when the caller stops early. A stream that broke has already thrown its error.
    await reader.cancel().catch(() => undefined);
  }
}
