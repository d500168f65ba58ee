import { distinctLabels, folded } from '../../src/engine/labels';

test.each([
  { given: ['Ada', 'Grace'], shown: ['Ada', 'Grace'] },
  { given: ['Ada', 'Ada'], shown: ['Ada 1', 'Ada 2'] },
  { given: ['Ada', 'Grace', 'Ada', 'Grace'], shown: ['Ada 1', 'Grace 1', 'Ada 2', 'Grace 2'] },
  { given: ['Ada', 'Ada 1', 'Ada'], shown: ['Ada 2', 'Ada 1', 'Ada 3'] },
  { given: ['Zo\u00eb', 'Zoe\u0308'], shown: ['Zo\u00eb 1', 'Zoe\u0308 2'] },
])('seats labelled $given read as $shown', ({ given, shown }) => {
  expect(distinctLabels(given)).toEqual(shown);
});

test.each([
  ['Ada', ' aDA '],
  ['Zo\u00eb', 'ZOE\u0308'],
  ['Straße', 'STRASSE'],
  ['Οδυσσευς', 'οδυσσευσ'],
])('%s and %s are one name', (one, other) => {
  expect(folded(one)).toBe(folded(other));
});

test('an accent makes another name', () => {
  expect(folded('Zoë')).not.toBe(folded('Zoe'));
});
