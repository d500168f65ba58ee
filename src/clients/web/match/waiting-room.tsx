import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { OFFER_SECONDS } from '../../sdk/matchmaking';
import { canStartEarly } from '../../sdk/state';
import type { GameSetup, Match } from '../../sdk/types';
import { counted, listed } from '../../sdk/wording';
import { requirePlayer } from '../account/sign-in';
import { gameInfo } from '../api/catalog';
import { api } from '../api/client';
import { session } from '../api/session';
import { Cover } from '../games/cover';
import { JoinFields } from '../games/fields';
import { OtherOffers } from '../pages/match-lists';
import { go, href } from '../router';
import { useAction } from '../ui/action';
import { CopyField, Form } from '../ui/fields';
import { LocalOnly, Panel, Warning } from '../ui/page';
import type { Receive } from './live-match';
import { isMyOffer } from './offer';
import { invitesMe, labelOf, mySeats } from './seats';

interface Props {
  match: Match;
  receive: Receive;
  onLeave(): void;
}

export function WaitingRoom({ match, receive }: Omit<Props, 'onLeave'>): VNode {
  const { run, error } = useAction();
  /** Stops waiting, and goes to the match `forId` if there is one. A player who was paired just then stays here. */
  const leave = async (forId?: string): Promise<void> => {
    const left = await api.withdraw(match.id);
    receive(left);
    if (forId && left.status === 'aborted') go(['matches', forId]);
  };
  return (
    <>
      <Warning text={error} />
      <Seating match={match} receive={receive} onLeave={() => run(leave)} />
      {isMyOffer(match) && (
        <OtherOffers title="Waiting on other terms" game={match.game} onPick={(id) => run(() => leave(id))} />
      )}
    </>
  );
}

function Seating(props: Props): VNode {
  const { match, receive, onLeave } = props;
  const seated = mySeats(match).length > 0;
  const open = match.seats.some(({ status }) => status === 'open');
  if (!seated && (open || invitesMe(match))) return <Join {...props} />;

  const missing = match.seats.filter(({ status }) => status !== 'seated').length;
  const invited = match.seats.flatMap(({ seat, status }) =>
    status === 'invited' ? labelOf(match, seat) : [],
  );
  return (
    <Panel title={`Waiting for ${counted(missing, 'more player')}`}>
      <Cover game={match.game} />
      <p>
        The match starts here as soon as every seat is taken.
        {open && match.listed && ' Anyone can find it in the lobby.'}
      </p>
      {invited.length > 0 && (
        <p>
          {listed(invited)} {invited.length > 1 ? 'are' : 'is'} invited, and will find this match under
          Matches.
        </p>
      )}
      {isMyOffer(match) && (
        <p class="muted">
          A lot decides who starts. Keep this page open: your offer lapses within {OFFER_SECONDS} seconds of
          your leaving it.
        </p>
      )}
      {(open || seated) && (
        <CopyField
          label="Link for a friend"
          value={new URL(href(['matches', match.id]), location.href).href}
        />
      )}
      {(open || seated) && <LocalOnly />}
      <EarlyStart match={match} receive={receive} />
      {seated && (
        <p>
          <button class="button small" onClick={onLeave}>
            Stop waiting
          </button>
        </p>
      )}
    </Panel>
  );
}

/** At a larger table, one who does not come need not keep the others waiting. */
function EarlyStart({ match, receive }: Omit<Props, 'onLeave'>): VNode | null {
  const { run, error } = useAction();
  const game = gameInfo(match.game);
  if (!game || !canStartEarly(match, game)) return null;
  const { seats, creatorId } = match;
  if (creatorId !== session.value?.id) {
    const creator = seats.findIndex(({ playerId }) => playerId === creatorId);
    return (
      <p>
        {creator < 0 ? 'Its creator' : labelOf(match, creator)} can start it without those who do not come.
      </p>
    );
  }
  const missing = seats.filter(({ status }) => status !== 'seated');
  const label = missing.every(({ player }) => player)
    ? `Start without ${listed(missing.map(({ seat }) => labelOf(match, seat)))}`
    : `Start with ${seats.length - missing.length} players`;
  return (
    <>
      <p>
        <button
          class="button primary"
          onClick={() => run(async () => receive(await api.startMatch(match.id)))}
        >
          {label}
        </button>
      </p>
      <Warning text={error} />
    </>
  );
}

function Join({ match, receive, onLeave }: Props): VNode {
  const [setup, setSetup] = useState<GameSetup>();
  const { run, error } = useAction();
  const join = async (): Promise<void> => {
    if (!(await requirePlayer())) return;

    // Whoever has just signed in with a token may turn out to be seated already.
    if (mySeats(match).length > 0) return receive(await api.match(match.id));
    receive(await api.join(match, { setup }));
  };
  return (
    <Panel title={invitesMe(match) ? 'You are invited' : 'There is a seat for you'}>
      <Cover game={match.game} />
      <Form long onSubmit={() => run(join)}>
        <JoinFields match={match} setup={setup} onChange={setSetup} />
        <Warning text={error} />
        <div class="actions">
          <button class="button primary">Join the match</button>
          {invitesMe(match) && (
            <button type="button" class="button" onClick={onLeave}>
              Decline
            </button>
          )}
        </div>
      </Form>
    </Panel>
  );
}
