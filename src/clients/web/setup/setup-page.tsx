import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { requirePlayer } from '../account/sign-in';
import type { GameInfo } from '../api/types';
import { Cover } from '../games/cover';
import { FairnessTest } from '../games/fairness-test';
import { GameFields } from '../games/fields';
import { Legend } from '../games/rock-paper-scissors/art';
import { RulesButton } from '../games/rules';
import { go } from '../router';
import { useAction } from '../ui/action';
import { Form } from '../ui/fields';
import { Heading, Warning } from '../ui/page';
import { firstPlan, namedSeats, ownersOf, type Plan, start } from './plan';
import { OpponentFields, TermsFields } from './plan-fields';

const ACTIONS = { computer: 'Start', keyboard: 'Start', friend: 'Get the link', anyone: 'Find an opponent' };

export function SetupPage({ game }: { game: GameInfo }): VNode {
  const [plan, setPlan] = useState(() => firstPlan(game));
  const { run, busy, error } = useAction();
  const edit = (changes: Partial<Plan>): void => setPlan((old) => ({ ...old, ...changes }));
  const begin = async (): Promise<void> => {
    if (!(await requirePlayer(namedSeats(plan) > 0 ? plan.labels[0] : undefined))) return;
    go(['matches', (await start(plan)).id]);
  };
  return (
    <div data-game={game.id}>
      <Heading title={`Welcome to ${game.name}`} tab={game.name} note={game.summary}>
        <RulesButton game={game} />
      </Heading>
      <div class="columns">
        <Form class="panel plan" onSubmit={() => run(begin)}>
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
              {ACTIONS[plan.opponent]}
            </button>
          </div>
        </Form>
        <div class="stack">
          <div class="lid">
            <Cover game={game.id} />
          </div>
          {game.hasFairnessTest && <FairnessTest game={game} />}
        </div>
      </div>
    </div>
  );
}
