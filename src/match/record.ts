import type { Abort, Clock, MatchStatus, Result, SeatResult } from '../contract/types';
import { type BotName, isBot } from '../engine/bots';
import type { Game } from '../engine/game';
import { distinctLabels } from '../engine/labels';
import { keyOf } from '../engine/random';
import type { MatchContext, Position, Step } from '../engine/referee';
import type { ProgramFault } from '../engine/shapes';
import type { PlayerRecord } from '../player/record';

// Times in records are milliseconds since 1970. Records are never changed, only replaced.

/** What a request said about a seat. */
export interface SeatWishes {
  label?: string;
  /** Who chose the label, where a rematch has taken it over. */
  labelledBy?: string;
  setup?: object;
  entropy?: string;
}

export interface SeatRecord {
  status: 'open' | 'invited' | 'seated';
  player: Pick<PlayerRecord, 'id' | 'name'> | null;
  /** The seat was kept for this player, who therefore cannot leave it to somebody else. */
  reserved: boolean;
  /** From the creator. */
  preset: SeatWishes;
  /** From whoever joined. These win over the creator's, and leave with the joiner. */
  joined?: SeatWishes;
  /** The distinct label and the full setup, fixed when the match starts. */
  settled?: { label: string; setup: object | null };
  /** Its player was taken out of the match, so its result changes nobody's rating. */
  unrated?: true;
  /** Its bot was cut off for thinking too long, or had no more time to think, and plays at random from then on. */
  botFailed?: true;
  /** It resigned because its program failed in this way. The detail is kept only with that move. */
  fault?: ProgramFault['kind'];
}

export interface Timing {
  /** When the turn began, or the match began to wait. */
  waitingSince: number;
  /** Outages before this time are already counted in `deadline` and `expiresAt`. */
  timedFrom: number;
  deadline: number | null;
  /** A `warn` clock has run out on this turn. */
  warned: boolean;
  /** When the match counts as abandoned. */
  expiresAt: number | null;
}

export interface MatchRecord {
  id: string;
  game: string;
  rulesVersion: number;
  options: object;
  seed: string;
  seedChosen: boolean;
  rated: boolean;
  hints: boolean;
  listed: boolean;
  tag: string | null;
  clock: Clock | null;
  tournamentId: string | null;
  /** A player, or the tournament. */
  creatorId: string;
  /** Set if matchmaking opened the match. */
  queue: { terms: string; number: number } | null;
  createdAt: number;
  status: MatchStatus;
  seats: readonly SeatRecord[];
  rematchId: string | null;
  startedAt: number | null;
  version: number;
  position: Position | null;
  timing: Timing;
  result: Result | null;
  abort: Abort | null;
}

export interface StepRecord extends Step {
  at: number;
}

/** A result before the writer has rated it. */
export interface UnratedResult extends Omit<Result, 'seats'> {
  seats: Omit<SeatResult, 'rating'>[];
  /** The seats that are left out of the rating. */
  unratedSeats: number[];
}

/** One version of a match, and the moves that it added. */
export interface Revision {
  match: MatchRecord;
  steps: readonly StepRecord[];
}

/** Which rules a match is played by. */
export type RulesId = Pick<MatchRecord, 'game' | 'rulesVersion'>;

export function rulesKeyOf({ game, rulesVersion }: RulesId): string {
  return `${game} ${rulesVersion}`;
}

export function rulesIdOf({ id, rulesVersion }: Game): RulesId {
  return { game: id, rulesVersion };
}

export function hasEnded({ status }: Pick<MatchRecord, 'status'>): boolean {
  return status === 'finished' || status === 'aborted';
}

export function isJoinable({ status, listed, seats }: MatchRecord): boolean {
  return status === 'waiting' && listed && seats.some((seat) => seat.status === 'open');
}

export function seatsOf({ seats }: MatchRecord, playerId: string | undefined): number[] {
  const held: number[] = [];
  seats.forEach(
    ({ status, player }, seat) => status === 'seated' && player?.id === playerId && held.push(seat),
  );
  return held;
}

/** The players whom the match waits for, to move or to join. */
export function awaitedPlayers({ status, seats, position }: MatchRecord): string[] {
  const waitsFor = (seat: SeatRecord, index: number): boolean | undefined =>
    status === 'waiting' ? seat.status === 'invited' : position?.awaiting.includes(index);
  return seats
    .filter(waitsFor)
    .map(({ player }) => player?.id)
    .filter((id) => id !== undefined);
}

export function dueAtOf({ deadline, warned, expiresAt }: Timing): number | null {
  return deadline !== null && !warned ? deadline : expiresAt;
}

/** A cache by match. Its key is the list of seats, which stays the same object from move to move. */
const contexts = new WeakMap<MatchRecord['seats'], MatchContext>();

export function wishesOf({ preset, joined }: SeatRecord): SeatWishes {
  return {
    label: joined?.label ?? preset.label,
    setup: joined?.setup ?? preset.setup,
    entropy: joined?.entropy,
  };
}

/** The seats' labels as they would be if the match started now, with equal ones numbered. An open seat may have none. */
export function labelsOf(seats: readonly SeatRecord[]): (string | null)[] {
  const wished = seats.map((seat) => wishesOf(seat).label ?? seat.player?.name ?? null);
  const distinct = distinctLabels(wished.filter((label) => label !== null));
  return wished.map((label) => (label === null ? null : (distinct.shift() ?? label)));
}

export function entropyOf({ seats }: MatchRecord): (string | null)[] {
  return seats.map(({ joined }) => joined?.entropy ?? null);
}

/** By seat, with `null` for a person. */
export function botsOf({ seats }: MatchRecord): (BotName | null)[] {
  return seats.map(({ player, botFailed }) =>
    !isBot(player?.id) ? null : botFailed ? 'bot:random' : player.id,
  );
}

/** The seats that a clock runs against. A bot is never late: it is only waiting for the people. */
export function lateSeats(match: MatchRecord): number[] {
  const bots = botsOf(match);
  return match.position?.awaiting.filter((seat) => !bots[seat]) ?? [];
}

/** What the referee needs of a match that has started. */
export function contextOf(match: MatchRecord, game: Game): MatchContext {
  const known = contexts.get(match.seats);
  if (known) return known;
  const labels = match.seats.map(({ settled }) => settled?.label ?? '');
  const setups = match.seats.map(({ settled }) => settled?.setup ?? null);
  const context = {
    game,
    terms: { options: match.options, labels, setups },
    key: keyOf(match.seed, entropyOf(match)),
  };
  contexts.set(match.seats, context);
  return context;
}

/** The player who created it, and everyone seated or invited. */
export function participantsOf(match: MatchRecord | null): string[] {
  if (!match) return [];
  const players = match.seats.map(({ player }) => player?.id).filter((id) => id !== undefined);
  return match.tournamentId ? players : [match.creatorId, ...players];
}
