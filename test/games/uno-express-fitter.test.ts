import { fit } from '../../bench/fit-uno/gradient';
import { LeastSquares } from '../../bench/fit-uno/least-squares';

test('least squares finds the coefficients, and a ridge holds them back', () => {
  const squares = new LeastSquares(3);
  for (const [a, b, c] of [
    [1, 0, 2],
    [0, 1, 1],
    [3, 1, 0],
    [1, 1, 1],
  ])
    squares.add(Float64Array.of(a, b, c), 2 * a - 3 * b + 0.5 * c);
  expect([...squares.solve(0)]).toEqual([2, -3, 0.5].map((value) => expect.closeTo(value)));
  expect(Math.hypot(...squares.solve(5))).toBeLessThan(2);
});

test('the fitted weights follow from the seed', () => {
  const weights = fit(3, 10, 'one', 2);
  expect(fit(3, 10, 'one', 2)).toEqual(weights);
  expect(fit(3, 10, 'two', 2)).not.toEqual(weights);
});
