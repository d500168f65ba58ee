import { startMatch, ticTacToe } from '../../src/library/rules';

const matchWith = (picture) => startMatch({ ...ticTacToe, picture }, { seed: 'picture' });
const of = (...cells) => ({ grids: [{ rows: [cells] }] });

test('fields that are null or false are left out, and a number becomes text', () => {
  const picture = of(null, { text: 7, color: null, marked: false, move: false });
  expect(matchWith(() => picture).picture(0)).toStrictEqual(of(null, { text: '7' }));
});

test('a cell keeps its move only while that is legal for the viewer', () => {
  const move = { type: 'place', row: 0, column: 0 };
  const match = matchWith(() => of({ move }));
  expect([match.picture(0), match.picture(1), match.picture(null)]).toEqual([of({ move }), of({}), of({})]);
  expect(match.play('a1').picture(1)).toEqual(of({}));
});

test.each([
  [undefined, 'picture must be an object'],
  [{}, 'picture.grids must be a list'],
  [{ grids: [{ rows: [{}] }] }, 'picture.grids[0].rows[0] must be a list'],
  [of({}, undefined), 'rows[0][1] must be an object'],
  [of({ colour: 'red' }), 'has the field colour, but takes only shape, color,'],
  [of({ color: '#f00' }), 'color must be one of red, yellow,'],
  [of({ shape: 'star' }), 'shape must be one of square, disc, card'],
  [of({ text: { html: '<b>' } }), 'text must be a text'],
  [of({ text: NaN }), 'text must be a text'],
  [of({ label: 'x'.repeat(101) }), 'label must be a text of at most 100'],
  [of({ marked: 1 }), 'marked must be true or false'],
  [of({ move: 'a1' }), 'move must be a move'],
  [{ grids: Array(33).fill({ rows: [] }) }, 'grids must be a list of at most 32'],
  [{ grids: [{ rows: Array(51).fill(Array(50).fill(null)) }] }, 'at most 2500 cells'],
])('malformed picture %# is a fault of its game', (picture, words) => {
  expect(() => matchWith(() => picture).picture(0)).toThrow(words);
});
