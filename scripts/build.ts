// Generates code and fills dist/. It does not check types: `npm run lint` does.
import { execFileSync } from 'node:child_process';
import { chmodSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { build } from 'esbuild';
import { writeDeclarations } from './build-declarations';
import { bundleWebClient, WEB } from './build-web';
import { generateFromTypes } from './tsoa';

const IMPORTER = join('src', 'loading', 'modules.ts');

/**
 * esbuild exports through two getters, which every call from another file would pay for. No export of ours is ever
 * assigned to, and no import runs in a circle, so plain properties do as well.
 */
const PLAIN_EXPORTS = `module.exports = Object.defineProperty({ ...module.exports }, '__esModule', { value: true });`;

function runBin(name: string, args: string[], env: NodeJS.ProcessEnv = {}): void {
  const folder = join('node_modules', name);
  const { bin } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  execFileSync(process.execPath, [join(folder, bin[name]), ...args], {
    env: { ...process.env, ...env },
    stdio: 'pipe',
  });
}

function generatePrismaClients(): void {
  const derived = 'prisma/postgresql/generated/schema.prisma';
  const models = readFileSync('prisma/schema.prisma', 'utf8');
  mkdirSync(dirname(derived), { recursive: true });
  writeFileSync(
    derived,
    models
      .replace('provider = "sqlite"', 'provider = "postgresql"')
      .replace('../src/store/generated/sqlite', '../../../src/store/generated/postgresql'),
  );
  // Prisma would download its schema engine, which generating never runs, unless told that it has one.
  const env = { PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: '1' };
  for (const schema of ['prisma/schema.prisma', derived])
    runBin('prisma', ['generate', '--schema', schema], env);
}

function generateApiTypes(): void {
  const output = 'src/clients/generated/api.ts';
  runBin('openapi-typescript', ['openapi/openapi.json', '--default-non-nullable=false', '--output', output], {
    REDOCLY_TELEMETRY: 'off',
  });
}

async function compileServer(): Promise<void> {
  const files = readdirSync('src', { recursive: true, encoding: 'utf8' }).map((file) => join('src', file));
  const common = {
    outbase: 'src',
    outdir: 'dist',
    platform: 'node',
    target: 'node20',
    format: 'cjs',
    footer: { js: PLAIN_EXPORTS },
  } as const;
  await build({
    ...common,
    entryPoints: files.filter(
      (file) => /(?<!\.d)\.ts$/.test(file) && !file.startsWith(WEB) && file !== IMPORTER,
    ),
    // Our own `import()` names files without their extension, as only `require` allows.
    supported: { 'dynamic-import': false },
  });
  await build({ ...common, entryPoints: [IMPORTER] });
  chmodSync('dist/cli/main.js', 0o755);
}

async function main(): Promise<void> {
  generatePrismaClients();
  generateApiTypes();
  await generateFromTypes();
  rmSync('dist', { recursive: true, force: true });
  await Promise.all([compileServer(), bundleWebClient()]);
  writeDeclarations();
}

void main();
