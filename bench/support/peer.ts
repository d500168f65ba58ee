import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { at } from '../../src/engine/at';
import { Connection } from './connection';
import { type Pair, SQUARES } from './load';
import { ROOT, type Running, startNode } from './processes';

const PEER = join(ROOT, 'bench/peer');

interface State {
  _stateID: number;
  ctx: { gameover?: unknown };
}

/** The part of socket.io-client that we use. It is installed only in the peer's package. */
interface Socket {
  emit(event: string, ...args: unknown[]): void;
  on(event: string, listener: (matchId: string, state: State) => void): void;
  once(event: string, listener: () => void): void;
  close(): void;
}

export function startPeer(...store: string[]): Promise<Running> {
  if (!existsSync(join(PEER, 'node_modules')))
    execSync('npm ci --ignore-scripts', { cwd: PEER, stdio: ['ignore', 2, 2] });
  return startNode([join(PEER, 'server.js'), ...store]);
}

/** Speaks boardgame.io's wire protocol directly, on sockets that stay open: its own client would cost more. */
export async function peerPair(url: string): Promise<Pair> {
  const { io } = createRequire(join(PEER, 'server.js'))('socket.io-client');
  const lobby = new Connection(url);
  let heard = (_seat: number, _state: State): void => {};
  let matchId = '';
  const sockets = [0, 1].map((seat) => {
    const socket: Socket = io(`${url}/tic-tac-toe`, { transports: ['websocket'], forceNew: true });
    socket.on('update', (id, state) => id === matchId && heard(seat, state));
    return socket;
  });

  async function sitDown(seat: number): Promise<string> {
    const request = { playerID: String(seat), playerName: `Player ${seat}` };
    const path = `/games/tic-tac-toe/${matchId}/join`;
    return (await lobby.post<{ playerCredentials: string }>(path, request)).playerCredentials;
  }

  /** Only once both have joined: a sync rewrites the match's players, and would undo a join made meanwhile. */
  function sync(credentials: string, seat: number): Promise<void> {
    at(sockets, seat).emit('sync', matchId, String(seat), credentials, 2);
    return new Promise((resolve) => at(sockets, seat).once('sync', resolve));
  }

  return {
    async play(moved) {
      matchId = (await lobby.post<{ matchID: string }>('/games/tic-tac-toe/create', { numPlayers: 2 }))
        .matchID;
      const credentials = [await sitDown(0), await sitDown(1)];
      await Promise.all(credentials.map(sync));
      let state: State | undefined;
      for (const [index, square] of SQUARES.entries()) {
        const seat = index % 2;
        const payload = {
          type: 'place',
          args: [square],
          playerID: String(seat),
          credentials: credentials[seat],
        };
        const began = performance.now();
        state = await new Promise<State>((resolve) => {
          heard = (by, next) => void (by === seat && next._stateID > index && resolve(next));
          at(sockets, seat).emit('update', { type: 'MAKE_MOVE', payload }, index, matchId, String(seat));
        });
        moved(performance.now() - began);
      }
      if (!state?.ctx.gameover) throw new Error('The match did not finish.');
    },
    close: () => [lobby, ...sockets].forEach((connection) => connection.close()),
  };
}
