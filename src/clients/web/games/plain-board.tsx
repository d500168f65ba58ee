import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { GameMove, Match } from '../../sdk/types';
import { humanized } from '../../sdk/wording';
import { gameInfo } from '../api/catalog';
import { api } from '../api/client';
import type { Controls } from '../match/controls';
import type { MatchWithMoves } from '../match/live-match';
import { Form, TextField } from '../ui/fields';
import { Loaded, useLoad } from '../ui/loading';
import { fieldsOf } from '../words';
import { HintButton, NextRound } from './buttons';
import { useCurtain } from './curtain';

/** Plays a game that has no screen here and no picture, from the server's text and the legal moves. */
export function PlainBoard({ match, moves, controls }: MatchWithMoves & { controls: Controls }): VNode {
  // Any game may have secrets.
  return (
    useCurtain(match, moves, 'Show my view') ?? <Position key={match.you} match={match} controls={controls} />
  );
}

function Position({ match, controls }: { match: Match; controls: Controls }): VNode {
  const [typed, setTyped] = useState('');
  const text = useLoad(() => api.matchText(match), [match.version]);
  const legalMoves: GameMove[] = match.legalMoves;
  const onlyGoesOn = gameInfo(match.game)?.continues && legalMoves.length === 1;
  const submit = (): void => {
    controls.play(typed);
    setTyped('');
  };
  return (
    <>
      <Loaded load={text}>{(position) => <pre tabIndex={0}>{position}</pre>}</Loaded>
      {onlyGoesOn && <NextRound match={match} controls={controls} />}
      {!onlyGoesOn && legalMoves.length > 0 && (
        <>
          <MoveButtons moves={legalMoves} controls={controls} />
          <Form onSubmit={submit}>
            <TextField
              label="Or type a move and press Enter"
              note={gameInfo(match.game)?.notation}
              value={typed}
              onChange={setTyped}
            />
          </Form>
          <HintButton match={match} controls={controls} advice={controls.hint && described(controls.hint)} />
        </>
      )}
    </>
  );
}

export function MoveButtons({ moves, controls }: { moves: GameMove[]; controls: Controls }): VNode {
  return (
    <div class="actions legal-moves" role="group" aria-label="Legal moves" data-per-move>
      {moves.map((move) => (
        <button class="button small" onClick={() => controls.play(move)}>
          {described(move)}
        </button>
      ))}
    </div>
  );
}

export function described({ type, ...fields }: GameMove): string {
  return [humanized(type), fieldsOf(fields).join(', ')].join(' ').trim();
}
