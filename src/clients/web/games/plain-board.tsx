import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { answer } from '../api/calls';
import { gameInfo } from '../api/catalog';
import { api } from '../api/client';
import type { GameMove, Match } from '../api/types';
import type { Controls } from '../match/controls';
import { Form, TextField } from '../ui/fields';
import { Loaded, useLoad } from '../ui/loading';
import { capitalized, fieldsOf } from '../words';
import { useCurtain } from './curtain';
import { HintButton } from './hint';

/** Plays a game that has no screen here, from the server's text and the legal moves. */
export function PlainBoard({ match, controls }: { match: Match; controls: Controls }): VNode {
  // Any game may have secrets.
  return useCurtain(match, 'Show my view') ?? <Position key={match.you} match={match} controls={controls} />;
}

function Position({ match, controls }: { match: Match; controls: Controls }): VNode {
  const [typed, setTyped] = useState('');
  const text = useLoad(
    () =>
      answer(
        api.GET('/v1/matches/{id}', {
          params: { path: { id: match.id }, query: { seat: match.you ?? undefined } },
          headers: { Accept: 'text/plain' },
          parseAs: 'text',
        }),
      ),
    [match.version],
  );
  const legalMoves: GameMove[] = match.legalMoves;
  const submit = (): void => {
    controls.play(typed);
    setTyped('');
  };
  return (
    <>
      <Loaded load={text}>{(position) => <pre tabIndex={0}>{position}</pre>}</Loaded>
      {legalMoves.length > 0 && (
        <>
          <div class="actions" role="group" aria-label="Legal moves">
            {legalMoves.map((move) => (
              <button class="button small" onClick={() => controls.play(move)}>
                {described(move)}
              </button>
            ))}
          </div>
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

function described({ type, ...fields }: GameMove): string {
  return capitalized([type, fieldsOf(fields).join(', ')].join(' ').trim());
}
