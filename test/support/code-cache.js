// Preloaded into the processes that tests start. Hundreds of them compile the same files, so V8's compiled code is kept
// on disk. From version 22.8, Node can do that itself.
const { hash } = require('node:crypto');
const { mkdirSync, readFileSync, renameSync, writeFileSync } = require('node:fs');
const Module = require('node:module');
const { dirname, join, sep } = require('node:path');
const { cachedDataVersionTag } = require('node:v8');
const { Script } = require('node:vm');
const { threadId } = require('node:worker_threads');

const ROOT = join(__dirname, '../..');
const CACHED = ['dist', 'node_modules'].map((name) => join(ROOT, name) + sep);
const FOLDER = join(ROOT, 'node_modules/.cache/parlor-tests', String(cachedDataVersionTag()));
/** Only Node's own loader can run a program's first line, an ES module or an `import()`. */
const NOT_PLAIN = /^#!|^(import|export)\b|\bimport\(/m;

/** The scripts that had to be compiled, by the path at which each is to be kept. */
const compiled = new Map();
const loadAsUsual = Module.prototype._compile;

function loadThroughCache(source, filename, format) {
  if (format === 'module' || !CACHED.some((folder) => filename.startsWith(folder)) || NOT_PLAIN.test(source))
    return loadAsUsual.call(this, source, filename, format);

  // Named after the source, so that an edited file can never run as it was. The compiled code holds the file's path too.
  const path = join(FOLDER, hash('sha1', filename + source));
  const cachedData = ifPossible(() => readFileSync(path));
  const script = new Script(Module.wrap(source), { filename, cachedData });
  if (!cachedData || script.cachedDataRejected) compiled.set(path, script);
  const given = [this.exports, Module.createRequire(filename), this, filename, dirname(filename)];
  return script.runInThisContext().apply(this.exports, given);
}

/** By the exit, a script's code includes every function that has been called. */
function save() {
  mkdirSync(FOLDER, { recursive: true });
  for (const [path, script] of compiled) {
    const partial = `${path}.${process.pid}.${threadId}`;
    writeFileSync(partial, script.createCachedData());
    renameSync(partial, path);
  }
}

/** Some tests fill the disk or give up their rights, and their process must end as it would without a cache. */
function ifPossible(work) {
  try {
    return work();
  } catch {
    return undefined;
  }
}

if (Module.enableCompileCache) Module.enableCompileCache(FOLDER);
else {
  Module.prototype._compile = loadThroughCache;
  process.on('exit', () => ifPossible(save));
}
