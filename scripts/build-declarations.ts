import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import ts from 'typescript';

const ENTRIES = ['src/library/rules.ts', 'src/library/server.ts'];

/**
 * Writes the .d.ts files that the library's entries reach through their types. Each is made from its source
 * alone, which is quick, and so whatever such a file exports must have its type written out.
 */
export function writeDeclarations(): void {
  const files = new Set(ENTRIES);
  for (const fileName of files) {
    const { outputText, diagnostics = [] } = ts.transpileDeclaration(readFileSync(fileName, 'utf8'), {
      fileName,
      reportDiagnostics: true,
    });
    if (diagnostics.length > 0) throw new Error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost({})));
    writeFileSync(join('dist', relative('src', fileName)).replace(/\.ts$/, '.d.ts'), outputText);
    for (const { fileName: imported } of ts.preProcessFile(outputText).importedFiles) {
      if (!imported.startsWith('.')) continue;
      const stem = join(dirname(fileName), imported);
      files.add(ts.sys.fileExists(`${stem}.ts`) ? `${stem}.ts` : join(stem, 'index.ts'));
    }
  }
}
