import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { hasStatus, isRefusal } from '../../sdk/transport';
import type { GameMove, Match, Schemas } from '../../sdk/types';
import { gameInfo } from '../api/catalog';
import { api, createApi, messageOf } from '../api/client';
import type { Receive } from './live-match';
import { myAwaitedSeat } from './seats';

/** What a board can do. A replay has none. */
export interface Controls {
  /** Takes a move, or its notation. */
  play(move: GameMove | string): void;
  /** `Infinity` plays to the end. */
  playRounds(count: number): void;
  /** Explains why a choice was not sent. */
  warn(text: string): void;
  clearWarning(): void;
  askForHint(): void;
  warning: string | undefined;
  hint: GameMove | undefined;
  /** The move that is on its way to the server. */
  sent: GameMove | undefined;
}

interface Advice {
  version: number;
  warning?: string;
  hint?: GameMove;
  sent?: GameMove;
}

/** What the server plays for one request. */
const MOST_ROUNDS = 1000;

export function useControls(match: Match, receive: Receive): Controls {
  const { id, version } = match;
  const sentFrom = useRef<number>();
  const latest = useRef(version);
  latest.current = version;
  const [advice, setAdvice] = useState<Advice>();
  const warn = (warning: string): void => setAdvice({ version: latest.current, warning });

  // A move waits for the network for as long as the page is open. It names its turn, so it cannot land on a later one.
  const leaving = useMemo(() => new AbortController(), []);
  useEffect(() => () => leaving.abort(), []);
  const patientApi = createApi('Your move', leaving.signal);

  /** One request for each position, however often a button is pressed. */
  const send = async (
    request: () => Promise<Schemas['Update']>,
    anyoneMay: boolean,
    sent?: GameMove,
  ): Promise<void> => {
    if (sentFrom.current === version) return;
    sentFrom.current = version;
    setAdvice({ version, sent });
    try {
      const update = await request();
      receive(update.match, update.moves);
      const handedOver = update.match.legalMoves.length === 0 && myAwaitedSeat(update.match) !== undefined;
      if (handedOver) receive(await api.match(id));
    } catch (error) {
      sentFrom.current = undefined;
      // If the other player has just started the round, what was asked for has happened.
      if (!(anyoneMay && isRefusal(error, 'stale-turn'))) warn(explained(error));
    }
  };

  const explained = (error: unknown): string =>
    hasStatus(error, 400) ? `That is not a move. ${gameInfo(match.game)?.notation ?? ''}` : messageOf(error);

  const postRounds = async (count: number, from = match): Promise<Schemas['Update']> => {
    const update = await patientApi.playRounds(from, Math.min(count, MOST_ROUNDS));
    if (count <= MOST_ROUNDS || update.match.legalMoves.length === 0 || leaving.signal.aborted) return update;
    sentFrom.current = update.match.version;
    receive(update.match, update.moves);
    return postRounds(count - MOST_ROUNDS, update.match);
  };

  const current = advice?.version === version ? advice : undefined;
  return {
    play: (move) =>
      void send(() => patientApi.move(match, move), false, typeof move === 'string' ? undefined : move),
    playRounds: (count) => void send(() => postRounds(count), true),
    warn,
    clearWarning: () => setAdvice((old) => old && { ...old, warning: undefined }),
    askForHint: () =>
      void api.hint(match).then(
        (move) => setAdvice({ version, hint: move }),
        (error: unknown) => warn(messageOf(error)),
      ),
    warning: current?.warning,
    hint: current?.hint,
    sent: current?.sent,
  };
}
