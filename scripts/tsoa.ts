import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { generateRoutes, generateSpec } from 'tsoa';
import ts from 'typescript';
import type { Spec } from '../src/contract/spec';

const CONTROLLERS = 'src/http/controllers/*.ts';
const SHARED = { entryFile: 'src/http/app.ts', noImplicitAdditionalProperties: 'throw-on-extras' } as const;

function compilerOptions(): ts.CompilerOptions {
  const { config } = ts.readConfigFile('tsconfig.json', ts.sys.readFile);
  return ts.convertCompilerOptionsFromJson(config.compilerOptions, '.').options;
}

/** Writes the table of controller methods that src/http/api.ts mounts. */
export async function writeRoutes(): Promise<void> {
  const config = {
    ...SHARED,
    controllerPathGlobs: [CONTROLLERS],
    routesDir: 'src/http/generated',
    middlewareTemplate: 'src/http/routes.hbs',
    bodyCoercion: false,
  };
  await generateRoutes(config, compilerOptions(), undefined, undefined, 'integer');
}

/** The spec as tsoa sees it. */
export async function draftSpec(): Promise<Spec> {
  const outputDirectory = mkdtempSync(join(tmpdir(), 'parlor-spec-'));
  try {
    const controllerPathGlobs = [CONTROLLERS, 'scripts/spec/catalog.ts'];
    const config = { ...SHARED, controllerPathGlobs, outputDirectory, specVersion: 3 } as const;
    await generateSpec(config, compilerOptions(), undefined, undefined, 'integer');
    return JSON.parse(readFileSync(join(outputDirectory, 'swagger.json'), 'utf8'));
  } finally {
    rmSync(outputDirectory, { recursive: true });
  }
}
