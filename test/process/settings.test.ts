import { Client } from 'pg';
import { parseEnvFile } from '../../src/server/env-file';
import { readSettings } from '../../src/server/settings';
import { SetupError } from '../../src/contract/problems';

function complaintOf(work) {
  try {
    work();
  } catch (error) {
    expect(error).toBeInstanceOf(SetupError);
    expect(error.message).not.toMatch(/\n|hunter2/);
    return error.message;
  }
  return 'no complaint';
}

test.each([
  ['PORT', '65536'],
  ['PORT', '80\n80'],
  ['HOST', 'http://localhost'],
  ['DATABASE_URL', 'parlor.db'],
  ['DATABASE_URL', 'mysql://ada:hunter2@localhost/parlor'],
  ['DATABASE_URL', 'file::memory:'],
  ['DATABASE_URL', 'file://./parlor.db'],
  ['DATABASE_URL', 'file:///100%/parlor.db'],
  ['DATABASE_URL', 'file:///parlor.db?mode=ro'],
  ['DATABASE_URL', 'postgresql://ada:12/hunter2@localhost/parlor'],
  ['DATABASE_URL', 'postgresql://ada:12?hunter2@localhost/parlor'],
  ['DATABASE_URL', 'postgresql://ada:#hunter2@localhost/parlor'],
  ['DATABASE_URL', 'postgresql://ada:a@/hunter2@localhost/parlor'],
  ['RATE_LIMIT', '0'],
  ['SIGNUP_LIMIT', '1,000'],
  ['STREAM_LIMIT', '-1'],
  ['SIGNUP_KEY', 'hunter2 hunter2'],
  ['CORS_ORIGINS', 'example.org'],
  ['CORS_ORIGINS', 'https://example.org/play'],
  ['TRUST_PROXY', '10.0.0.0/33'],
  ['LOG_LEVEL', 'loud'],
])('%s=%j is refused in one line that names the setting and shows no secret', (name, value) => {
  expect(complaintOf(() => readSettings({ [name]: value }))).toMatch(`${name} must be `);
});

test.each([
  ['postgresql://ada@/club?host=/run/postgresql', { user: 'ada', host: '/run/postgresql', database: 'club' }],
  [
    'postgresql://a%40b:1+%2F%26%20@:5433/club?host=/a b',
    { user: 'a@b', password: '1+/& ', port: 5433, host: '/a b' },
  ],
  ['postgresql://ada@/club?host=/run&user=grace', { user: 'grace' }],
])('%s, which has no host, means what it does to psql', (url, meaning) => {
  const { user, password, host, port, database } = new Client(
    readSettings({ DATABASE_URL: url }).database.url,
  );
  expect({ user, password, host, port, database }).toMatchObject(meaning);
});

test.each([
  ['as it is', Buffer.from('PORT=80\nSIGNUP_KEY=a#b=\n')],
  ['by Notepad', Buffer.from('\uFEFFPORT=80\r\nSIGNUP_KEY=a#b=')],
  ['by PowerShell', Buffer.from('\uFEFFPORT=80\r\nSIGNUP_KEY=a#b=\r\n', 'utf16le')],
  ['with carriage returns alone', Buffer.from('PORT=80\rSIGNUP_KEY=a#b=\r')],
  ['for a shell', Buffer.from(`export PORT="80"\nexport SIGNUP_KEY='a#b=' # for the club\n`)],
  ['loosely', Buffer.from('# Ours\n  \n port = 80 # web\n\n\tSIGNUP_KEY =\ta#b= \n# PORT=81')],
])('a .env file written %s gives the same settings', (_, bytes) => {
  expect(parseEnvFile(bytes)).toEqual({ PORT: '80', SIGNUP_KEY: 'a#b=' });
});

test.each(['SIGNUP_KEY hunter2', 'SIGNUP_KEY: hunter2', 'SIGNUP_KEY="hunter2', 'SIGNUP_KEY=#hunter2'])(
  'the .env line %s is refused by its number, not skipped',
  (line) => {
    expect(complaintOf(() => parseEnvFile(Buffer.from(`PORT=80\n${line}\n`)))).toMatch('Line 2 of .env');
  },
);
