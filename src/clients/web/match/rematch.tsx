import type { VNode } from 'preact';
import { isBot } from '../../sdk/state';
import type { Match } from '../../sdk/types';
import { listed, whyCalledOff } from '../../sdk/wording';
import { api } from '../api/client';
import { go, href } from '../router';
import { useAction } from '../ui/action';
import { useLoad } from '../ui/loading';
import { invitesMe, labelOf, mySeats } from './seats';

const REFRESH_MS = 3000;

interface Rematch {
  news?: string;
  button?: VNode;
  error?: string | null;
}

/** What to say and offer at the end of a match. `rematchId` alone does not tell whether an offer still stands. */
export function useRematch(match: Match): Rematch {
  const { id, result, rematchId } = match;
  const { run, error } = useAction();
  const { value: next } = useLoad(
    async () => (rematchId ? api.match(rematchId) : null),
    [rematchId],
    rematchId ? REFRESH_MS : undefined,
  );
  const playAgain = async (): Promise<void> => go(['matches', (await api.rematch(id)).id]);
  const offer = (label: string): VNode => (
    <button class="button primary" onClick={() => run(playAgain)}>
      {label}
    </button>
  );
  const played = mySeats(match).length > 0;
  if (!next) return { button: result && played ? offer('Play again') : undefined, error };
  if (next.status === 'aborted') {
    const why = whyCalledOff(next, (seat) => labelOf(next, seat));
    return played
      ? { news: `The rematch was called off${why}.`, button: offer('Offer a new rematch'), error }
      : {};
  }

  const link = (
    <a class="button primary" href={href(['matches', next.id])}>
      {played ? 'Go to' : 'Watch'} the rematch
    </a>
  );
  if (next.status !== 'waiting')
    return {
      news: `A rematch ${next.status === 'active' ? 'is under way' : 'has been played'}.`,
      button: link,
    };
  if (mySeats(next).length > 0) return { news: 'Your rematch waits for an answer.', button: link };
  const keen = next.seats.filter(({ status, player }) => status === 'seated' && !isBot(player));
  return {
    news: `${listed(keen.map(({ seat }) => labelOf(next, seat)))} would like a rematch.`,
    button: invitesMe(next) ? offer('Join the rematch') : link,
    error,
  };
}
