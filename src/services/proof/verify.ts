import { exactValidatorOf } from '../../contract/game-validator';
import { excerpt } from '../../contract/problems';
import type { AbortReason, MoveRecord, Transcript } from '../../contract/types';
import { type BotName, isBot, randomChoice } from '../../engine/bots';
import type { PlacedEnding } from '../../engine/game';
import { outcomeOf } from '../../engine/places';
import { commitmentOf, keyOf } from '../../engine/random';
import {
  abortByForfeit,
  type Advance,
  begin,
  faultOf,
  type MatchContext,
  neverMoved,
  play,
  type Position,
  RESIGN,
  resign,
} from '../../engine/referee';
import { seenBy } from '../../engine/secrecy';
import { checkSeatCount } from '../../match/terms';
import type { GameRegistry } from '../games';
import { asFlaw, expectSame, Flaw } from './transcript-file';

/** These may come at any time, so a transcript has only the server's word for them. */
export const UNPROVABLE_ABORTS: readonly AbortReason[] = [
  'operator',
  'cancelled',
  'removed',
  'withdrawn',
  'game-fault',
];

/** Recomputes a transcript from its seed. Throws a `Flaw` at the first difference. */
export class Verifier {
  constructor(private readonly registry: GameRegistry) {}

  /** `noted` is the commitment that a player saw when the match began. */
  verify(transcript: Transcript, noted?: string): void {
    const seed = checkedSeed(transcript, noted);
    const { seats, moves, result } = transcript;
    const neverStarted = seats.some(({ status }) => status !== 'seated');
    if (neverStarted && (moves.length > 0 || result))
      throw new Flaw('Seats: the match was played with an empty seat.');
    if (neverStarted) return;

    const context = asFlaw('The terms', () => this.contextOf(transcript, seed));
    let position = begin(context);
    for (const record of moves) position = this.replay(transcript, context, position, record);
    if (position.ending) checkResult(transcript, context, position, position.ending);
    else checkAbort(transcript, context, position);
  }

  private contextOf(transcript: Transcript, seed: string): MatchContext {
    const { seats, options, fairness } = transcript;
    const game = this.registry.rulesOf(transcript);
    checkSeatCount(game, seats.length, 'seats');
    exactValidatorOf(game).checkOptions(options);
    if (fairness.entropy.length !== seats.length)
      throw new Flaw('Fairness: entropy must have one entry for each seat.');
    for (const [index, { seat, setup }] of seats.entries()) {
      expectSame('Seats', `seats[${index}].seat`, seat, index);
      if (setup) exactValidatorOf(game).checkSetup(setup, `seats[${index}].setup`);
    }
    const given = seats.map(({ setup }) => setup);
    const clash = game.setups?.clash?.(given);
    if (clash) throw new Flaw(`The terms: ${clash}`);
    const setups = game.setups?.complete(given) ?? given;
    const labels = seats.map(({ label }) => label ?? '');
    return { game, terms: { options, labels, setups }, key: keyOf(seed, fairness.entropy) };
  }

  private replay(
    transcript: Transcript,
    context: MatchContext,
    position: Position,
    record: MoveRecord,
  ): Position {
    const where = `Move ${position.moveCount + 1}`;
    if (position.ending) throw new Flaw(`${where}: the match had ended already.`);
    checkMover(where, transcript, position, record);
    const { step, position: next } = this.advance(where, transcript, context, position, record);
    expectSame(where, '', record, seenBy(step, { viewer: null, turn: next.turn, ended: true }));
    return next;
  }

  private advance(
    where: string,
    transcript: Transcript,
    context: MatchContext,
    position: Position,
    record: MoveRecord,
  ): Advance {
    const { seat, by } = record;
    if (record.move?.type === RESIGN.type) {
      const fault = faultOf(record.move);
      if (fault && by !== 'player') throw new Flaw(`${where}: only a player reports a program's fault.`);
      return resign(context, position, seat, by, fault);
    }
    if (by === 'clock' || botIn(transcript, seat) === 'bot:random') {
      const chosen = randomChoice(context, position, seat, by);
      expectSame(
        `${where}, chosen by ${by === 'clock' ? 'the clock' : 'bot:random'}`,
        'move',
        record.move,
        chosen,
      );
    }
    const move = asFlaw(where, () => exactValidatorOf(context.game).checkMove(record.move));
    const played = play(context, position, seat, move, by);
    if ('reason' in played)
      throw new Flaw(`${where}: the rules forbid ${excerpt(JSON.stringify(move))} (${played.reason}).`);
    return played;
  }
}

function checkedSeed({ fairness: { seed, commitment } }: Transcript, noted: string | undefined): string {
  if (seed === null) throw new Flaw('Fairness: the seed is missing.');
  if (commitmentOf(seed) !== commitment)
    throw new Flaw('Fairness: the SHA-256 of the seed is not the commitment.');
  if (noted !== undefined && noted !== commitment) {
    throw new Flaw(`Fairness: the commitment is ${commitment}, not the one that you noted.`);
  }
  return seed;
}

function botIn({ seats }: Transcript, seat: number): BotName | null {
  const player = seats[seat]?.player;
  return isBot(player) ? player : null;
}

/** Checks who made a move. Otherwise a bot's move could be passed off as a person's, and escape its check. */
function checkMover(
  where: string,
  transcript: Transcript,
  { awaiting, resigned }: Position,
  record: MoveRecord,
): void {
  const { seat, by } = record;
  const resigns = record.move?.type === RESIGN.type;
  const inPlay = seat >= 0 && seat < transcript.seats.length && !resigned.includes(seat);
  if (!(resigns && (by === 'player' || by === 'operator') ? inPlay : awaiting.includes(seat)))
    throw new Flaw(`${where}: seat ${seat} could not move.`);

  if (botIn(transcript, seat)) {
    expectSame(where, 'by', by, 'bot');
    const inTurn = awaiting.every((other) => other >= seat && botIn(transcript, other));
    if (resigns || !inTurn)
      throw new Flaw(`${where}: a bot never resigns, and moves after the people, lowest seat first.`);
  } else if (by === 'bot') {
    throw new Flaw(`${where}: seat ${seat} is not a bot's seat.`);
  } else if (by === 'operator' && !resigns) {
    throw new Flaw(`${where}: the operator makes no moves.`);
  } else if (by === 'clock' && !resigns && transcript.clock?.onTimeout !== 'move') {
    throw new Flaw(`${where}: the match had no clock that makes moves.`);
  }
}

/** Checks that the match could have been aborted here. Otherwise a loss could be cut short and passed off as an abort. */
function checkAbort(transcript: Transcript, { terms }: MatchContext, position: Position): void {
  const { awaiting, moveCount } = position;
  const { result, abort, tournamentId } = transcript;
  if (result) throw new Flaw(`Result: the match had not ended after move ${moveCount}.`);
  const late = awaiting.filter((seat) => !botIn(transcript, seat));
  const byForfeit = abortByForfeit(terms, position, late);
  const absent = neverMoved(position, late);
  const possible: Record<AbortReason, boolean> = {
    operator: true,
    withdrawn: true,
    'game-fault': true,
    cancelled: Boolean(tournamentId),
    removed: Boolean(tournamentId),
    declined: false,
    expired: false,
    'no-show': absent.length > 0,
    'all-late': byForfeit?.reason === 'all-late',
    unknown: byForfeit !== null,
  };
  if (!possible[abort?.reason ?? 'unknown'])
    throw new Flaw(
      `Result: there is none, but the match could not have been aborted after move ${moveCount}.`,
    );
  if (abort?.reason === 'no-show') expectSame('Abort', 'seats', abort.seats, absent);
  if (abort?.reason === 'all-late') expectSame('Abort', 'seats', abort.seats, late);
}

function checkResult(
  transcript: Transcript,
  { game }: MatchContext,
  position: Position,
  ending: PlacedEnding,
): void {
  const { matchId, options, seats, result } = transcript;
  const { round: roundCount, moveCount } = position;
  const scores = game.scores(position.state);
  if (transcript.abort) throw new Flaw('Abort: the match was played to its end.');
  expectSame('Result', '', result, {
    matchId,
    game: game.id,
    options,
    winner: ending.winner,
    reason: ending.reason,
    seats: seats.map(({ seat, playerId, player, label }) => {
      return {
        seat,
        playerId,
        player,
        label,
        outcome: outcomeOf(seat, ending),
        place: ending.places[seat],
        score: scores[seat],
      };
    }),
    roundCount,
    moveCount,
  });
}
