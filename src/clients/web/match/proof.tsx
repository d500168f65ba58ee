import { sha256 } from '@noble/hashes/sha2';
import { bytesToHex } from '@noble/hashes/utils';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { hasEnded } from '../../sdk/state';
import type { Match } from '../../sdk/types';
import { counted } from '../../sdk/wording';
import { hasScreen } from '../games/screen';
import { Stored } from '../storage';
import { Panel, Warning } from '../ui/page';

const MOST_NOTED = 500;

/** A commitment as this browser first saw it, while the seed was still secret. */
interface Noted {
  id: string;
  commitment: string;
  moveCount: number;
}

const notes = new Stored<Noted[]>('commitments');

function noted({ id, fairness: { commitment, seed }, moveCount }: Match): Noted | undefined {
  const all = notes.read() ?? [];
  const known = all.find((note) => note.id === id);
  if (known || seed !== null) return known;
  const note = { id, commitment, moveCount };
  notes.write([...all, note].slice(-MOST_NOTED));
  return note;
}

export function Proof({ match }: { match: Match }): VNode {
  const { id, game, rulesVersion, fairness, seedChosen } = match;
  const ended = hasEnded(match);
  const note = useMemo(() => noted(match), [id]);
  const commitment = note?.commitment ?? fairness.commitment;
  const transcript = new URL(`v1/matches/${encodeURIComponent(id)}/transcript`, location.href).href;
  return (
    <Panel title="Fair play">
      <p class="muted">All luck in this match comes from a seed that was fixed before it began.</p>
      {seedChosen && (
        <p>
          <b>Its creator chose the seed,</b> so anyone could work out the luck in advance.
        </p>
      )}
      {fairness.seed !== null && ended && !seedChosen && (
        <Verdict seed={fairness.seed} commitment={commitment} note={note} />
      )}
      <details>
        <summary>Show the proof</summary>
        <dl class="proof">
          <dt>Commitment (SHA-256 of the seed)</dt>
          <dd>{commitment}</dd>
          <dt>Seed</dt>
          <dd>{fairness.seed ?? 'Shown when the match ends'}</dd>
          {ended && (
            <>
              <dt>To hash the seed yourself</dt>
              <dd class="command">printf %s {fairness.seed} | sha256sum</dd>
              <dt>
                To recompute every move, in a folder where Parlor has been started
                {!hasScreen(game, rulesVersion) && ', with GAMES set as for this server'}
              </dt>
              <dd class="command">
                node dist/cli/main.js verify "{transcript}" --commitment {commitment}
              </dd>
            </>
          )}
        </dl>
      </details>
      {ended && (
        <p>
          <a href={transcript} download={`parlor-${id}.json`}>
            Download the transcript
          </a>
        </p>
      )}
    </Panel>
  );
}

function Verdict({ seed, commitment, note }: { seed: string; commitment: string; note?: Noted }): VNode {
  // The browser's own SHA-256 is missing over plain HTTP.
  if (bytesToHex(sha256(seed)) !== commitment) {
    const which = note ? 'that this browser saw during the match' : 'that the server shows';
    return (
      <Warning text={`The seed does not hash to the commitment ${which}. Do not trust this match's luck.`} />
    );
  }
  if (!note) {
    return (
      <p>
        The seed hashes to the commitment. This browser did not see that while the seed was secret, so it
        cannot tell when the seed was fixed.
      </p>
    );
  }
  return (
    <p>
      <b>✓ Checked.</b> The seed hashes to the commitment that this browser saw{' '}
      {note.moveCount === 0 ? 'at the start' : `after ${counted(note.moveCount, 'move')}`}.
    </p>
  );
}
