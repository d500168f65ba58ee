// The one file that is built with a real `import()`: a game may be an ES module, and await at its top level.
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { isAbsolute, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

/**
 * The URL of a file, or of a package as `folder` would import it. A package that is not installed there is
 * looked for beside Parlor, where a global install puts it.
 */
export async function locateModule(entry: string, folder: string): Promise<string> {
  if (entry.startsWith('file:')) return entry;
  const path = resolve(folder, entry);
  if (isAbsolute(entry) || entry.startsWith('.') || existsSync(path)) {
    const file = firstThatWorks([path], (given) => createRequire(__filename).resolve(given));
    if (file) return pathToFileURL(file).href;
    throw new Error(`there is no module at ${path}`);
  }
  const { resolve: resolveImport } = await import('import-meta-resolve');
  const parents = [join(folder, 'index.js'), __filename].map((file) => pathToFileURL(file).href);
  const url =
    firstThatWorks(parents, (parent) => resolveImport(entry, parent)) ??
    firstThatWorks(parents, (parent) => pathToFileURL(createRequire(parent).resolve(entry)).href);
  if (url) return url;
  throw new Error(`${folder} has no such file, and no such package is installed there`);
}

export async function defaultExportOf(url: string): Promise<unknown> {
  const { default: exported } = await import(url);
  // CommonJS that was compiled from `export default` has it one level down.
  return exported?.default ?? exported;
}

function firstThatWorks(candidates: readonly string[], find: (candidate: string) => string): string | null {
  for (const candidate of candidates) {
    try {
      return find(candidate);
    } catch {
      // The caller says that none did.
    }
  }
  return null;
}
