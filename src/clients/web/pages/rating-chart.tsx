import type { VNode } from 'preact';
import { counted, dateAndTime, day } from '../words';

const PLOT = { left: 44, right: 392, top: 10, bottom: 130 };
const MOST_DOTS = 40;

/** Oldest first, a step for each match. */
export function RatingChart({ points }: { points: { at: string; rating: number }[] }): VNode | null {
  const [first, last] = [points[0], points.at(-1)];
  if (!first || !last || first === last) return null;
  const ratings = points.map(({ rating }) => rating);
  const low = Math.floor((Math.min(...ratings) - 1) / 50) * 50;
  const high = Math.ceil((Math.max(...ratings) + 1) / 50) * 50;
  const x = (place: number): number => PLOT.left + ((PLOT.right - PLOT.left) * place) / (points.length - 1);
  const y = (rating: number): number =>
    PLOT.bottom - ((PLOT.bottom - PLOT.top) * (rating - low)) / (high - low);
  const line = ratings.map((rating, place) => `${x(place)},${y(rating)}`).join(' ');
  const span = `from ${Math.round(first.rating)} to ${Math.round(last.rating)}`;
  return (
    <svg
      class="chart"
      viewBox="0 0 400 155"
      role="img"
      aria-label={`Rating over time: ${span} in ${counted(points.length - 1, 'match', 'matches')}`}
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
        points.map(({ at, rating }, place) => (
          <circle cx={x(place)} cy={y(rating)} r="3.5">
            <title>{`${Math.round(rating)}, ${dateAndTime(at)}`}</title>
          </circle>
        ))}
      <text x={PLOT.left} y="150">
        {day(first.at)}
      </text>
      <text x={PLOT.right} y="150" text-anchor="end">
        {day(last.at)}
      </text>
    </svg>
  );
}
