import { cpSync } from 'node:fs';
import { join } from 'node:path';

export const WEB = join('src', 'clients', 'web');

/** Fills dist/web, which the server serves at `/`. */
export async function bundleWebClient(): Promise<void> {
  cpSync(join(WEB, 'public'), 'dist/web', { recursive: true });
}
