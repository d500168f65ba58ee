// Jest gives each test file a sandbox, and loads every module into it anew. For a file that boots a server that costs
// more than its tests do, and all code runs several times slower there. This runtime leaves the loading to Node, so a
// worker loads the product and its packages once, and they stay compiled for all of its test files.
const asyncHooks = require('node:async_hooks');
const { readFileSync } = require('node:fs');
const { createRequire } = require('node:module');
const { join, sep } = require('node:path');
const { default: JestRuntime } = require('jest-runtime');

const SOURCE = join(__dirname, '../../src') + sep;
const TESTS = join(__dirname, '..') + sep;
/** It compiles the spec's schemas, which takes long, and holds nothing of any one test. */
const CONFORMANCE = join(__dirname, 'conformance.ts');
/** These work only in Jest's sandbox, so a test file that calls one of them runs there. */
const NEEDS_SANDBOX = /\bjest\s*\.(mock|doMock|isolateModules|resetModules|useFakeTimers)/;

/** For each file that this worker has compiled, the path of its source map. */
const sourceMaps = new Map();
const workerConsole = console;

/** Jest makes one for each test file and never disables it, so that each promise pays for all the files before. */
class FileStorage extends asyncHooks.AsyncLocalStorage {
  static latest;

  constructor() {
    super();
    FileStorage.latest?.disable();
    FileStorage.latest = this;
  }
}

class SharingRuntime extends JestRuntime {
  constructor(config, environment, resolver, transformer, cacheFS, coverage, testPath, globalConfig) {
    super(config, environment, resolver, transformer, cacheFS, coverage, testPath, globalConfig);
    Object.assign(this, { environment, transformer, coverage, testPath });
  }

  requireModule(from, name, ...rest) {
    return from === this.testPath && name === undefined
      ? this.loadTestFile()
      : super.requireModule(from, name, ...rest);
  }

  /** Jest's own packages are shared too. `expect.any(String)` only works if `expect` has the same `String` as a test. */
  requireInternalModule(from, name) {
    if (name === undefined) return super.requireInternalModule(from);
    return name === 'node:async_hooks'
      ? { ...asyncHooks, AsyncLocalStorage: FileStorage }
      : createRequire(from)(name);
  }

  loadTestFile() {
    const globals = this.requireModuleOrMock(this.testPath, '@jest/globals');
    Object.assign(globalThis, globals, { console: this.environment.global.console });
    // supertest formats a stack for each of its expectations, and Jest asks for 100 frames.
    Error.stackTraceLimit = 12;
    require.extensions['.ts'] = (module, file) => {
      const { code, sourceMapPath } = this.transformer.transform(file, this.coverage);
      sourceMaps.set(file, sourceMapPath);
      module._compile(code, file);
      // As the build does, so that a call from another file goes through no getter, and can be spied on.
      if (file.startsWith(SOURCE))
        module.exports = Object.defineProperty({ ...module.exports }, '__esModule', { value: true });
    };
    return require(this.testPath);
  }

  getAllCoverageInfoCopy() {
    return structuredClone(globalThis.__coverage__);
  }

  getSourceMaps() {
    return sourceMaps;
  }

  /** The tests' own modules may hold state, or this file's `test` and hooks, so the next file gets them afresh. */
  teardown() {
    super.teardown();
    globalThis.console = workerConsole;
    for (const file of Object.keys(require.cache))
      if (file.startsWith(TESTS) && file !== CONFORMANCE && file !== __filename) delete require.cache[file];
    module.children = [];
  }
}

/** Jest calls this with `new`, once for each test file. */
module.exports = function runtimeFor(...given) {
  const [, , , , , , testPath] = given;
  const sandboxed = NEEDS_SANDBOX.test(readFileSync(testPath, 'utf8'));
  return new (sandboxed ? JestRuntime : SharingRuntime)(...given);
};
