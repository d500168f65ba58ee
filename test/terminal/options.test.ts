import { optionsOf } from '../../src/clients/sdk/options';
import { humanized } from '../../src/clients/sdk/wording';

const optionFrom = (schema, $defs = {}) =>
  optionsOf({ optionsSchema: { properties: { it: schema }, $defs } })[0];

test.each([
  ['maxTake', 'Max take'],
  ['max_take', 'Max take'],
  ['max-take', 'Max take'],
  ['-1', '-1'],
])('%s reads %s', (name, words) => {
  expect(humanized(name)).toBe(words);
});

test.each([
  [{ type: 'integer' }, 'a whole number', { '-3': -3 }, ['', '1.5', '1e2', '0x10', '9'.repeat(20)]],
  [
    { type: 'integer', exclusiveMinimum: 0, maximum: 4.5 },
    'a whole number from 1 to 4',
    { 4: 4 },
    ['0', '5'],
  ],
  [
    { type: 'integer', minimum: 2, multipleOf: 2 },
    'a whole number of at least 2, in steps of 2',
    { 6: 6 },
    ['3'],
  ],
  [
    { type: 'number', exclusiveMaximum: 1 },
    'a number below 1',
    { '.5': 0.5, '1e-3': 0.001 },
    ['1', '', '-1e999'],
  ],
  [
    { type: 'string', minLength: 1, maxLength: 2 },
    'text of 1 to 2 characters',
    { '🐙🐙': '🐙🐙' },
    ['', 'abc'],
  ],
  [{ type: 'string', pattern: '^a' }, 'text that matches ^a', { ab: 'ab' }, ['ba']],
  [{ type: ['integer', 'null'] }, 'valid JSON', { null: null, 3: 3 }, ['', 'three']],
  [{ oneOf: [{ const: 1 }, { type: 'string' }] }, 'valid JSON', { '"a"': 'a' }, ['a']],
])('%j takes %s', (schema, takes, accepted, refused) => {
  const option = optionFrom(schema);
  expect(option.takes).toBe(takes);
  expect(Object.keys(accepted).map(option.read)).toEqual(Object.values(accepted));
  expect(refused.filter((text) => option.read(text) !== undefined)).toEqual([]);
});

test.each([
  [{ enum: ['longGame', 4, null], default: 4 }, ['Long game', '4', 'None']],
  [{ const: false, type: 'boolean', title: 'The label of the option', default: false }, ['No']],
  [{ anyOf: [{ $ref: '#/$defs/Red' }, { type: 'null' }], default: null }, ['Ruby', 'None']],
  [{ type: 'boolean' }, ['Not set', 'Yes', 'No']],
  [
    {
      enum: [
        [3, 3],
        [4, 4],
      ],
      default: [4, 4],
    },
    ['[3,3]', '[4,4]'],
  ],
])('%j is a choice among %j, one of which is its default', (schema, labels) => {
  const { choices, defaultValue } = optionFrom(schema, { Red: { const: 'red', title: 'Ruby' } });
  expect(choices.map(({ label }) => label)).toEqual(labels);
  expect(defaultValue).toEqual(schema.default);
  expect(choices.map(({ value }) => value)).toContain(defaultValue);
});
