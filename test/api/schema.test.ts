// Prisma's own comparison needs its schema engine, which is a download. So each side is put as a list of facts.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { Client } from 'pg';
import { CLUSTER_URL, scratchFolder } from '../support/database';
import { SHORT_LIVED } from '../support/process';
import { TestServer } from '../support/server';

const ROOT = join(__dirname, '../..');
const PROVIDER = CLUSTER_URL ? 'postgresql' : 'sqlite';
const SCHEMA = readFileSync(join(ROOT, 'prisma/schema.prisma'), 'utf8');
const BOOKKEEPING = '_prisma_migrations';

const COLUMN_TYPES = {
  String: { sqlite: 'text', postgresql: 'text' },
  Int: { sqlite: 'integer', postgresql: 'integer' },
  BigInt: { sqlite: 'bigint', postgresql: 'bigint' },
  Float: { sqlite: 'real', postgresql: 'double precision' },
  Boolean: { sqlite: 'boolean', postgresql: 'boolean' },
  DateTime: { sqlite: 'datetime', postgresql: 'timestamp(3) without time zone' },
  Bytes: { sqlite: 'blob', postgresql: 'bytea' },
  Json: { sqlite: 'jsonb', postgresql: 'jsonb' },
};

const column = (table, name, type, required, usual) =>
  `${table}.${name} ${type}${required ? ' not null' : ''}${usual === null ? '' : ` default ${usual}`}`;
const primaryKey = (table, columns) => `${table} primary key (${columns.join(', ')})`;
const index = (table, name, unique, columns, partial = false) =>
  `${table} ${partial ? 'partial ' : ''}${unique ? 'unique ' : ''}index ${name} (${columns.join(', ')})`;
const foreignKey = (table, from, target, to, onDelete, onUpdate) =>
  `${table} (${from.join(', ')}) references ${target} (${to.join(', ')}) ` +
  `on delete ${onDelete} on update ${onUpdate}`.toLowerCase();

/** Has Prisma parse a schema for this run's database. */
function datamodelOf(schema) {
  const folder = scratchFolder();
  const [input, output] = ['schema.prisma', 'datamodel.json'].map((name) => join(folder.path, name));
  const generator = `generator model {
    provider = "node test/support/datamodel.js"
    output = ${JSON.stringify(output)}
  }`;
  try {
    writeFileSync(
      input,
      schema.replace(/generator client \{.*?\}/s, generator).replace('"sqlite"', `"${PROVIDER}"`),
    );
    execFileSync(
      process.execPath,
      [...SHORT_LIVED, 'node_modules/prisma/build/index.js', 'generate', '--schema', input],
      {
        cwd: ROOT,
        // Generating never runs the schema engine, but fetches it unless told that there is one.
        env: { ...process.env, PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: '1' },
        stdio: 'pipe',
      },
    );
    return JSON.parse(readFileSync(output, 'utf8'));
  } finally {
    folder.remove();
  }
}

function factsOfSchema(schema) {
  const { models, indexes } = datamodelOf(schema);
  const stored = ({ name, dbName }) => dbName ?? name;
  const named = (list, name) => list.find((one) => one.name === name);
  const columnsOf = (model, names) => names.map((name) => stored(named(model.fields, name)));
  const action = (name) => name.replace(/\B[A-Z]/, ' $&');

  const ofField = (model, field) => {
    const { kind, type, isRequired, relationFromFields: from, relationToFields: to } = field;
    if (kind !== 'object')
      return column(stored(model), stored(field), typeOf(field), isRequired, defaultOf(field));
    if (!from?.length) return [];
    const target = named(models, type);
    const { relationOnDelete = isRequired ? 'Restrict' : 'SetNull', relationOnUpdate = 'Cascade' } = field;
    const actions = [relationOnDelete, relationOnUpdate].map(action);
    return foreignKey(
      stored(model),
      columnsOf(model, from),
      stored(target),
      columnsOf(target, to),
      ...actions,
    );
  };
  const ofIndex = ({ model: owner, type, dbName, fields }) => {
    const model = named(models, owner);
    const names = columnsOf(
      model,
      fields.map(({ name }) => name),
    );
    const columns = names.map((name, place) => (fields[place].sortOrder === 'desc' ? `${name} desc` : name));
    if (type === 'id') return primaryKey(stored(model), columns);
    const usualName = `${[stored(model), ...names].join('_').slice(0, 59)}_${type === 'unique' ? 'key' : 'idx'}`;
    return index(stored(model), dbName ?? usualName, type === 'unique', columns);
  };
  return [
    ...models.flatMap((model) => model.fields.flatMap((field) => ofField(model, field))),
    ...indexes.map(ofIndex),
  ];
}

function typeOf({ name, type, isList, nativeType }) {
  if (isList || nativeType || !COLUMN_TYPES[type]) throw new Error(`Teach this test the type of ${name}.`);
  return COLUMN_TYPES[type][PROVIDER];
}

function defaultOf({ name, default: usual }) {
  if (usual === undefined) return null;
  if (typeof usual === 'string') return `'${usual.replaceAll("'", "''")}'`;
  if (typeof usual !== 'object') return String(usual);
  if (usual.name === 'now') return 'CURRENT_TIMESTAMP';
  // Prisma's client makes these, so the database has no default.
  if (['uuid', 'cuid', 'ulid', 'nanoid'].includes(usual.name)) return null;
  throw new Error(`Teach this test the default of ${name}.`);
}

/** `plant` is SQL that is run first, and never committed. */
function factsOfSqlite({ path }, plant) {
  const database = new Sqlite(path);
  const pragma = (name, subject) => database.prepare(`SELECT * FROM pragma_${name}(?)`).all(subject);
  const ofTable = (table) => {
    const columns = pragma('table_xinfo', table);
    const key = columns.filter(({ pk }) => pk > 0).sort((one, other) => one.pk - other.pk);
    const links = pragma('foreign_key_list', table);
    return [
      ...columns.map((one) => column(table, one.name, one.type.toLowerCase(), one.notnull, one.dflt_value)),
      ...(key.length > 0
        ? [
            primaryKey(
              table,
              key.map(({ name }) => name),
            ),
          ]
        : []),
      ...pragma('index_list', table)
        .filter(({ origin }) => origin !== 'pk')
        .map(({ name, unique, partial }) => {
          const parts = pragma('index_xinfo', name).filter(({ key }) => key);
          return index(
            table,
            name,
            unique,
            parts.map((part) => part.name + (part.desc ? ' desc' : '')),
            partial,
          );
        }),
      ...links
        .filter(({ seq }) => seq === 0)
        .map((link) => {
          const side = (end) => links.filter(({ id }) => id === link.id).map((part) => part[end]);
          return foreignKey(table, side('from'), link.table, side('to'), link.on_delete, link.on_update);
        }),
    ];
  };
  try {
    database.exec(`BEGIN; ${plant}`);
    const tables =
      "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*' AND name <> ?";
    return database.prepare(tables).pluck().all(BOOKKEEPING).flatMap(ofTable);
  } finally {
    database.close();
  }
}

async function factsOfPostgresql({ url }, plant) {
  const client = new Client(url);
  const rows = async (select, from, where) => {
    const sql = `SELECT t.relname AS table, ${select} FROM pg_class t ${from}
      WHERE t.relkind = 'r' AND t.relnamespace = current_schema()::regnamespace AND t.relname <> $1 AND ${where}`;
    return (await client.query(sql, [BOOKKEEPING])).rows;
  };
  const listIn = (text) => text.replaceAll('"', '').replaceAll(' DESC', ' desc').split(', ');
  await client.connect();
  try {
    await client.query(`BEGIN; ${plant}`);
    const columns = await rows(
      'attname, format_type(atttypid, atttypmod) AS type, attnotnull, pg_get_expr(adbin, adrelid) AS usual',
      'JOIN pg_attribute ON attrelid = t.oid LEFT JOIN pg_attrdef ON adrelid = t.oid AND adnum = attnum',
      'attnum > 0 AND NOT attisdropped',
    );
    const indexes = await rows(
      'i.relname AS name, indisprimary, indisunique, pg_get_indexdef(i.oid) AS sql',
      'JOIN pg_index ON indrelid = t.oid JOIN pg_class i ON i.oid = indexrelid',
      'true',
    );
    const links = await rows(
      'pg_get_constraintdef(c.oid) AS sql',
      'JOIN pg_constraint c ON conrelid = t.oid',
      "contype = 'f'",
    );
    return [
      ...columns.map(({ table, attname, type, attnotnull, usual }) =>
        column(table, attname, type, attnotnull, usual?.replace(/::text$|^'(.*)'::integer$/, '$1') ?? null),
      ),
      ...indexes.map(({ table, name, indisprimary, indisunique, sql }) => {
        const [, parts, where] = /USING \w+ \((.*?)\)( WHERE .*)?$/.exec(sql);
        return indisprimary
          ? primaryKey(table, listIn(parts))
          : index(table, name, indisunique, listIn(parts), where);
      }),
      ...links.map(({ table, sql }) => {
        const [, from, target, to] = /^FOREIGN KEY \((.*?)\) REFERENCES "?(\w+)"?\((.*?)\)/.exec(sql);
        const on = (change) => new RegExp(`ON ${change} (SET \\w+|\\w+)`).exec(sql)?.[1] ?? 'no action';
        return foreignKey(table, listIn(from), target, listIn(to), on('DELETE'), on('UPDATE'));
      }),
    ];
  } finally {
    await client.end();
  }
}

const server = new TestServer();
let modelled;
beforeAll(async () => {
  // The server migrates the database, and is stopped so that it holds no lock on it.
  await server.start();
  await server.running.close();
  modelled = factsOfSchema(SCHEMA);
});
afterAll(() => server.database.drop());

async function drift(wanted, plant = '') {
  const found = await (CLUSTER_URL ? factsOfPostgresql : factsOfSqlite)(server.database, plant);
  return {
    onlyInSchema: wanted.filter((fact) => !found.includes(fact)),
    onlyInMigrations: found.filter((fact) => !wanted.includes(fact)),
  };
}

test(`the migrations for ${PROVIDER} make just what schema.prisma describes`, async () => {
  expect(await drift(modelled)).toEqual({ onlyInSchema: [], onlyInMigrations: [] });
});

describe('planted drift', () => {
  const PARENT = `model Parent {
    id       Int     @id
    name     String  @default("it's")
    size     Int     @default(-1)
    nick     String? @unique
    children Child[]
    @@index([name, size(sort: Desc)])
  }`;
  const CHILD = `model Child {
    parentId Int
    place    Int
    parent   Parent @relation(fields: [parentId], references: [id], onDelete: Cascade)
    @@id([parentId, place])
  }`;
  const MIGRATION = `
    CREATE TABLE "Parent" (
      "id" INTEGER NOT NULL PRIMARY KEY, "name" TEXT NOT NULL DEFAULT 'it''s',
      "size" INTEGER NOT NULL DEFAULT -1, "nick" TEXT);
    CREATE UNIQUE INDEX "Parent_nick_key" ON "Parent"("nick");
    CREATE INDEX "Parent_name_size_idx" ON "Parent"("name", "size" DESC);
    CREATE TABLE "Child" (
      "parentId" INTEGER NOT NULL, "place" INTEGER NOT NULL, PRIMARY KEY ("parentId", "place"),
      FOREIGN KEY ("parentId") REFERENCES "Parent" ("id") ON DELETE CASCADE ON UPDATE CASCADE);`;
  let extended;
  beforeAll(() => void (extended = factsOfSchema([SCHEMA, PARENT, CHILD].join('\n'))));
  const planted = async (migration) =>
    Object.values(await drift(extended, migration))
      .flat()
      .filter((fact) => /^(Parent|Child|Spare)\b/.test(fact));

  test('new models with a true migration are no drift', async () => {
    expect(await planted(MIGRATION)).toEqual([]);
  });

  test.each([
    ['a model with no table', /CREATE TABLE "Child".*/s, '', 'Child.place'],
    ['a table with no model', /$/, 'CREATE TABLE "Spare" ("id" TEXT);', 'Spare.id'],
    ['a column with no field', '"nick" TEXT', '"nick" TEXT, "age" INTEGER', 'Parent.age'],
    ['another type', '"nick" TEXT', '"nick" INTEGER', 'Parent.nick integer'],
    ['a column that may not be null', '"nick" TEXT', '"nick" TEXT NOT NULL', 'Parent.nick text not null'],
    ['another default', 'DEFAULT -1', 'DEFAULT 2', 'default 2'],
    ['a key in another order', '("parentId", "place")', '("place", "parentId")', 'key (place, parentId)'],
    ['an index that is not unique', 'UNIQUE INDEX', 'INDEX', 'Parent index Parent_nick_key'],
    ['a missing index', /CREATE INDEX.*/, '', 'Parent_name_size_idx'],
    ['an index in another order', '"name", "size" DESC', '"size" DESC, "name"', '(size desc, name)'],
    ['an index in another direction', ' DESC', '', '(name, size)'],
    ['a partial index', 'DESC)', 'DESC) WHERE "size" > 0', 'partial index'],
    ['a missing foreign key', /,\s+FOREIGN KEY.*CASCADE/, '', 'references Parent (id)'],
    ['a foreign key with another action', 'DELETE CASCADE', 'DELETE RESTRICT', 'on delete restrict'],
  ])('%s is found', async (_, right, wrong, named) => {
    expect(await planted(MIGRATION.replace(right, wrong))).toContainEqual(expect.stringContaining(named));
  });
});
