import { useRef, useState } from 'preact/hooks';
import { answer, exactlyOnce, Failure, messageOf } from '../api/calls';
import { api } from '../api/client';
import type { GameMove, Match, Schemas } from '../api/types';
import type { Receive } from './live-match';
import { myAwaitedSeat } from './seats';

/** What a board can do. A replay has none. */
export interface Controls {
  /** Takes a move, or its notation. */
  play(move: GameMove | string): void;
  playRounds(count: number): void;
  /** Explains why a choice was not sent. */
  warn(text: string): void;
  clearWarning(): void;
  askForHint(): void;
  warning: string | undefined;
  hint: GameMove | undefined;
}

interface Advice {
  version: number;
  warning?: string;
  hint?: GameMove;
}

export function useControls(match: Match, receive: Receive): Controls {
  const { id, turn, version } = match;
  const seat = match.you ?? undefined;
  const path = { id };
  const sentFrom = useRef<number>();
  const latest = useRef(version);
  latest.current = version;
  const [advice, setAdvice] = useState<Advice>();
  const warn = (warning: string): void => setAdvice({ version: latest.current, warning });

  /** One request for each position, however often a button is pressed. */
  const send = async (request: () => Promise<Schemas['Update']>, anyoneMay: boolean): Promise<void> => {
    if (sentFrom.current === version) return;
    sentFrom.current = version;
    setAdvice(undefined);
    try {
      const update = await request();
      receive(update.match, update.moves);
      const handedOver = update.match.legalMoves.length === 0 && myAwaitedSeat(update.match) !== undefined;
      if (handedOver) receive(await answer(api.GET('/v1/matches/{id}', { params: { path } })));
    } catch (error) {
      sentFrom.current = undefined;
      // If the other player has just started the round, what was asked for has happened.
      if (!(anyoneMay && error instanceof Failure && error.code === 'stale-turn')) warn(messageOf(error));
    }
  };

  const postMove = (body: GameMove | string): Promise<Schemas['Update']> =>
    exactlyOnce((header) =>
      api.POST('/v1/matches/{id}/moves', {
        params: { path, query: { seat, turn }, header },
        body,
        ...(typeof body === 'string' && {
          bodySerializer: () => body,
          headers: { 'Content-Type': 'text/plain' },
        }),
      }),
    );
  const postRounds = (count: number): Promise<Schemas['Update']> =>
    exactlyOnce((header) =>
      api.POST('/v1/matches/{id}/rounds', {
        params: { path, query: { seat, turn }, header },
        body: { count },
      }),
    );

  const current = advice?.version === version ? advice : undefined;
  return {
    play: (move) => void send(() => postMove(move), false),
    playRounds: (count) => void send(() => postRounds(count), true),
    warn,
    clearWarning: () => setAdvice((old) => old && { ...old, warning: undefined }),
    askForHint: () =>
      void answer(api.GET('/v1/matches/{id}/hint', { params: { path, query: { seat } } })).then(
        ({ move }) => setAdvice({ version, hint: move }),
        (error: unknown) => warn(messageOf(error)),
      ),
    warning: current?.warning,
    hint: current?.hint,
  };
}
