// What the clients ask of a match or a tournament that they have read.
import type { GameInfo, Match, MatchSummary, MoveRecord, Tournament, TournamentSummary } from './types';

export function hasEnded({ status }: MatchSummary): boolean {
  return status !== 'waiting' && status !== 'active';
}

export function isMyTurn({ awaiting, you }: Match): boolean {
  return you !== null && awaiting.includes(you);
}

/** Whether the match has started, but the server no longer has the rules to show it by. */
export function lacksRules({ status, view }: Match): boolean {
  return view === null && (status === 'active' || status === 'finished');
}

export function resignedSeats(moves: readonly MoveRecord[]): number[] {
  return moves.flatMap(({ seat, move }) => (move?.type === 'resign' ? [seat] : []));
}

/** The awaited seats that have never moved, if the viewer may call the match off once they have waited for them. */
export function absentSeats(match: Match, moves: readonly MoveRecord[]): number[] {
  const { status, tournamentId, you, seats, awaiting } = match;
  if (status !== 'active' || tournamentId || you === null || resignedSeats(moves).includes(you)) return [];
  if (awaiting.some((seat) => seats[seat]?.playerId === seats[you]?.playerId)) return [];
  return awaiting.filter((seat) => !moves.some((move) => move.seat === seat && move.by !== 'clock'));
}

/** No person's name may start with `bot:`. */
export function isBot(player: string | null | undefined): boolean {
  return player?.startsWith('bot:') ?? false;
}

export function allowsTwoPlayers({ seats }: GameInfo): boolean {
  return seats.min <= 2 && seats.max >= 2;
}

export function isOver({ status }: TournamentSummary): boolean {
  return status !== 'open' && status !== 'running';
}

export function entrantOf(
  { entrants }: Tournament,
  id: string | undefined,
): Tournament['entrants'][number] | undefined {
  return entrants.find(({ playerId }) => playerId === id);
}
