import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { allItems, MAX_PAGE } from '../../sdk/api';
import { PER_CREATOR } from '../../sdk/matchmaking';
import { resignedSeats } from '../../sdk/state';
import type { MatchSummary } from '../../sdk/types';
import { api } from '../api/client';
import { session } from '../api/session';
import { turns } from '../api/turns';
import { invitesMe, myAwaitedSeat, mySeats } from '../match/seats';
import { href } from '../router';
import { type Load, Loaded, useQuery } from '../ui/loading';
import { Heading, NoticePage, Panel } from '../ui/page';
import { MatchList } from './match-lists';

const MOST_IN_BRIEF = 4;
/** A change of the player's turns refreshes the list at once. This is for the rest, such as an opponent who resigns. */
const REFRESH_MS = 20_000;

export function MyMatchesPage(): VNode {
  const player = session.value;
  if (!player) return <NoticePage title="You are signed out" text="Sign in above to see your matches." />;
  return (
    <div class="stack">
      <Heading title="Your matches" note="Those that wait for you come first.">
        <a class="button small" href={href(['history'], { player: player.name })}>
          Finished matches
        </a>
      </Heading>
      <AllMine key={player.id} />
    </div>
  );
}

function AllMine(): VNode {
  const [all, setAll] = useState(false);
  const load = useMyMatches(all);
  const creators = (load.value ?? [])
    .filter(({ status, creatorId }) => status === 'waiting' && creatorId !== session.value?.id)
    .map(({ creatorId }) => creatorId);
  const thinned =
    !all && creators.some((id) => creators.filter((other) => other === id).length >= PER_CREATOR);
  return (
    <section class="panel stack" aria-label="Your matches">
      <Loaded load={load}>
        {(matches) => <MatchList matches={matches} empty="You have no match under way." />}
      </Loaded>
      {thinned && (
        <p class="muted">
          Only the newest few of each other player's invitations are shown.{' '}
          <button class="link" onClick={() => setAll(true)}>
            Show them all
          </button>
        </p>
      )}
    </section>
  );
}

/** The player's few most urgent matches, for the top of another page. It shows nothing if there are none. */
export function MyMatches(): VNode | null {
  const load = useMyMatches();
  if (!load.value?.length) return null;
  return (
    <Panel title="Your matches">
      <Loaded load={load}>{(matches) => <MatchList matches={matches.slice(0, MOST_IN_BRIEF)} />}</Loaded>
      {load.value.length > MOST_IN_BRIEF && <a href={href(['matches'])}>Show all {load.value.length}</a>}
    </Panel>
  );
}

function useMyMatches(all = false): Load<MatchSummary[]> {
  const load = useQuery(['my matches', all], () => loadMyMatches(all ? undefined : PER_CREATOR), REFRESH_MS);
  const known = useRef(turns.value);
  useLayoutEffect(() => {
    if (known.current !== turns.value) load.reload();
    known.current = turns.value;
  }, [turns.value]);
  return load;
}

async function loadMyMatches(perCreator?: number): Promise<MatchSummary[]> {
  // In this order, a match that starts meanwhile is in both lists, and not in neither.
  const found = new Map<string, MatchSummary>();
  for (const status of ['waiting', 'active'] as const) {
    const matches = await allItems((cursor) =>
      api.matches({ player: 'me', status, perCreator, limit: MAX_PAGE, cursor }),
    );
    for (const match of matches) found.set(match.id, match);
  }
  for (const match of found.values()) if (await hasLeft(match)) found.delete(match.id);
  const due = ({ deadline }: MatchSummary): number =>
    deadline ? Date.parse(deadline) : Number.MAX_SAFE_INTEGER;
  return [...found.values()].sort((one, other) => urgency(other) - urgency(one) || due(one) - due(other));
}

function urgency(match: MatchSummary): number {
  if (myAwaitedSeat(match) !== undefined) return 3;
  if (invitesMe(match)) return 2;
  return match.status === 'active' ? 1 : 0;
}

/** By match: how many of its moves have been read, and who resigned in them. */
const resignations = new Map<string, { read: number; seats: number[] }>();

/** A match of three or more plays on after a resignation, and only its moves tell of that. */
async function hasLeft(match: MatchSummary): Promise<boolean> {
  const { id, status, seats, moveCount } = match;
  if (status !== 'active' || seats.length < 3 || myAwaitedSeat(match) !== undefined) return false;
  let known = resignations.get(id) ?? { read: 0, seats: [] };
  if (known.read < moveCount) {
    const moves = await api.movesAfter(match, known.read);
    known = { read: moveCount, seats: [...known.seats, ...resignedSeats(moves)] };
    resignations.set(id, known);
  }
  return mySeats(match).length > 0 && mySeats(match).every((seat) => known.seats.includes(seat));
}
