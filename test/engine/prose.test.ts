import { counted, endingText, listed, padded } from '../../src/engine/prose';

test('only a count of one is singular', () => {
  expect([0, 1, 2].map((count) => counted(count, 'card'))).toEqual(['0 cards', '1 card', '2 cards']);
});

test('a list has commas, and a word before its last item', () => {
  expect([[], ['a'], ['a', 'b', 'c']].map((items) => listed(items, 'or'))).toEqual(['', 'a', 'a, b or c']);
});

test('padding goes by columns, of which a wide character takes two', () => {
  expect(padded('太郎', 6)).toBe('太郎  ');
  expect(padded('🙂', 5, 'center')).toBe(' 🙂  ');
  expect(padded('e\u0301', 2, 'right')).toBe(' e\u0301');
});

test.each([
  [[], 'played-out', 'The match is a draw.'],
  [[0], 'played-out', 'Ada wins the match.'],
  [[1], 'resignation', 'Grace wins the match by resignation.'],
  [[1], 'timeout', 'Grace wins the match on time.'],
  [[0, 2], 'walkover', 'Ada and Alan win the match by walkover.'],
])('winners %p and reason %s read as: %s', (winners, reason, text) => {
  expect(endingText({ winners, reason }, ['Ada', 'Grace', 'Alan'])).toBe(text);
});
