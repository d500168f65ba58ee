// For Prisma's own command line, which only writing a migration needs: see CONTRIBUTING.md.
import { resolve } from 'node:path';
import { defineConfig } from 'prisma/config';

const url = process.env.DATABASE_URL ?? 'file:./parlor.db';
const sqlite = url.startsWith('file:');

export default defineConfig({
  schema: sqlite ? '../prisma/schema.prisma' : '../prisma/postgresql/generated/schema.prisma',
  migrations: { path: sqlite ? '../prisma/migrations' : '../prisma/postgresql/migrations' },
  datasource: { url: sqlite ? `file:${resolve(url.slice('file:'.length))}` : url },
});
