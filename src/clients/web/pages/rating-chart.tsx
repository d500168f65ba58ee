import type { VNode } from 'preact';
import { counted, shownRating } from '../../sdk/wording';
import { dateAndTime, day } from '../words';
import type { Point } from './rating-history';

const PLOT = { left: 44, right: 392, top: 10, bottom: 130 };
const MOST_DOTS = 40;

/** Oldest first, spaced by time. */
export function RatingChart({ points, matches }: { points: Point[]; matches: number }): VNode | null {
  const [first, last] = [points[0], points.at(-1)];
  if (!first || !last || first === last) return null;
  const ratings = points.map(({ rating }) => rating);
  const low = Math.floor((Math.min(...ratings) - 1) / 50) * 50;
  const high = Math.ceil((Math.max(...ratings) + 1) / 50) * 50;
  const x = (at: number): number =>
    PLOT.left + ((PLOT.right - PLOT.left) * (at - first.at)) / (last.at - first.at || 1);
  const y = (rating: number): number =>
    PLOT.bottom - ((PLOT.bottom - PLOT.top) * (rating - low)) / (high - low);
  // A rating stays as it is until the next match ends.
  const line = points
    .map(({ at, rating }, place) => `${x(at)},${y(ratings[place - 1] ?? rating)} ${x(at)},${y(rating)}`)
    .join(' ');
  const when = day(first.at) === day(last.at) ? dateAndTime : day;
  const span = `from ${shownRating(first.rating)} to ${shownRating(last.rating)}`;
  return (
    <svg
      class="chart"
      viewBox="0 0 400 155"
      role="img"
      aria-label={`Rating over time: ${span} in ${counted(matches, 'match', 'matches')}`}
    >
      <polygon points={`${PLOT.left},${PLOT.bottom} ${line} ${PLOT.right},${PLOT.bottom}`} />
      {[low, (low + high) / 2, high].map((rating) => (
        <>
          <line x1={PLOT.left} x2={PLOT.right} y1={y(rating)} y2={y(rating)} />
          <text x={PLOT.left - 8} y={y(rating) + 4} text-anchor="end">
            {rating}
          </text>
        </>
      ))}
      <polyline points={line} />
      {points.length <= MOST_DOTS &&
        points.map(({ at, rating }) => (
          <circle cx={x(at)} cy={y(rating)} r="3.5">
            <title>{`${shownRating(rating)}, ${dateAndTime(at)}`}</title>
          </circle>
        ))}
      <text x={PLOT.left} y="150">
        {when(first.at)}
      </text>
      <text x={PLOT.right} y="150" text-anchor="end">
        {when(last.at)}
      </text>
    </svg>
  );
}
