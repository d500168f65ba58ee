// Never run: generated-client.test.ts compiles it. It must hold no cast.
import createClient from 'openapi-fetch';
import type { components, paths } from '../../src/clients/generated/api';

type Schemas = components['schemas'];

const client = createClient<paths>();

/** Compiles only if the value has this type, and is not `any`. */
declare function has<T>(): <V extends T>(value: 0 extends 1 & V ? never : V) => void;

export async function create(): Promise<void> {
  await client.POST('/v1/matches', { body: { game: 'pseudo-war', options: { rounds: 5 } } });
  await client.POST('/v1/matches', {
    body: { game: 'tic-tac-toe', seats: [{ setup: { symbol: '★' } }, {}] },
  });
  // @ts-expect-error another game's option
  await client.POST('/v1/matches', { body: { game: 'tic-tac-toe', options: { rounds: 5 } } });
  // @ts-expect-error another game's setup
  await client.POST('/v1/matches', { body: { game: 'battle-arena', seats: [{ setup: { symbol: '★' } }] } });
  // @ts-expect-error no such game
  await client.POST('/v1/matches', { body: { game: 'no-such-game' } });
}

export async function read(id: string): Promise<void> {
  const { data: match, error } = await client.GET('/v1/matches/{id}', { params: { path: { id } } });
  if (error) return has<string>()(error.code);
  if (match.game === 'pseudo-war') has<number>()(match.options.rounds);
  if (match.game === 'battle-arena' && match.view) has<{ health: number }[][]>()(match.view.teams);
  if (match.game === 'uno-express' && match.view)
    has<'red' | 'yellow' | 'green' | 'blue'>()(match.view.color);
  if (match.game === 'rock-paper-scissors')
    has<{ shape: 'rock' | 'paper' | 'scissors' }[]>()(match.legalMoves);
  if (match.game !== 'tic-tac-toe' || !match.view) return;
  has<'basic' | 'advanced'>()(match.options.level);
  has<(number | null)[][]>()(match.view.board);
  match.legalMoves.push({ type: 'place', row: 0, column: 0 });
  // @ts-expect-error another game's move
  match.legalMoves.push({ type: 'throw', shape: 'rock' });
  // @ts-expect-error another game's view
  has<unknown>()(match.view.hand.length);
}

export async function play(match: Schemas['Match']): Promise<void> {
  const params = { path: { id: match.id }, query: { turn: match.turn } };
  const { data: update } = await client.POST('/v1/matches/{id}/moves', { params, body: match.legalMoves[0] });
  // @ts-expect-error a move of no game
  await client.POST('/v1/matches/{id}/moves', { params, body: { type: 'castle' } });
  if (update?.game !== 'uno-express') return;
  has<number[] | undefined>()(update.match.view?.handSizes);
  for (const { move, events } of update.moves) {
    if (move?.type === 'play') has<Schemas['UnoExpressCard']>()(move.card);
    // @ts-expect-error another game's move
    if (move?.type === 'place') return;
    for (const event of events) {
      has<string>()(event.text);
      if (event.type === 'cards-drawn') has<number>()(event.count);
      // @ts-expect-error another game's event
      if (event.type === 'attack') return;
    }
  }
}
