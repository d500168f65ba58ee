import { MOST_DEPTH } from '../../../src/contract/decoding';
import { rootsOf } from '../../../src/contract/openapi';
import { resolved } from '../../../src/contract/schema';
import { Validator } from '../../../src/contract/validator';
import { startMatch } from '../../../src/library/rules';
import { MOST_BYTES, parseForm } from '../../../src/http/requests/body';
import { spec } from '../../support/conformance';
import { useServer } from '../../support/server';
import { countUp } from '../games/count-up';

const { schemas } = spec.components;

/** A value for each alternative of a schema, with every list and text as long as the schema allows. */
function largest(reference) {
  const schema = resolved(reference, schemas);
  const members = schema.oneOf ?? schema.anyOf;
  if (members) return members.filter(({ type }) => type !== 'null').flatMap(largest);
  // The number of seats is the game's to say, and two of the largest teams are the most that any takes.
  if (schema.type === 'array')
    return largest(schema.items).map((item) => Array(schema.maxItems ?? 2).fill(item));
  if (!schema.properties)
    return [String(schema.enum?.[0] ?? schema.maximum ?? 'x'.repeat(schema.maxLength ?? 64))];
  const fields = Object.entries(schema.properties).map(([name, field]) => [name, largest(field)]);
  return Array.from({ length: Math.max(0, ...fields.map(([, values]) => values.length)) }, (_, index) =>
    Object.fromEntries(
      fields.flatMap(([name, values]) => (values.length ? [[name, values[index % values.length]]] : [])),
    ),
  );
}

const pairsOf = (value, path = []) =>
  typeof value === 'string'
    ? [`${path.join('.')}=${value}`]
    : Object.entries(value).flatMap(([key, inner]) => pairsOf(inner, [...path, key]));

test('the largest request of each kind that the spec allows passes every other bound, as JSON and as a form', () => {
  const bodies = rootsOf(spec)
    .requests.flatMap(largest)
    .filter((body) => typeof body === 'object');
  const validator = new Validator(schemas);
  expect(bodies.some(({ players }) => players?.length === 512)).toBe(true);
  expect(bodies.some(({ seats }) => seats?.[1].setup?.heroes?.length === 20)).toBe(true);
  for (const body of bodies) {
    const form = pairsOf(body).join('&');
    expect(Math.max(JSON.stringify(body).length, form.length)).toBeLessThanOrEqual(MOST_BYTES);
    expect(validator.bounded(parseForm(form))).toEqual(validator.bounded(body));
  }
});

test('a form may be nested as deep as JSON may', () => {
  const name = Array(MOST_DEPTH).fill('a').join('.');
  expect(pairsOf(new Validator({}).bounded(parseForm(`${name}=1`)))).toEqual([`${name}=1`]);
  expect(() => parseForm(`${name}.a=1`)).toThrow('nested');
});

describe('on a server', () => {
  const list = { type: 'array', items: { type: 'integer' }, maxItems: 1500 };
  const named = Array.from({ length: 12 }, (_, index) => `rule${index}`);
  const own = countUp().schemas;
  const flags = Object.fromEntries(named.map((name) => [name, { type: 'boolean' }]));
  const game = countUp({
    schemas: {
      ...own,
      options: { type: 'object', properties: { ...own.options.properties, ...flags, list } },
      move: { ...own.move, properties: { ...own.move.properties, list } },
    },
  });
  const server = useServer({}, [game]);
  const full = Array(1500).fill(1);
  let ada;
  beforeAll(async () => void (ada = await server.signUp('Ada')));

  test('a tournament may name 512 players, and one more is told the limit', async () => {
    const people = await Promise.all(Array.from({ length: 101 }, () => server.signUp()));
    const players = Array.from({ length: 512 }, (_, index) => people[index % 101].name);
    const request = { name: 'Open', game: 'pseudo-war', format: 'swiss', players };
    for (const body of [request, pairsOf(request).join('&')])
      expect((await ada.post('/v1/tournaments', body).expect(201)).body.players).toHaveLength(101);
    const { body } = await ada
      .post('/v1/tournaments', { ...request, players: [...players, 'me'] })
      .expect(400);
    expect(body.errors).toEqual([{ field: 'players', message: 'must be a list of at most 512 items' }]);
  });

  test("a loaded game's lists may be as long as it says, in options, in a move and in the library", async () => {
    const form = `game=count-up${'&options.list=1'.repeat(1500)}`;
    for (const body of [{ game: 'count-up', options: { list: full } }, form]) {
      const { id, options } = await ada.create(body);
      expect(options.list).toEqual(full);
      await ada.move(id, { type: 'add', amount: 1, list: full });
    }
    const match = startMatch(game, { seed: 'any', options: { list: full } });
    expect(match.play({ type: 'add', amount: 1, list: full }).moveCount).toBe(1);
  });

  test('a filter may name every option that a game has', async () => {
    const options = Object.fromEntries(named.map((name) => [name, true]));
    await ada.resign((await ada.create({ game: 'count-up', options })).id);
    const query = named.map((name) => `options.${name}=true`).join('&');
    expect((await ada.read(`/v1/results?game=count-up&${query}`)).items).toHaveLength(1);
  });
});
