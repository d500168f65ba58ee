import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { answer, exactlyOnce, type Page } from '../api/calls';
import { gameName } from '../api/catalog';
import { api, type Bearer } from '../api/client';
import type { MatchSummary } from '../api/types';
import { labelOf } from '../match/seats';
import { SeatNames } from '../pages/match-lists';
import { go, href, route } from '../router';
import { useAction } from '../ui/action';
import { useCell } from '../ui/cell';
import { ConfirmButton } from '../ui/dialog';
import { Choices, Form, TextField } from '../ui/fields';
import { Paged } from '../ui/loading';
import { Panel, Warning } from '../ui/page';
import { dateAndTime, listed } from '../words';

export function StuckMatches({ headers }: { headers: Bearer }): VNode {
  const { path, query, visit } = useCell(route);
  const status = query.get('status') === 'waiting' ? 'waiting' : 'active';
  const search = query.get('search') ?? '';
  const [text, setText] = useState(search);
  const load = async (cursor?: string): Promise<Page<MatchSummary>> => {
    // A name has no slash.
    const [, id] = /\/matches\/([\w-]+)/.exec(search) ?? [];
    if (!id)
      return answer(
        api.GET('/v1/matches', {
          params: { query: { status, player: search || undefined, cursor } },
          headers,
        }),
      );
    const match = await answer(api.GET('/v1/matches/{id}', { params: { path: { id } }, headers }));
    return { items: [match], nextCursor: null };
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
              <StuckMatch key={match.id} found={match} headers={headers} />
            ))}
          </ul>
        )}
      </Paged>
    </Panel>
  );
}

function StuckMatch({ found, headers }: { found: MatchSummary; headers: Bearer }): VNode {
  const [match, setMatch] = useState(found);
  const { run, error } = useAction();
  const { id, game, status, awaiting, createdAt } = match;
  const abort = async (): Promise<void> =>
    setMatch(
      await exactlyOnce((header) =>
        api.POST('/v1/matches/{id}/abort', { params: { path: { id }, header }, headers }),
      ),
    );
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
      {status === 'active' || status === 'waiting' ? (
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
