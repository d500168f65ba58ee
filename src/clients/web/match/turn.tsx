import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { isPaused } from '../../sdk/state';
import type { Match, Schemas } from '../../sdk/types';
import { listed, ON_TIMEOUT } from '../../sdk/wording';
import { gameInfo } from '../api/catalog';
import { serverNow } from '../api/client';
import { Warning } from '../ui/page';
import { duration } from '../words';
import { labelOf, myAwaitedSeat, mySeats } from './seats';

const HURRY_SECONDS = 10;

export function turnText(match: Match): string {
  const seat = myAwaitedSeat(match);
  if (gameInfo(match.game)?.continues) return `Ready for round ${match.round}`;
  if (seat === undefined)
    return `Waiting for ${listed(match.awaiting.map((other) => labelOf(match, other)))}`;
  return `Your turn, ${labelOf(match, seat)}`;
}

/** Whose turn it is, and how long they have. */
export function Turn({ match }: { match: Match }): VNode {
  const { clock, deadline, overdue } = match;
  const late = listed(overdue.map((seat) => labelOf(match, seat)));
  const mine = gameInfo(match.game)?.continues ? [] : mySeats(match);
  const sharing = mine.filter((seat) => match.awaiting.includes(seat)).map((seat) => labelOf(match, seat));
  return (
    <>
      <div class="turn">
        <h2>{turnText(match)}</h2>
        {mySeats(match).length === 0 && <span class="badge">Watching</span>}
        {isPaused(match) && <span class="badge">Paused: the clock stands still</span>}
        {clock && deadline && !late && (
          <Countdown clock={clock} deadline={deadline} mine={myAwaitedSeat(match) !== undefined} />
        )}
      </div>
      {deadline && !late && sharing.length > 1 && (
        <small class="centered">This time is for {listed(sharing)} together.</small>
      )}
      <Warning text={late && `Time is up for ${late}. Please move.`} />
    </>
  );
}

function Countdown({
  clock,
  deadline,
  mine,
}: {
  clock: Schemas['Clock'];
  deadline: string;
  mine: boolean;
}): VNode {
  const [, setTick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTick((tick) => tick + 1), 250);
    return () => clearInterval(timer);
  }, []);
  const left = Math.min(clock.seconds, Math.max(0, Math.ceil((Date.parse(deadline) - serverNow()) / 1000)));
  const hurry = left <= Math.min(HURRY_SECONDS, clock.seconds / 2);
  return (
    <>
      <span class={`badge clock ${hurry ? 'hurry' : ''}`} role="timer">
        {hurry && 'Hurry! '}
        {duration(left)} left
      </span>
      <span class="unseen" aria-live="assertive">
        {hurry &&
          mine &&
          `Your time is nearly up. Then comes ${ON_TIMEOUT[clock.onTimeout] ?? 'the penalty'}.`}
      </span>
    </>
  );
}
