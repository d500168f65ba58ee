import type { Match, MatchSummary, MoveRecord, Seat, Update } from '../../contract/types';
import { commitmentOf } from '../../engine/random';
import { seenBy } from '../../engine/secrecy';
import { hasEnded, type MatchRecord, type Saved, type StepRecord } from '../../store/records';
import type { Shelf } from '../shelf';
import { botsOf, entropyOf, labelsOf, wishesOf } from './context';

/** Turns records, which hold secrets, into what one viewer may see. Every answer about a match is made here. */
export class Views {
  constructor(private readonly shelf: Shelf) {}

  summary(match: MatchRecord): MatchSummary {
    const { position, timing, seed } = match;
    return {
      id: match.id,
      game: match.game,
      rulesVersion: match.rulesVersion,
      status: match.status,
      version: match.version,
      turn: position?.turn ?? 1,
      round: position?.round ?? 1,
      moveCount: position?.moveCount ?? 0,
      options: match.options,
      rated: match.rated,
      listed: match.listed,
      tag: match.tag,
      seats: shownSeats(match),
      awaiting: position?.awaiting ?? [],
      clock: match.clock,
      deadline: timing.deadline === null ? null : new Date(timing.deadline).toISOString(),
      overdue: timing.warned ? lateSeats(match) : [],
      fairness: {
        commitment: commitmentOf(seed),
        seed: match.seedChosen || hasEnded(match) ? seed : null,
        entropy: entropyOf(match),
      },
      result: match.result,
      rematchId: match.rematchId,
      createdAt: new Date(match.createdAt).toISOString(),
    };
  }

  /** `you` is the viewer's seat, or `null` for a spectator. */
  match(match: MatchRecord, you: number | null): Match {
    const { position } = match;
    const game = this.shelf.rulesOf(match);
    const awaited = you !== null && position?.awaiting.includes(you);
    return Object.assign(this.summary(match), {
      you,
      view: position && game.view(position.state, you, hasEnded(match)),
      legalMoves: position && awaited ? game.legalMoves(position.state, you) : [],
    });
  }

  moves(match: MatchRecord, steps: readonly StepRecord[], viewer: number | null): MoveRecord[] {
    const vantage = { viewer, turn: match.position?.turn ?? 1, ended: hasEnded(match) };
    return steps.map((step) => {
      const { number, round, seat, move, events } = seenBy(step, vantage);
      return {
        game: match.game,
        number,
        round,
        seat,
        by: step.by,
        move,
        events,
        at: new Date(step.at).toISOString(),
      };
    });
  }

  update({ match, steps }: Saved, you: number | null): Update {
    return { game: match.game, match: this.match(match, you), moves: this.moves(match, steps, you) };
  }
}

/** The seats that a clock runs against. A bot is never late: it is only waiting for the people. */
export function lateSeats(match: MatchRecord): number[] {
  const bots = botsOf(match);
  return match.position?.awaiting.filter((seat) => !bots[seat]) ?? [];
}

function shownSeats({ seats, startedAt }: MatchRecord): Seat[] {
  const labels = startedAt === null ? labelsOf(seats) : [];
  return seats.map((record, seat) => {
    const { status, player, settled } = record;
    const { label = null, setup = null } = settled ?? { label: labels[seat], setup: wishesOf(record).setup };
    return { seat, status, playerId: player?.id ?? null, player: player?.name ?? null, label, setup };
  });
}
