import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Api } from '../../sdk/api';
import { hasEnded } from '../../sdk/state';
import type { MatchSummary, Page } from '../../sdk/types';
import { listed } from '../../sdk/wording';
import { gameName } from '../api/catalog';
import { labelOf } from '../match/seats';
import { SeatNames } from '../pages/match-lists';
import { go, href, route } from '../router';
import { useAction } from '../ui/action';
import { ConfirmButton } from '../ui/dialog';
import { Choices, Form, TextField } from '../ui/fields';
import { Paged } from '../ui/loading';
import { Panel, Warning } from '../ui/page';
import { dateAndTime } from '../words';

export function StuckMatches({ operator }: { operator: Api }): VNode {
  const { path, query, visit } = route.value;
  const status = query.get('status') === 'waiting' ? 'waiting' : 'active';
  const search = query.get('search') ?? '';
  const [text, setText] = useState(search);
  const load = async (cursor?: string): Promise<Page<MatchSummary>> => {
    // A name has no slash.
    const [, id] = /\/matches\/([\w-]+)/.exec(search) ?? [];
    if (!id) return operator.matches({ status, player: search || undefined, cursor });
    return { items: [await operator.match(id)], nextCursor: null };
  };
  return (
    <Panel title="Stuck matches">
      <Form class="search" onSubmit={() => go(path, { status, search: text.trim() })}>
        <TextField
          label="A player's name, or a match's link"
          maxLength={200}
          value={text}
          onChange={setText}
        />
        <button class="button">Find</button>
      </Form>
      <Choices
        label="Show"
        choices={[
          { value: 'active', label: 'In play' },
          { value: 'waiting', label: 'Not started' },
        ]}
        value={status}
        onChange={(next) => go(path, { status: next, search })}
      />
      <Paged key={visit} load={load} empty="There is no such match.">
        {(matches) => (
          <ul class="rows people" aria-label="Matches">
            {matches.map((match) => (
              <StuckMatch key={match.id} found={match} operator={operator} />
            ))}
          </ul>
        )}
      </Paged>
    </Panel>
  );
}

function StuckMatch({ found, operator }: { found: MatchSummary; operator: Api }): VNode {
  const [match, setMatch] = useState(found);
  const { run, error } = useAction();
  const { id, game, status, awaiting, createdAt } = match;
  const abort = async (): Promise<void> => setMatch(await operator.abort(id));
  return (
    <li>
      <div>
        <b>
          <SeatNames seats={match.seats} />
        </b>
        <small>
          <a href={href(['matches', id])}>{gameName(game)}</a> · made {dateAndTime(createdAt)}
          {awaiting.length > 0 && ` · waits for ${listed(awaiting.map((seat) => labelOf(match, seat)))}`}
        </small>
      </div>
      {!hasEnded(match) ? (
        <ConfirmButton
          label="Call it off"
          question="Call this match off?"
          consequence="It ends for good. Nobody wins, and no rating changes."
          onConfirm={() => run(abort)}
        />
      ) : (
        <span role="status">{status === 'aborted' ? 'Called off.' : 'Finished.'}</span>
      )}
      <Warning text={error} />
    </li>
  );
}
