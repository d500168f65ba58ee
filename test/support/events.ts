import { once } from 'node:events';
import { get } from 'node:http';
import { createInterface } from 'node:readline';
import { builtIn } from './conformance';

/** Opens a stream of server-sent events. `next()` gives `{ id, update }`, or `null` once it has ended. */
export async function openEvents(url, headers = {}, contract = builtIn) {
  const request = get(url, { headers, agent: false });
  const [response] = await once(request, 'response');
  request.on('error', () => {});
  const reader = createInterface({ input: response }).on('error', () => {});
  response.on('close', () => reader.close());
  const lines = reader[Symbol.asyncIterator]();

  async function next() {
    const fields = {};
    for (;;) {
      const { value: line, done } = await lines.next().catch(() => ({ done: true }));
      if (done) return null;
      if (line === '' && fields.data) break;
      const [, name, value] = /^(\w+): ?(.*)$/s.exec(line) ?? [];
      if (name) fields[name] = value;
    }
    expect(fields.event).toBe('update');
    const update = JSON.parse(fields.data);
    contract.expectToFit('Update', update);
    return { id: fields.id, update };
  }
  return { status: response.statusCode, headers: response.headers, next, close: () => request.destroy() };
}
