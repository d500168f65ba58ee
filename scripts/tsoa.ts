import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { generateRoutes, generateSpec } from 'tsoa';
import ts from 'typescript';
import type { Spec } from '../src/contract/openapi';
import { checkControllers } from './controllers';
import { RECORDING } from './spec/examples/exchange';
import { withExamples } from './spec/examples/merge';
import { forTools } from './spec/for-tools';
import { gameSchemasOf, templateOf } from './spec/template';

const CONTROLLERS = 'src/http/controllers/*.ts';
const CATALOG = 'scripts/spec/catalog.ts';

function compilerOptions(): ts.CompilerOptions {
  const { config } = ts.readConfigFile('tsconfig.json', ts.sys.readFile);
  return ts.convertCompilerOptionsFromJson(config.compilerOptions, '.').options;
}

/** Writes the table of these controllers' methods into `routesDir`, and returns the spec as tsoa sees it. */
export async function readControllers(glob: string, routesDir: string): Promise<Spec> {
  const outputDirectory = mkdtempSync(join(tmpdir(), 'parlor-spec-'));
  const shared = {
    entryFile: 'src/http/app.ts',
    noImplicitAdditionalProperties: 'throw-on-extras',
    controllerPathGlobs: [glob, CATALOG],
  } satisfies Partial<Parameters<typeof generateSpec>[0]>;
  try {
    const specConfig = { ...shared, outputDirectory, specVersion: 3 } as const;
    const metadata = await generateSpec(specConfig, compilerOptions(), undefined, undefined, 'integer');
    const controllers = metadata.controllers.filter(({ location }) => !location.endsWith(CATALOG));
    checkControllers(controllers);
    const routesConfig = {
      ...shared,
      routesDir,
      middlewareTemplate: 'src/http/routing/routes.hbs',
      bodyCoercion: false,
    };
    await generateRoutes(routesConfig, undefined, undefined, { ...metadata, controllers });
    return JSON.parse(readFileSync(join(outputDirectory, 'swagger.json'), 'utf8'));
  } finally {
    rmSync(outputDirectory, { recursive: true });
  }
}

/** As text that is parsed, which is quicker than a literal both to compile and to load. */
function writeConstant(file: string, name: string, type: string, from: string, value: object): void {
  mkdirSync(dirname(file), { recursive: true });
  const json = JSON.stringify(JSON.stringify(value));
  writeFileSync(
    file,
    `import type { ${type} } from '${from}';\n\nexport const ${name}: ${type} = JSON.parse(${json});\n`,
  );
}

/** Writes all that comes from the API's types: the routes, the spec's template and the games' schemas. */
export async function generateFromTypes(): Promise<void> {
  const draft = await readControllers(CONTROLLERS, 'src/http/generated');
  const template = forTools(withExamples(templateOf(draft), JSON.parse(readFileSync(RECORDING, 'utf8'))));
  writeConstant('src/contract/generated/template.ts', 'template', 'Spec', '../openapi', template);
  for (const [folder, schemas] of gameSchemasOf(draft)) {
    const file = `src/games/${folder}/generated/schemas.ts`;
    writeConstant(file, 'schemas', 'GameSchemas', '../../../engine/game', schemas);
  }
}
