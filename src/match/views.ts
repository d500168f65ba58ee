import { sceneOf } from '../contract/scene';
import type {
  Match,
  MatchSummary,
  MoveRecord,
  Replay,
  Result,
  RoundRecord,
  Seat,
  Transcript,
  Update,
} from '../contract/types';
import type { AnyMove, Game, PlacedEnding, Scene } from '../engine/game';
import { endingIn } from '../engine/places';
import { isoTime } from '../engine/prose';
import { commitmentOf } from '../engine/random';
import type { Position } from '../engine/referee';
import { seenBy, type Vantage } from '../engine/secrecy';
import type { Picture } from '../engine/shapes';
import { noShowIn } from './leaving';
import {
  entropyOf,
  hasEnded,
  labelsOf,
  lateSeats,
  type MatchRecord,
  type Revision,
  type RulesId,
  type StepRecord,
  wishesOf,
} from './record';
import { settledLabels } from './renamed-texts';

/** Stands in an answer for moves that are too many to hold, and says all that it takes to show them later. */
export interface MoveRange {
  matchId: string;
  game: string;
  /** Of the match, as a rename changes the texts of its moves. */
  version: number;
  /** The moves numbered above this, up to and including `last`. */
  after: number;
  last: number;
  vantage: Vantage;
}

/** An answer that shows a match, and so its result. */
export type MatchAnswer = Match | { match: Match };

export function matchIn(answer: MatchAnswer): Match {
  return 'match' in answer ? answer.match : answer;
}

/** An answer is made before its write, so that none is stored that cannot be shown. Only the write knows the ratings. */
export function withResult<T extends MatchAnswer>(answer: T, results: readonly Result[]): T {
  const match = matchIn(answer);
  const result = results.find(({ matchId }) => matchId === match.id);
  if (!result) return answer;
  return match === answer ? { ...answer, result } : { ...answer, match: { ...match, result } };
}

/** Gives a game's picture of one match, or `null` if that fails. */
export type Draw = (
  matchId: string,
  game: Game,
  scene: Scene,
  legalMoves: readonly AnyMove[],
) => Picture | null;

/** Turns records, which hold secrets, into what one viewer may see. Every answer about a match is made here. */
export class Views {
  /** `rulesOf` gives nothing for rules that are not loaded. Such a match shows no position, and offers no move. */
  constructor(
    private readonly rulesOf: (match: RulesId) => Game | undefined,
    private readonly draw: Draw,
  ) {}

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
      hints: match.hints,
      listed: match.listed,
      tag: match.tag,
      tournamentId: match.tournamentId,
      creatorId: match.creatorId,
      seats: shownSeats(match),
      awaiting: position?.awaiting ?? [],
      clock: match.clock,
      deadline: timing.deadline === null ? null : isoTime(timing.deadline),
      overdue: timing.warned ? lateSeats(match) : [],
      noShow: noShowIn(match),
      fairness: {
        commitment: commitmentFor(match),
        seed: match.seedChosen || hasEnded(match) ? seed : null,
        entropy: entropyOf(match),
      },
      seedChosen: match.seedChosen,
      result: match.result,
      abort: match.abort,
      rematchId: match.rematchId,
      createdAt: isoTime(match.createdAt),
    };
  }

  /** `you` is the viewer's seat, or `null` for a spectator. */
  match(match: MatchRecord, you: number | null): Match {
    const { position } = match;
    const game = this.rulesOf(match);
    const awaited = you !== null && position?.awaiting.includes(you);
    const shown: Match = Object.assign(this.summary(match), {
      you,
      view: position && game ? game.view(position.state, you, hasEnded(match)) : null,
      legalMoves: position && game && awaited ? game.legalMoves(position.state, you) : [],
      picture: null,
    });
    if (game?.picture)
      shown.picture = this.pictureOf(
        shown,
        game,
        match.result ? endingIn(match.result) : (position?.ending ?? null),
      );
    return shown;
  }

  /** An answer that was kept for repeats of its request, with its picture drawn again if it has none. */
  redrawn(kept: Match): Match {
    const game = this.rulesOf(kept);
    const ending = kept.result && endingIn(kept.result);
    return { ...kept, picture: kept.picture ?? (game?.picture ? this.pictureOf(kept, game, ending) : null) };
  }

  /** The ending is given apart, since the answer to the last move is made before its result is. */
  private pictureOf(shown: Match, game: Game, ending: PlacedEnding | null): Picture | null {
    const scene = sceneOf(shown);
    return scene && this.draw(shown.id, game, { ...scene, ending }, shown.legalMoves);
  }

  range(match: MatchRecord, viewer: number | null, after = 0, last = Infinity): MoveRange {
    const { moveCount = 0, turn = 1 } = match.position ?? {};
    const vantage = { viewer, turn, ended: hasEnded(match) };
    const { id: matchId, game, version } = match;
    return { matchId, game, version, after, last: Math.min(last, moveCount), vantage };
  }

  moves({ game, vantage }: MoveRange, steps: readonly StepRecord[]): MoveRecord[] {
    return steps.map((step) => {
      const { number, round, seat, move, events } = seenBy(step, vantage);
      return {
        game,
        number,
        round,
        seat,
        by: step.by,
        move,
        events,
        at: isoTime(step.at),
      };
    });
  }

  update({ match, steps }: Revision, you: number | null): Update {
    return {
      game: match.game,
      match: this.match(match, you),
      moves: this.moves(this.range(match, you), steps),
    };
  }

  /** `steps` are those of whole rounds. */
  rounds(range: MoveRange, steps: readonly StepRecord[]): RoundRecord[] {
    const rounds = new Map<number, RoundRecord>();
    this.moves(range, steps).forEach(({ game, round: number, events }, index) => {
      const round = rounds.get(number) ?? { game, number, winner: null, events: [] };
      rounds.set(number, {
        ...round,
        winner: steps[index]?.roundWinner ?? round.winner,
        events: round.events.concat(events),
      });
    });
    return [...rounds.values()];
  }

  /** An earlier position of the match. */
  replay(
    match: MatchRecord,
    game: Game,
    { state, moveCount, ending }: Position,
    viewer: number | null,
  ): Replay {
    const view = game.view(state, viewer, hasEnded(match));
    // No move is asked for in a position that is past.
    const scene = { options: match.options, labels: settledLabels(match), viewer, view, ending, over: true };
    return { game: match.game, move: moveCount, view, picture: this.draw(match.id, game, scene, []) };
  }

  transcript<Listed>(match: MatchRecord, moves: Listed): Omit<Transcript, 'moves'> & { moves: Listed } {
    const { id, game, rulesVersion, options, clock, seats, fairness, result } = this.summary(match);
    const { abort, tournamentId } = match;
    const terms = { game, rulesVersion, options, clock, tournamentId };
    return { format: 1, matchId: id, ...terms, seats, fairness, moves, result, abort };
  }
}

/** A cache by match. Its key is the list of seats, which stays the same object from move to move. */
const commitments = new WeakMap<MatchRecord['seats'], string>();

function commitmentFor({ seats, seed }: MatchRecord): string {
  const commitment = commitments.get(seats) ?? commitmentOf(seed);
  commitments.set(seats, commitment);
  return commitment;
}

function shownSeats({ seats, startedAt }: MatchRecord): Seat[] {
  const labels = startedAt === null ? labelsOf(seats) : [];
  return seats.map((record, seat) => {
    const { status, player, settled } = record;
    const { label = null, setup = null } = settled ?? { label: labels[seat], setup: wishesOf(record).setup };
    return { seat, status, playerId: player?.id ?? null, player: player?.name ?? null, label, setup };
  });
}
