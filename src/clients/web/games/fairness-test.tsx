import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { GameInfo, Schemas } from '../../sdk/types';
import { capitalized } from '../../sdk/wording';
import { api } from '../api/client';
import { useAction } from '../ui/action';
import { Panel, Warning } from '../ui/page';

const SAMPLES = 10_000;
/** With more outcomes than this, the bars stand side by side without their figures. */
const MOST_ROWS = 8;

export function FairnessTest({ game }: { game: GameInfo }): VNode {
  const [report, setReport] = useState<Schemas['FairnessReport']>();
  const { run, busy, error } = useAction();
  const draw = game.id === 'rock-paper-scissors' ? 'throw' : 'draw';
  const test = async (): Promise<void> => setReport(await api.testFairness(game.id, SAMPLES));
  return (
    <Panel title="Is it really random?">
      <p>
        <button class="button small" aria-disabled={busy} onClick={() => run(test)}>
          Run the 10,000-{draw} test
        </button>
      </p>
      <Warning text={error} />
      <div class="stack" aria-live="polite">
        {report && <Chart {...report} />}
      </div>
    </Panel>
  );
}

function Chart({ samples, counts, pValue }: Schemas['FairnessReport']): VNode {
  const sizes = counts.map(({ count }) => count);
  const most = Math.max(...sizes);
  const share = (count: number): string => `${(100 * count) / most}%`;
  const spread = `Each of the ${counts.length} outcomes came up between ${Math.min(...sizes)} and ${most} times.`;
  return (
    <>
      {counts.length <= MOST_ROWS ? (
        <ul class="bars" aria-label="Counts">
          {counts.map(({ outcome, count }) => (
            <li>
              <span>{capitalized(outcome)}</span>
              <span class="meter">
                <span style={{ width: share(count) }} />
              </span>
              <b>{count.toLocaleString('en')}</b>
            </li>
          ))}
        </ul>
      ) : (
        <figure>
          <div class="histogram" aria-hidden>
            {counts.map(({ outcome, count }) => (
              <span title={`${outcome}: ${count}`} style={{ height: share(count) }} />
            ))}
          </div>
          <figcaption>{spread}</figcaption>
        </figure>
      )}
      <p class="muted">
        An even share is {Math.round(samples / counts.length).toLocaleString('en')}. Fair chance strays at
        least this far in {(pValue * 100).toFixed(1)}% of tests.
      </p>
    </>
  );
}
