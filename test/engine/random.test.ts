import { commitmentOf, keyOf, Random } from '../../src/engine/random';
import vectors from '../data/vectors.json';

const ten = (draw) => Array.from({ length: 10 }, draw);

describe.each(vectors.streams)('the reference stream $label', (vector) => {
  let random;
  beforeEach(() => {
    random = new Random(keyOf(vector.seed, vector.entropy), vector.label);
  });

  test('has its commitment', () => {
    expect(commitmentOf(vector.seed)).toBe(vector.commitment);
  });

  test('runs on from one block of words into the next', () => {
    expect(ten(() => random.word())).toEqual(vector.words);
  });

  test('draws below 52', () => {
    expect(ten(() => random.below(52))).toEqual(vector.below52);
  });

  test('skips the words that would bias a large range', () => {
    expect(ten(() => random.below(3_000_000_000))).toEqual(vector.below3000000000);
  });

  test('shuffles a copy', () => {
    expect(random.shuffle(Object.freeze(ten((_, index) => index)))).toEqual(vector.shuffleOf0to9);
  });

  test('spends a word on a choice of one', () => {
    expect(random.below(1)).toBe(0);
    expect(random.word()).toBe(vector.words[1]);
  });
});

test('the key depends on which seat gave the entropy', () => {
  expect(keyOf('seed', ['salt', null])).not.toEqual(keyOf('seed', [null, 'salt']));
});

test.each([0, -1, 1.5, NaN, 2 ** 32 + 1])('drawing below %p is a bug', (bound) => {
  expect(() => new Random(keyOf('seed', []), 'rules:0').below(bound)).toThrow(RangeError);
});
