import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { validatorOf } from '../../src/contract/game-validator';
import { referencesIn, refTo } from '../../src/contract/schema';
import { specFor } from '../../src/contract/spec';
import { Validator } from '../../src/contract/validator';
import { games } from '../../src/games';
import { checkedDefinition } from '../../src/loading/definition';
import { countUp } from '../api/games/count-up';

const object = (properties) => ({ type: 'object', properties, required: Object.keys(properties) });
const withSchemas = (schemas, rest = {}) =>
  checkedDefinition(countUp({ schemas: { ...countUp().schemas, ...schemas }, ...rest }));
const builtIn = specFor(games);

test('the published spec is the one that a server of the built-in games serves', () => {
  expect(builtIn).toEqual(JSON.parse(readFileSync(join(__dirname, '../../openapi/openapi.json'), 'utf8')));
});

test('another game joins every union, and changes no route', () => {
  const { paths, components } = specFor([...games, countUp()]);
  expect(paths).toEqual(builtIn.paths);
  const unions = Object.entries(components.schemas).filter(
    ([, one]) => one.discriminator?.mapping['tic-tac-toe'],
  );
  expect(unions.map(([name]) => name)).toEqual(
    expect.arrayContaining(['Match', 'MatchRequest', 'Update', 'Result']),
  );
  for (const [name, { discriminator }] of unions)
    expect(discriminator.mapping['count-up']).toBe(refTo(`CountUp${name}`).$ref);
  expect(components.schemas.CountUpOptions.required).toEqual(['goal']);
  expect(components.schemas.CountUpOptionsInput.required).toBeUndefined();
});

test.each(['game', 'seat', 'match', 'uno', 'uno-express-play'])(
  'the id %s, and definitions named as ours are, overwrite nothing',
  (id) => {
    const $defs = { Seat: { type: 'integer' }, ExpressCard: { type: 'boolean' }, Label: { type: 'number' } };
    const view = {
      ...object(Object.fromEntries(Object.keys($defs).map((name) => [name, { $ref: `#/$defs/${name}` }]))),
      $defs,
    };
    const { schemas } = specFor([...games, withSchemas({ view }, { id })]).components;
    for (const [name, schema] of Object.entries(builtIn.components.schemas)) {
      if (!schema.oneOf && !schema.anyOf && name !== 'GameId')
        expect([name, schemas[name]]).toEqual([name, schema]);
    }
    expect(
      Object.values(schemas)
        .flatMap(referencesIn)
        .filter((name) => !Object.hasOwn(schemas, name)),
    ).toEqual([]);
    const check = new Validator(schemas).checkOf(refTo('Replay'));
    check({ game: id, move: 0, picture: null, view: { Seat: 1, ExpressCard: true, Label: 0.5 } }, 'body');
    expect(() =>
      check({ game: id, move: 0, picture: null, view: { Seat: 1, ExpressCard: 'R3', Label: 0.5 } }, 'body'),
    ).toThrow('ExpressCard');
  },
);

describe("a move's schema", () => {
  const add = object({ type: { const: 'add' }, amount: { type: 'integer', multipleOf: 2 } });
  const pass = object({ type: { enum: ['pass'] } });
  const refusalOf = (move, value) => {
    try {
      validatorOf(withSchemas({ move })).checkMove(value);
      return null;
    } catch (error) {
      return error.message;
    }
  };

  test.each([
    ['oneOf', { oneOf: [add, pass] }],
    ['anyOf', { anyOf: [add, pass] }],
    [
      'draft 7',
      {
        $schema: 'http://json-schema.org/draft-07/schema#',
        oneOf: [{ $ref: '#/definitions/Add' }, pass],
        definitions: { Add: add },
      },
    ],
  ])('may be a union by %s, whose errors speak of the one type', (_, move) => {
    expect(refusalOf(move, { type: 'pass' })).toBeNull();
    expect(refusalOf(move, { type: 'add', amount: 3 })).toBe('amount must be multiple of 2.');
    expect(refusalOf(move, { type: 'jump' })).toBe('type must be add or pass.');
    expect(refusalOf(move, { type: 'pass', far: 1 })).toMatch(/^far is not known/);
  });

  test('may be put together with allOf, and is closed as a whole', () => {
    const move = { allOf: [pass, object({ far: { type: 'boolean' } })] };
    expect(refusalOf(move, { type: 'pass', far: true })).toBeNull();
    expect(refusalOf(move, { type: 'pass', far: true, near: true })).toBe('near is not known.');
  });

  test('may refer to itself, and may stay open', () => {
    const move = {
      ...pass,
      properties: { ...pass.properties, then: { $ref: '#' } },
      additionalProperties: true,
    };
    expect(refusalOf(move, { type: 'pass', any: 1, then: { type: 'pass' } })).toBeNull();
    expect(refusalOf(move, { type: 'pass', then: { type: 'add' } })).toBe('then.type must be pass.');
  });

  test('never lets in a resignation, or a move without a type', () => {
    expect(refusalOf({}, { type: 'resign' })).toMatch(/to resign, POST/);
    expect(refusalOf({}, {})).toMatch(/^type is required/);
  });
});
