// A Prisma generator that only writes down the data model, as Prisma has parsed it. Prisma sends it JSON-RPC on
// standard input, and reads the answers from standard error.
const { writeFileSync } = require('node:fs');
const { createInterface } = require('node:readline');

createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params } = JSON.parse(line);
  if (method === 'generate')
    writeFileSync(params.generator.output.value, JSON.stringify(params.dmmf.datamodel));
  const result = method === 'getManifest' ? { manifest: { defaultOutput: 'datamodel.json' } } : null;
  console.error(JSON.stringify({ jsonrpc: '2.0', id, result }));
});
