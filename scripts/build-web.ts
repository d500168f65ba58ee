import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';

export const WEB = join('src', 'clients', 'web');

/** Fills dist/web, which the server serves at `/`. */
export async function bundleWebClient(): Promise<void> {
  cpSync(join(WEB, 'public'), 'dist/web', { recursive: true });
  await build({
    entryPoints: [
      { in: join(WEB, 'main.tsx'), out: 'parlor' },
      { in: join(WEB, 'styles', 'index.css'), out: 'parlor' },
    ],
    outdir: 'dist/web',
    tsconfig: join(WEB, 'tsconfig.json'),
    bundle: true,
    minify: true,
    format: 'esm',
    target: ['chrome110', 'firefox121', 'safari16'],
  });
}
