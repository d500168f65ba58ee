import type { VNode } from 'preact';
import { counted, shownRating } from '../../sdk/wording';
import { dateAndTime, day } from '../words';
import type { Point } from './rating-history';

const PLOT = { left: 44, right: 392, top: 10, bottom: 130 };
const MOST_DOTS = 40;

/** Oldest first. Each match takes the same width, as by time the matches of one sitting would share a column. */
export function RatingChart({ points }: { points: Point[] }): VNode | null {
  const [first, last] = [points[0], points.at(-1)];
  if (!first || !last || first === last) return null;
  const ratings = points.map(({ rating }) => rating);
  const low = Math.floor((Math.min(...ratings) - 1) / 50) * 50;
  const high = Math.ceil((Math.max(...ratings) + 1) / 50) * 50;
  const x = (played: number): number => PLOT.left + ((PLOT.right - PLOT.left) * played) / last.played;
  const y = (rating: number): number =>
    PLOT.bottom - ((PLOT.bottom - PLOT.top) * (rating - low)) / (high - low);
  const line = points.map(({ played, rating }) => `${x(played)},${y(rating)}`).join(' ');
  const when = day(first.at) === day(last.at) ? dateAndTime : day;
  const span = `from ${shownRating(first.rating)} to ${shownRating(last.rating)}`;
  return (
    <svg
      class="chart"
      viewBox="0 0 400 155"
      role="img"
      aria-label={`Rating over time: ${span} in ${counted(last.played, 'match', 'matches')}`}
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
        points.map(({ played, at, rating }) => (
          <circle cx={x(played)} cy={y(rating)} r="3.5">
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
