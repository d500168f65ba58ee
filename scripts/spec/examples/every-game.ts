// Each answer that differs by game, from every game, under the game's id: a mock server picks an example by name.
import type { Credentials, Match, Tournament } from '../../../src/contract/types';
import { games } from '../../../src/games';
import type { Exchange } from './exchange';
import type { Recorder, Request } from './recorder';

/** Plays again the match and the move that `recordSuccesses` has named after each game. */
export async function recordEveryGame(recorder: Recorder): Promise<void> {
  const { token } = await recorder.do<Credentials>('signUp', { body: { name: 'Ada' } });
  for (const [game, title] of new Map(games.map(({ id, name }) => [id, name]))) {
    const recorded = (operationId: string): Exchange | undefined =>
      recorder.exchanges.find((one) => one.operationId === operationId && one.name === game);
    const show = async (operationId: string, request: Request): Promise<void> => {
      if (recorded(operationId)) await recorder.do(operationId, request);
      else await recorder.show(operationId, game, title, request);
    };
    const [terms, move] = [recorded('createMatch')?.body, recorded('makeMove')?.body];
    if (typeof terms !== 'object') throw new Error(`successes.ts has no match named ${game}.`);

    await show('getGame', { parameters: { game } });
    const { id } = await recorder.do<Match>('createMatch', { token, body: { ...terms, rated: false } });
    const mine = { token, parameters: { id } };
    await show('getMatch', mine);
    await show('getHint', mine);
    await recorder.do('makeMove', { ...mine, body: move });
    await show('listMoves', mine);
    await show('getReplay', { parameters: { id, move: 1 } });
    // That one move has ended some matches, and another is needed to resign from.
    const { id: other } = await recorder.do<Match>('createMatch', { token, body: terms });
    await show('resign', { token, parameters: { id: other } });
    const { status } = await recorder.do<Match>('getMatch', mine);
    if (status === 'active') await recorder.do('resign', mine);
    await show('getRound', { parameters: { id, number: 1 } });
    await show('getResult', { parameters: { id } });
    await show('getTranscript', { parameters: { id } });
    const cup = await recorder.do<Tournament>('createTournament', {
      token,
      body: { name: `${title} cup`, game, format: 'knockout' },
    });
    await show('getTournament', { parameters: { id: cup.id } });
  }
}
