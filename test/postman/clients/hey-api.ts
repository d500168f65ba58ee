// generators.system.ts compiles and runs this beside a generated client. It must hold no cast.
import { createMatch, getMatch, listResults, makeMove, signUp } from './generated';
import { client } from './generated/client.gen';

export async function play(baseUrl: string): Promise<string | undefined> {
  client.setConfig({ baseUrl });
  const player = await signUp({ body: {} });
  if (player.error) throw new Error(player.error.detail);
  client.setConfig({ auth: player.data.token });
  const created = await createMatch({ body: { game: 'tic-tac-toe', options: { level: 'basic' } } });
  if (created.error) throw new Error(created.error.detail);
  const path = { id: created.data.id };
  await makeMove({ path, body: 'b2', throwOnError: true });

  for (;;) {
    const { data: match } = await getMatch({ path, throwOnError: true });
    if (match.game !== 'tic-tac-toe') throw new Error(match.game);
    const { game, options, clock, tag, view, legalMoves, turn } = match;
    if (view?.board[1]?.[1] !== 0) throw new Error('The middle square is not ours.');
    if (legalMoves[0]) {
      await makeMove({ path, query: { turn }, body: legalMoves[0], throwOnError: true });
      continue;
    }
    const seats = match.seats.map(({ player, label, setup }) => ({ player, label, setup }));
    await createMatch({ body: { game, options, clock, tag, seats }, throwOnError: true });
    const { data: results } = await listResults({ query: { player: 'me', game } });
    return results?.items[0]?.reason;
  }
}
