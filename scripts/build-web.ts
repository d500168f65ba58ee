import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';

export const WEB = join('src', 'clients', 'web');
/** The notices of the packages inside RapiDoc, which must go wherever its code does. */
const BUNDLED_LICENSES = 'rapidoc-min.js.LICENSE.txt';

/** Fills dist/web, which the server serves at `/`, and dist/docs, which it serves at `/docs`. */
export async function bundleWebClient(): Promise<void> {
  cpSync(join(WEB, 'public'), 'dist/web', { recursive: true });
  cpSync(join(WEB, 'public', 'logo.svg'), 'dist/docs/logo.svg');
  cpSync(join('node_modules', 'rapidoc', 'LICENSE.txt'), 'dist/docs/rapidoc.LICENSE.txt');
  cpSync(join('node_modules', 'rapidoc', 'dist', BUNDLED_LICENSES), join('dist', 'docs', BUNDLED_LICENSES));
  await build({
    entryPoints: [
      { in: join(WEB, 'main.tsx'), out: 'web/parlor' },
      { in: join(WEB, 'styles', 'index.css'), out: 'web/parlor' },
      { in: join(WEB, 'reference', 'main.ts'), out: 'docs/reference' },
      { in: join(WEB, 'reference', 'reference.css'), out: 'docs/reference' },
    ],
    outdir: 'dist',
    tsconfig: join(WEB, 'tsconfig.json'),
    bundle: true,
    minify: true,
    format: 'esm',
    target: ['chrome110', 'firefox121', 'safari16'],
  });
}
