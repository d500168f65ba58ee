import confusables from 'unhomoglyph/data.json';
import { lookAlike, nameKeyOf } from '../../src/store/name-keys';

test.each([
  ['Ali\u03F2e', 'Alice'],
  ['\u03F9arol', 'Carol'],
  ['\u03F9AROL', 'carol'],
  ['Ali\u03F2\uFE0Fe', 'ALICE'],
  ['Ａli\u03F2ｅ', 'Alice'],
  ['Ri\u017Fa', 'Rifa'],
  ['\u{1D408}ena', 'lena'],
])('%j could pose as %j', (one, other) => {
  expect([lookAlike(one, other), lookAlike(other, one)]).toEqual([true, true]);
});

test.each([
  ['Amie', 'Arnie'],
  ['Amie’s', "Arnie's"],
  ['Ali\u03C2e', 'Alice'],
])('%j and %j are two names', (one, other) => expect(lookAlike(one, other)).toBe(false));

test('every letter, mark and digit that UTS 39 lists passes for what it looks like', () => {
  // The standard takes a character apart before it looks it up, so it never reaches those that come apart.
  const listed = Object.entries(confusables).filter(
    ([character]) =>
      /^(?!\w)[\p{L}\p{M}\p{Nd}]$/u.test(character) && character.normalize('NFD') === character,
  );
  expect(listed.length).toBeGreaterThan(3000);
  expect(listed.filter(([character, look]) => !lookAlike(`a${character}`, `a${look}`))).toEqual([]);
});

test('a double is not the same name, so it finds nobody else', () => {
  expect(nameKeyOf('Ali\u03F2e')).not.toBe(nameKeyOf('Alice'));
});
