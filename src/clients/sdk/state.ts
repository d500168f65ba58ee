// What the clients ask of a match or a tournament that they have read.
import type {
  GameInfo,
  Match,
  MatchSummary,
  MoveRecord,
  Pairing,
  Schemas,
  Tournament,
  TournamentSummary,
} from './types';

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

/** The move by which a seat left the match, if it has. */
export function departureOf(moves: readonly MoveRecord[], seat: number | null): MoveRecord | undefined {
  return moves.find((record) => record.seat === seat && record.move?.type === 'resign');
}

/** Who has never moved, and from when the viewer may call the match off for that. `null` if the viewer may not. */
export function noShowFor(match: Match, moves: readonly MoveRecord[]): Match['noShow'] {
  const { noShow, you, seats, awaiting } = match;
  if (you === null || departureOf(moves, you)) return null;
  return awaiting.some((seat) => seats[seat]?.playerId === seats[you]?.playerId) ? null : noShow;
}

/** Whether the creator could start a waiting match without those who have not come. */
export function canStartEarly({ status, seats }: MatchSummary, game: GameInfo): boolean {
  const seated = seats.filter((seat) => seat.status === 'seated');
  return (
    status === 'waiting' && seated.length >= game.seats.min && seated.some(({ player }) => !isBot(player))
  );
}

/** Whether its tournament is paused, so that its clock stands still. */
export function isPaused({ status, clock, deadline }: MatchSummary): boolean {
  return status === 'active' && clock !== null && deadline === null;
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

/** The latest of these pairings that has the player in it. They are in the order of their rounds. */
export function latestPairingOf(pairings: readonly Pairing[], player: string): Pairing | undefined {
  return pairings.findLast(({ players }) => players.includes(player));
}

/** `pairings` must include those of the current round. */
export function isKnockedOut(
  { format, round }: Tournament,
  pairings: readonly Pairing[],
  player: string,
): boolean {
  if (format !== 'knockout' || round === 0) return false;
  const latest = latestPairingOf(pairings, player);
  return latest?.round !== round || (latest.decidedBy !== null && latest.winner !== player);
}

/** Whoever was taken out ranks last, and wins nothing. */
export function isDisqualified(reason: Schemas['WithdrawnReason'] | null | undefined): boolean {
  return reason === 'removed' || reason === 'suspended' || reason === 'erased';
}
