// generators.system.ts compiles and runs this beside a generated client. It must hold no cast.
import createClient from 'openapi-fetch';
import type { paths } from './generated/parlor';

export async function play(baseUrl: string): Promise<string | undefined> {
  const player = await createClient<paths>({ baseUrl }).POST('/v1/players', { body: {} });
  if (player.error) throw new Error(player.error.detail);
  const api = createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${player.data.token}` } });
  const created = await api.POST('/v1/matches', {
    body: { game: 'tic-tac-toe', options: { level: 'basic' } },
  });
  if (created.error) throw new Error(created.error.detail);
  const path = { id: created.data.id };
  const opening = await api.POST('/v1/matches/{id}/moves', { params: { path }, body: 'b2' });
  if (opening.error) throw new Error(opening.error.detail);

  for (;;) {
    const { data: match, error } = await api.GET('/v1/matches/{id}', { params: { path } });
    if (error) throw new Error(error.detail);
    if (match.game !== 'tic-tac-toe') throw new Error(match.game);
    const { game, options, clock, tag, view, legalMoves, turn } = match;
    if (view?.board[1]?.[1] !== 0) throw new Error('The middle square is not ours.');
    if (legalMoves[0]) {
      await api.POST('/v1/matches/{id}/moves', { params: { path, query: { turn } }, body: legalMoves[0] });
      continue;
    }
    const seats = match.seats.map(({ player, label, setup }) => ({ player, label, setup }));
    const again = await api.POST('/v1/matches', { body: { game, options, clock, tag, seats } });
    if (again.error) throw new Error(again.error.detail);
    const { data: results } = await api.GET('/v1/results', { params: { query: { player: 'me', game } } });
    return results?.items[0]?.reason;
  }
}
