// generators.system.ts compiles and runs this beside a generated client. It must hold no cast.
import { createMatch, getMatch, listResults, makeMove, signUp } from './generated/parlor';

export async function play(baseUrl: string): Promise<string | undefined> {
  // The generated calls have only a path, as a page on the server's own origin would want.
  const plainFetch = fetch;
  globalThis.fetch = (path, request) => plainFetch(`${baseUrl}${path}`, request);

  const player = await signUp({});
  if (player.status !== 201) throw new Error(player.data.detail);
  const as = { headers: { Authorization: `Bearer ${player.data.token}` } };
  const created = await createMatch({ game: 'tic-tac-toe', options: { level: 'basic' } }, as);
  if (created.status !== 201) throw new Error(created.data.detail);
  const { id } = created.data;
  const opening = await makeMove(id, 'b2', {}, as);
  if (opening.status !== 201) throw new Error(opening.data.detail);

  for (;;) {
    const read = await getMatch(id, {}, as);
    if (read.status !== 200) throw new Error(read.data.detail);
    if (read.data.game !== 'tic-tac-toe') throw new Error(read.data.game);
    const { game, options, clock, tag, view, legalMoves, turn } = read.data;
    if (view?.board[1]?.[1] !== 0) throw new Error('The middle square is not ours.');
    if (legalMoves[0]) {
      await makeMove(id, legalMoves[0], { turn }, as);
      continue;
    }
    const seats = read.data.seats.map(({ player, label, setup }) => ({ player, label, setup }));
    const again = await createMatch({ game, options, clock, tag, seats }, as);
    if (again.status !== 201) throw new Error(again.data.detail);
    const results = await listResults({ player: 'me', game }, as);
    return results.status === 200 ? results.data.items[0]?.reason : results.data.detail;
  }
}
