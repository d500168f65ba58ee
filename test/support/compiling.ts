import ts from 'typescript';

/** Compiles a program that uses a generated client: its errors as text, and whether the file itself has a cast. */
export function compiled(file) {
  const options = {
    strict: true,
    noUncheckedIndexedAccess: true,
    skipLibCheck: true,
    target: ts.ScriptTarget.ES2023,
    module: ts.ModuleKind.Preserve,
    types: [],
  };
  const program = ts.createProgram([file], options);
  const hasCast = (node) =>
    ts.isAssertionExpression(node) || ts.isNonNullExpression(node) || Boolean(ts.forEachChild(node, hasCast));
  return {
    errors: ts.formatDiagnostics(ts.getPreEmitDiagnostics(program), ts.createCompilerHost(options)),
    hasCast: hasCast(program.getSourceFile(file)),
  };
}
