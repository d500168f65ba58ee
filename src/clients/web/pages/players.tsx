import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { isBot } from '../../sdk/state';
import type { Schemas } from '../../sdk/types';
import { go, route } from '../router';
import { Form, TextField } from '../ui/fields';
import { Paged } from '../ui/loading';
import { Heading, Panel } from '../ui/page';
import { PlayerLink } from '../ui/player';
import { day } from '../words';

type Player = Schemas['Player'];

export function PlayersPage(): VNode {
  return (
    <div class="narrow stack">
      <Heading title="Players" />
      <PlayerSearch>{(player) => <PlayerSummary {...player} />}</PlayerSearch>
    </div>
  );
}

/** Keeps what is searched for in the address. `children` draws a player's row. */
export function PlayerSearch({ children }: { children: (player: Player) => ComponentChildren }): VNode {
  const { path, query, visit } = route.value;
  const search = query.get('search')?.trim() || undefined;
  const [edit, setEdit] = useState<{ visit: string; text: string }>();
  const text = edit?.visit === visit ? edit.text : (search ?? '');
  return (
    <Panel title="Find a player">
      <Form class="search" onSubmit={() => go(path, { search: text.trim() })}>
        <TextField
          label="Name starts with"
          maxLength={200}
          value={text}
          onChange={(text) => setEdit({ visit, text })}
        />
        <button class="button">Find</button>
      </Form>
      <Paged
        key={visit}
        of={['players', search]}
        read={(server, cursor) => server.players({ search, cursor })}
        empty={search ? `No name starts with “${search}”.` : 'Nobody has signed up yet.'}
      >
        {(players) => (
          <ul class="rows people" aria-label="Players">
            {players.map((player) => (
              <li key={player.id}>{children(player)}</li>
            ))}
          </ul>
        )}
      </Paged>
    </Panel>
  );
}

export function PlayerSummary({ id, name, suspended, nameLocked, createdAt }: Player): VNode {
  return (
    <div>
      <b>
        <PlayerLink id={id} name={name} /> {suspended && <span class="badge hurry">suspended</span>}
      </b>
      {!isBot(name) && (
        <small>
          Since {day(createdAt)}
          {nameLocked && ' · name locked'}
        </small>
      )}
    </div>
  );
}
