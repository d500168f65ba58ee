import { readEvents } from '../../src/clients/sdk/events';

function streamOf(text, chunkSize, cancel = undefined) {
  const bytes = new TextEncoder().encode(text);
  let sent = 0;
  return new ReadableStream({
    pull: (stream) =>
      sent < bytes.length ? stream.enqueue(bytes.subarray(sent, (sent += chunkSize))) : stream.close(),
    cancel,
  });
}

async function eventsIn(body) {
  const events = [];
  for await (const event of readEvents(body)) events.push(event);
  return events;
}

test.each(['\n', '\r\n', '\r'])(
  'events read the same wherever the chunks break, with %j line ends',
  async (end) => {
    const lines = [
      ': heartbeat',
      '',
      'id: 4-2',
      'event: update',
      'data: {"a":"🐙"}',
      '',
      'data:one',
      'data: two',
      '',
      '',
    ];
    for (const chunkSize of [1, 2, 3, 7, 1000]) {
      expect(await eventsIn(streamOf(lines.join(end), chunkSize))).toEqual([
        { id: '4-2', event: 'update', data: '{"a":"🐙"}' },
        { id: '4-2', event: 'message', data: 'one\ntwo' },
      ]);
    }
  },
);

test('an event that the end of the stream cuts short is dropped', async () => {
  expect(await eventsIn(streamOf('id: 1\ndata: whole\n\nid: 2\ndata: half\n', 5))).toEqual([
    { id: '1', event: 'message', data: 'whole' },
  ]);
});

test('a reader that stops early cancels the stream', async () => {
  const cancel = jest.fn();
  const events = readEvents(streamOf('data: more\n\n'.repeat(100), 12, cancel));
  await events.next();
  await events.return(undefined);
  expect(cancel).toHaveBeenCalledTimes(1);
});

test('a byte order mark, unknown fields and an event with no data are passed over', async () => {
  const text = '\uFEFFdata: one\nretry: soon\ncolour: red\n\nevent: empty\n\ndata\n\n';
  for (const chunkSize of [1, 1000]) {
    expect(await eventsIn(streamOf(text, chunkSize))).toEqual([
      { id: '', event: 'message', data: 'one' },
      { id: '', event: 'message', data: '' },
    ]);
  }
});
