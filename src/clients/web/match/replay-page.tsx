import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { answer } from '../api/calls';
import { gameName, lacksRules } from '../api/catalog';
import { api } from '../api/client';
import type { Match } from '../api/types';
import { Board } from '../games/board';
import { href } from '../router';
import { Loaded, useLoad } from '../ui/loading';
import { Heading } from '../ui/page';
import { friendly } from '../words';
import type { Story } from './live-match';
import { Announcer, Log } from './log';
import { MatchPage } from './match-page';
import { Players } from './players';
import { Proof } from './proof';
import { termsOf } from './terms';

const STEP_MS = 900;

export function ReplayPage({ id }: { id: string }): VNode {
  const story = useLoad(async (): Promise<Story | null> => {
    const params = { path: { id } };
    const match = await answer(api.GET('/v1/matches/{id}', { params }));
    if (lacksRules(match)) return null;
    const { moves } = await answer(api.GET('/v1/matches/{id}/transcript', { params }));
    return { match, moves };
  }, [id]);
  // Without its rules a match cannot be replayed, but its own page still has the result and the log.
  return (
    <Loaded load={story}>{(loaded) => (loaded ? <Replay {...loaded} /> : <MatchPage id={id} />)}</Loaded>
  );
}

function Replay({ match, moves }: Story): VNode {
  const last = moves.length;
  const [step, setStep] = useState(0);
  const [playing, setPlaying] = useState(false);
  const position = useLoad(
    () =>
      answer(
        api.GET('/v1/matches/{id}/replay', { params: { path: { id: match.id }, query: { move: step } } }),
      ),
    [step],
  );
  const reached = position.value?.move ?? 0;
  useEffect(() => {
    if (!playing || reached !== step) return;
    if (step === last) return setPlaying(false);
    const timer = setTimeout(() => setStep(step + 1), STEP_MS);
    return () => clearTimeout(timer);
  }, [playing, reached, step]);

  const goTo = (target: number): void => {
    setPlaying(false);
    setStep(Math.max(0, Math.min(last, target)));
  };
  const toggle = (): void => {
    if (!playing && step === last) setStep(0);
    setPlaying(!playing);
  };
  const stepper = (label: string, target: number): VNode => (
    <button
      class="button small"
      aria-disabled={target === step || target < 0 || target > last}
      onClick={() => goTo(target)}
    >
      {label}
    </button>
  );
  const then: Match = reached === last ? match : { ...match, result: null, moveCount: reached };
  const soFar = moves.slice(0, reached);

  return (
    <div data-game={match.game}>
      <Heading title={`Replay: ${gameName(match.game)}`} note={termsOf(match)}>
        <a class="button small" href={href(['matches', match.id])}>
          The match
        </a>
      </Heading>
      <div class="columns">
        <div class="stack">
          <Players match={then} />
          <section class="panel stack" aria-label="Replay controls">
            <label class="field">
              <b>
                Move {reached} of {last}
                {then.result && `: ${friendly(then.result.text)}`}
              </b>
              <input
                type="range"
                min={0}
                max={last}
                value={step}
                onInput={({ currentTarget }) => goTo(currentTarget.valueAsNumber)}
              />
            </label>
            <div class="actions centered steppers">
              {stepper('First', 0)}
              {stepper('Back', step - 1)}
              <button class="button small primary" onClick={toggle}>
                {playing ? 'Pause' : 'Play'}
              </button>
              {stepper('Next', step + 1)}
              {stepper('Last', last)}
            </div>
          </section>
          <section class="table stack" aria-label="The table">
            <Loaded load={position}>{(shown) => <Board match={then} shown={shown} moves={soFar} />}</Loaded>
          </section>
        </div>
        <div class="stack">
          <Log match={then} moves={soFar} />
          <Proof match={match} />
        </div>
      </div>
      <Announcer match={then} moves={soFar} />
    </div>
  );
}
