import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Api } from '../../sdk/api';
import { hasEnded } from '../../sdk/state';
import { hasStatus } from '../../sdk/transport';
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
import { Done, Panel, Warning } from '../ui/page';
import { dateAndTime } from '../words';

export function StuckMatches({ operator }: { operator: Api }): VNode {
  const { path, query, visit } = route.value;
  const status = query.get('status') === 'waiting' ? 'waiting' : 'active';
  const search = query.get('search') ?? '';
  const [text, setText] = useState(search);
  const [done, setDone] = useState<{ text: string }>();
  return (
    <Panel title="Stuck matches">
      <Form class="search" onSubmit={() => go(path, { status, search: text.trim() })}>
        <TextField
          label="A player's name, or a match's link or id"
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
      <Paged
        key={visit}
        of={['stuck matches', status, search]}
        read={(_, cursor) => find(operator, search, { status, cursor })}
        empty="There is no such match."
      >
        {(matches) => (
          <ul class="rows people" aria-label="Matches">
            {matches.map((match) => (
              <StuckMatch
                key={match.id}
                match={match}
                operator={operator}
                onDone={() => setDone({ text: 'The match has been called off.' })}
              />
            ))}
          </ul>
        )}
      </Paged>
      <Done report={done} />
    </Panel>
  );
}

/** `search` is a match's link, a match's id, a player's name, or empty for all. */
async function find(
  operator: Api,
  search: string,
  query: { status: 'waiting' | 'active'; cursor?: string },
): Promise<Page<MatchSummary>> {
  // A name has no slash, but one may look like an id.
  const [, linked] = /\/matches\/([\w-]+)/.exec(search) ?? [];
  const id = linked ?? /^[0-9a-z]{24}$/.exec(search.toLowerCase())?.[0];
  try {
    if (id) return { items: [await operator.match(id)], nextCursor: null };
  } catch (error) {
    if (!hasStatus(error, 404)) throw error;
  }
  return linked
    ? { items: [], nextCursor: null }
    : operator.matches({ ...query, player: search || undefined });
}

function StuckMatch({
  match,
  operator,
  onDone,
}: {
  match: MatchSummary;
  operator: Api;
  onDone(): void;
}): VNode {
  const { run, error } = useAction();
  const { id, game, status, awaiting, createdAt } = match;
  const abort = (): Promise<void> => operator.abort(id).then(onDone);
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
        <span>{status === 'aborted' ? 'Called off.' : 'Finished.'}</span>
      )}
      <Warning text={error} />
    </li>
  );
}
