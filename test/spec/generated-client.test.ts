import { join } from 'node:path';
import ts from 'typescript';

const FILE = join(__dirname, 'typed-client.ts');

test('the generated client narrows options, view, moves and events by game, with no casts', () => {
  const { config } = ts.readConfigFile(join(__dirname, '../../tsconfig.json'), ts.sys.readFile);
  const { options } = ts.convertCompilerOptionsFromJson(config.compilerOptions, join(__dirname, '../..'));
  const program = ts.createProgram([FILE], { ...options, types: [], lib: [...options.lib, 'lib.dom.d.ts'] });
  const errors = ts.formatDiagnostics(ts.getPreEmitDiagnostics(program), ts.createCompilerHost(options));
  expect(errors).toBe('');

  const hasCast = (node) =>
    ts.isAssertionExpression(node) || ts.isNonNullExpression(node) || Boolean(ts.forEachChild(node, hasCast));
  expect(hasCast(program.getSourceFile(FILE))).toBe(false);
});
