import { useServer } from '../../support/server';

const server = useServer();

test.each(['/openapi.json', '/docs/reference.js', '/parlor.css', '/parlor.js'])(
  '%s is compressed for those who take it, and not sent again to those who have it',
  async (path) => {
    const ask = (headers) => fetch(server.url + path, { headers });
    const plain = await ask({ 'Accept-Encoding': 'identity' });
    const text = await plain.text();
    expect([plain.headers.get('Content-Encoding'), plain.headers.get('Vary')]).toEqual([
      null,
      'Accept-Encoding',
    ]);
    for (const encoding of ['br', 'gzip']) {
      const packed = await ask({ 'Accept-Encoding': encoding });
      expect([packed.headers.get('Content-Encoding'), (await packed.text()) === text]).toEqual([
        encoding,
        true,
      ]);
      expect(Number(packed.headers.get('Content-Length'))).toBeLessThan(text.length / 2);
    }
    await server.guest.get(path).set('If-None-Match', plain.headers.get('ETag')).expect(304);
  },
);

test('the web client has no lookbehind, which Safari lacks before 16.4', async () => {
  const script = await (await fetch(`${server.url}/parlor.js`)).text();
  expect(script.match(/.{0,30}\(\?<[=!].{0,30}/g)).toBeNull();
});
