import { answersText, contentOf, rootsOf } from '../../src/contract/openapi';
import { partsOf, reachableFrom, refTo } from '../../src/contract/schema';
import { specFor } from '../../src/contract/spec';
import { Validator } from '../../src/contract/validator';
import { games } from '../../src/games';
import { countUp } from '../api/games/count-up';
import { operations, spec } from '../support/conformance';

describe.each([
  ['the built-in games', spec],
  ['a loaded game too', specFor([...games, countUp()])],
])('with %s', (_, served) => {
  const { schemas } = served.components;
  const { requests, answers } = rootsOf(served);
  const having = (roots, fault) =>
    [...reachableFrom(roots, schemas)].filter((name) => partsOf(schemas[name]).some(fault));

  test('every object of an answer is open to new fields', () => {
    expect(
      having(answers, (part) => (part.additionalProperties ?? part.unevaluatedProperties) === false),
    ).toEqual([]);
  });

  test('every object of a request is closed', () => {
    expect(having(requests, (part) => part.properties && part.additionalProperties === undefined)).toEqual(
      [],
    );
  });
});

test.each([
  ['Clock', { seconds: 5, onTimeout: 'warn' }],
  ['UnoExpressMove', { type: 'draw' }],
  ['TicTacToeSetup', { symbol: 'X' }],
])('%s takes a new field, and its twin for requests does not', (name, value) => {
  const validator = new Validator(spec.components.schemas);
  validator.checkOf(refTo(name))({ ...value, later: 1 }, name);
  validator.checkOf(refTo(`${name}Input`))(value, name);
  expect(() => validator.checkOf(refTo(`${name}Input`))({ ...value, later: 1 }, name)).toThrow(
    'later is not known',
  );
});

test("an option's choices and default stand together, with no reference to follow", () => {
  const { TicTacToeOptionsInput, BattleArenaOptionsInput } = spec.components.schemas;
  expect(TicTacToeOptionsInput.properties.level).toMatchObject({
    enum: ['basic', 'advanced'],
    default: 'basic',
  });
  expect(BattleArenaOptionsInput.properties.mode).toMatchObject({ type: 'string', default: 'teams' });
});

test('an answer in JSON has no other content, and keeps its text among its renderings', () => {
  for (const { operation } of operations) {
    for (const { content = {} } of Object.values(operation.responses)) {
      const types = Object.keys(content);
      if (types.some((type) => /[/+]json$/.test(type))) expect(types).toHaveLength(1);
    }
  }
  const { get } = spec.paths['/v1/matches/{id}'];
  expect(answersText(get)).toBe(true);
  expect(Object.keys(contentOf(get.responses[200]))).toEqual(['application/json', 'text/plain']);
  expect(get.description).toContain('`Accept: text/plain`');
});
