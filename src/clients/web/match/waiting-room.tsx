import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { OFFER_SECONDS } from '../../strangers';
import { requirePlayer } from '../account/sign-in';
import { answer, exactlyOnce, randomWord } from '../api/calls';
import { api } from '../api/client';
import type { GameSetup, Match } from '../api/types';
import { JoinFields } from '../games/fields';
import { Cover } from '../games/cover';
import { go, href } from '../router';
import { useAction } from '../ui/action';
import { CopyField, Form } from '../ui/fields';
import { LocalOnly } from '../ui/local-only';
import { Panel, Warning } from '../ui/page';
import { counted } from '../words';
import type { Receive } from './live-match';
import { isMyOffer, withdraw } from './offer';
import { OtherOffers } from './other-offers';
import { invitesMe, mySeats } from './seats';

interface Props {
  match: Match;
  receive: Receive;
  onLeave(): void;
}

export function WaitingRoom({ match, receive }: Omit<Props, 'onLeave'>): VNode {
  const { run, error } = useAction();
  /** Whoever turns out to have been paired stays, and sees the match start. */
  const leave = async (forId?: string): Promise<void> => {
    const left = await withdraw(match.id);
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
  const { match, onLeave } = props;
  const seated = mySeats(match).length > 0;
  const open = match.seats.some(({ status }) => status === 'open');
  if (!seated && (open || invitesMe(match))) return <Join {...props} />;

  const missing = match.seats.filter(({ status }) => status !== 'seated').length;
  return (
    <Panel title={`Waiting for ${counted(missing, 'more player')}`}>
      <Cover game={match.game} />
      <p>
        The match starts here as soon as every seat is taken.
        {open && match.listed && ' Anyone can find it in the lobby.'}
      </p>
      {isMyOffer(match) && (
        <p class="muted">
          A lot decides who starts. Keep this page open: your offer lapses within {OFFER_SECONDS} seconds of
          your leaving it.
        </p>
      )}
      {open && (
        <CopyField
          label="Link for a friend"
          value={new URL(href(['matches', match.id]), location.href).href}
        />
      )}
      {open && <LocalOnly />}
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

function Join({ match, receive, onLeave }: Props): VNode {
  const [setup, setSetup] = useState<GameSetup>();
  const { run, error } = useAction();
  const join = async (): Promise<void> => {
    if (!(await requirePlayer())) return;
    const path = { id: match.id };
    // Whoever has just signed in with a token may turn out to be seated already.
    if (mySeats(match).length > 0)
      return receive(await answer(api.GET('/v1/matches/{id}', { params: { path } })));
    // The commitment is on this page already, so with our entropy the server cannot have picked the deal.
    const body = { setup, entropy: match.fairness.seed === null ? randomWord() : undefined };
    receive(
      await exactlyOnce((header) => api.POST('/v1/matches/{id}/join', { params: { path, header }, body })),
    );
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
