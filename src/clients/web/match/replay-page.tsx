import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import type { Match } from '../../sdk/types';
import { gameName, isGameGone } from '../api/catalog';
import { api } from '../api/client';
import { Board } from '../games/board';
import { hasScreen } from '../games/screen';
import { href, noteInAddress } from '../router';
import { Loaded, useLoad } from '../ui/loading';
import { Heading } from '../ui/page';
import { withBotNames } from '../words';
import type { MatchWithMoves } from './live-match';
import { Announcer, Log } from './log';
import { MatchPage } from './match-page';
import { Players } from './players';
import { Proof } from './proof';
import { termsOf } from './text';

const STEP_MS = 900;

/** `move` is the step that the address names. */
export function ReplayPage({ id, move }: { id: string; move: string | null }): VNode {
  const load = useLoad(async (): Promise<MatchWithMoves | null> => {
    const match = await api.match(id);
    if (isGameGone(match)) return null;
    const { moves } = await api.transcript(id);
    return { match, moves };
  }, [id]);
  // Without its rules a match cannot be replayed, but its own page still has the result and the log.
  return (
    <Loaded load={load}>
      {(loaded) =>
        loaded ? <Replay {...loaded} first={Math.trunc(Number(move)) || 0} /> : <MatchPage id={id} />
      }
    </Loaded>
  );
}

function Replay({ match, moves, first }: MatchWithMoves & { first: number }): VNode {
  const last = moves.length;
  const within = (target: number): number => Math.max(0, Math.min(last, target));
  const [step, setStep] = useState(within(first));
  const [playing, setPlaying] = useState(false);
  const position = useLoad(async () => {
    const shown = await api.replay(match.id, step);
    const drawn = shown.picture !== null || hasScreen(match.game, match.rulesVersion);
    return { ...shown, text: drawn ? undefined : await api.replayText(match.id, step) };
  }, [step]);
  const reached = position.value?.move ?? step;
  // After a step has failed, the buttons go on from the position that is shown.
  const from = position.error ? reached : step;
  useLayoutEffect(() => noteInAddress({ move: reached > 0 ? String(reached) : undefined }), [reached]);
  useEffect(() => {
    if (position.error) setPlaying(false);
  }, [position.error]);
  useEffect(() => {
    if (!playing || reached !== step) return;
    if (step === last) return setPlaying(false);
    const timer = setTimeout(() => setStep(step + 1), STEP_MS);
    return () => clearTimeout(timer);
  }, [playing, reached, step]);

  const goTo = (target: number): void => {
    setPlaying(false);
    if (within(target) === step && position.error) position.reload();
    setStep(within(target));
  };
  const toggle = (): void => {
    if (position.error) position.reload();
    else if (!playing && step === last) setStep(0);
    setPlaying(!playing);
  };
  const stepper = (label: string, target: number): VNode => (
    <button
      class="button small"
      aria-disabled={target === from || target < 0 || target > last}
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
                {then.result && `: ${withBotNames(then.result.text, then.result.seats)}`}
              </b>
              <input
                type="range"
                min={0}
                max={last}
                value={from}
                onInput={({ currentTarget }) => goTo(currentTarget.valueAsNumber)}
              />
            </label>
            <div class="actions centered steppers">
              {stepper('First', 0)}
              {stepper('Back', from - 1)}
              <button class="button small primary" onClick={toggle}>
                {playing ? 'Pause' : 'Play'}
              </button>
              {stepper('Next', from + 1)}
              {stepper('Last', last)}
            </div>
          </section>
          <section class="table stack" aria-label="The table">
            <Loaded load={position}>
              {(shown) => <Board match={then} shown={shown} text={shown.text} moves={soFar} />}
            </Loaded>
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
