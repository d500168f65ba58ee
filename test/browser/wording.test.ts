import { refusalText, shownRating, describeEvent } from '../../src/clients/sdk/wording';

test.each([
  ['options.rounds', 'The rounds must fit.'],
  ['options.mostTaken', 'The most taken must fit.'],
  ['seats[0].setup.symbol', 'The symbol must fit.'],
  ['seats[1].setup', 'The setup must fit.'],
  ['setup.heroes[1].attacks[0].max', 'Hero 2, attack 1: the max must fit.'],
  ['options.lucky[0]', 'Item 1 of lucky must fit.'],
])('the field %s is put into words', (field, text) => {
  expect(refusalText({ errors: [{ field, message: 'must fit' }] })).toBe(text);
});

test.each([
  ['There is no match "x". GET /v1/matches lists them.', 'There is no match "x".'],
  ['It gives no hints. Create a match with "rated": false to get them.', 'It gives no hints.'],
  ['It must be left out; POST /v1/matches takes it.', 'It must be left out.'],
  ['Send "Authorization: Bearer <token>".', 'Sign in first.'],
])('a player reads %j without what is meant for programs', (detail, text) => {
  expect(refusalText({ title: 'Sign in first', detail })).toBe(text);
});

test('a rating that the server rounded up to a half is not rounded up again', () => {
  expect([1499.49, 1499.5, 1499.51].map(shownRating)).toEqual([1499, 1499.5, 1500]);
});

test.each([
  ['seat-resigned', 'Ada runs out of time', 'Ada runs out of time'],
  ['mark-placed', 'Ada places X on a1', 'Ada places X on a1 (out of time)'],
])("the clock's %s says once that time ran out", (type, text, told) => {
  const event = { type, text };
  expect(describeEvent({ game: 'tic-tac-toe' }, { by: 'clock', events: [event] }, event)).toBe(told);
});
