import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { optionsRefusalText } from '../../sdk/options';
import { isRefusal } from '../../sdk/transport';
import type { GameInfo } from '../../sdk/types';
import { requirePlayer } from '../account/sign-in';
import { api } from '../api/client';
import { Cover } from '../games/cover';
import { FairnessTest } from '../games/fairness-test';
import { GameFields } from '../games/fields';
import { Legend } from '../games/rock-paper-scissors/art';
import { RulesButton } from '../games/rules';
import { OtherOffers } from '../pages/match-lists';
import { go, noteInAddress, route } from '../router';
import { useAction } from '../ui/action';
import { Form } from '../ui/fields';
import { Heading, Warning } from '../ui/page';
import { inviteesOf, namedSeats, ownersOf, start, usePlan } from './plan';
import { OpponentFields, TermsFields } from './plan-fields';

const ACTIONS = { computer: 'Start', keyboard: 'Start', friend: 'Get the link', anyone: 'Find an opponent' };

export function SetupPage({ game }: { game: GameInfo }): VNode {
  const [plan, edit] = usePlan(game);
  const { run, busy, error } = useAction();
  // A profile links here with `?invite=id:ID`. The plan then holds the friend, and the address need not.
  const ref = route.value.query.get('invite');
  useEffect(() => {
    if (!ref) return;
    run(async () => {
      edit({ opponent: 'friend', invited: [{ name: (await api.player(ref)).name, ref }] });
      noteInAddress({});
    });
  }, [ref]);
  const allNamed = plan.opponent === 'friend' && inviteesOf(plan).every(({ name }) => name.trim());
  const begin = async (): Promise<void> => {
    if (!(await requirePlayer(namedSeats(plan) > 0 ? plan.labels[0] : undefined))) return;
    try {
      go(['matches', (await start(plan)).id]);
    } catch (failure) {
      if (!isRefusal(failure) || !failure.problem.errors) throw failure;
      throw new Error(optionsRefusalText(game, failure.problem), { cause: failure });
    }
  };
  return (
    <div data-game={game.id}>
      <Heading title={`Welcome to ${game.name}`} tab={game.name} note={game.summary}>
        <RulesButton game={game} />
      </Heading>
      <div class="columns">
        <Form class="panel plan" long onSubmit={() => run(begin)}>
          {game.id === 'rock-paper-scissors' && <Legend />}
          <OpponentFields game={game} plan={plan} edit={edit} />
          <GameFields
            game={game}
            draft={plan.draft}
            owners={ownersOf(plan)}
            onChange={(draft) => edit({ draft })}
          />
          <TermsFields game={game} plan={plan} edit={edit} />
          <div class="launch stack">
            <Warning text={error} />
            <button class="button primary" aria-busy={busy}>
              {allNamed ? 'Invite' : ACTIONS[plan.opponent]}
            </button>
          </div>
        </Form>
        <div class="stack">
          <div class="lid">
            <Cover game={game.id} />
          </div>
          {plan.opponent === 'anyone' && <OtherOffers title="Waiting now" game={game.id} />}
          {game.hasFairnessTest && <FairnessTest game={game} />}
        </div>
      </div>
    </div>
  );
}
