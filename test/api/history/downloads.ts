/** Reads RFC 4180 into an object for each row. */
export function parseCsv(text) {
  const rows = [[]];
  for (const [, quoted, bare, end] of text.slice(1).matchAll(/(?:"((?:[^"]|"")*)"|([^",\r\n]*))(,|\r\n)/gy)) {
    rows.at(-1).push(bare ?? quoted.replaceAll('""', '"'));
    if (end !== ',') rows.push([]);
  }
  const [header, ...records] = rows.slice(0, -1);
  return records.map((cells) => Object.fromEntries(cells.map((cell, index) => [header[index], cell])));
}

export async function download({ guest }, path, headers = {}) {
  const { body, type } = await guest.get(path).set(headers).responseType('blob').expect(200);
  return { type, text: body.toString() };
}

export async function csvRows(server, path) {
  return parseCsv((await download(server, path)).text);
}

export async function ndjsonRows(server, path) {
  const { text } = await download(server, path, { Accept: 'application/x-ndjson' });
  return text
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));
}
