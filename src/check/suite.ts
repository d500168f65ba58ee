import { createHash } from 'node:crypto';
import { at } from '../engine/at';
import { botChoice, botKindOf, type BotName, botsNoteOf } from '../engine/bots';
import type { AnyMove, Game } from '../engine/game';
import { keyOf, Random } from '../engine/random';
import { type Advance, MOST_MOVES, resign, seatsInPlay } from '../engine/referee';
import { type CheckedMatch, type Failure, failureOf, type SeatMove, type Trail, Violation } from './failure';
import { canonical } from './json';
import { legalMovesOf, MoveCheck, playListed } from './moves';
import { attempt, contextOf, Playout } from './playout';
import { Subject } from './purity';
import { Chance } from './secrets/chance';
import { checkHands } from './secrets/hands';
import { checkMarked } from './secrets/marked';
import { checkDisguise, checkSealed, checkUnsealed } from './secrets/twins';
import { checkEvents, checkPosition } from './shown';
import { variedTerms } from './terms';

/** Matches are checked closely until this much effort is spent: a second or two. Every variant gets two at least. */
const EFFORT = 20_000_000;
const MOST_CLOSE_MATCHES = 150;
/** Further matches are only played, to meet rare endings. */
const QUICK = { matches: 400, moves: 10_000 };
/** A match is checked at each of its first moves, then at ever fewer, and at its end. */
const CLOSE_MOVES = 40;
const BOT_VARIANTS = 4;
/** A search is only tried out: with these few steps, and for a match's first moves. */
const SEARCH = { steps: 200, moves: 40 };
const RECORDED_MATCHES = 12;

/** Follows the suite from outside, so as to know where it was if a function never returns. */
export interface Observer {
  onMatch?(terms: CheckedMatch): void;
  onMove?(made: SeatMove): void;
  onCall?(name: string): void;
}

/** A match with a digest of each position, which any later replay must give again. */
export interface Recording extends Trail {
  digests: string[];
}

export interface Report {
  variants: number;
  matches: number;
  moves: number;
  recordings: Recording[];
  /** How the game's bots play, unless it has its own. */
  botsNote?: string;
  failure: Failure | null;
}

/** The suite that every game must pass. It stops at the first broken rule, and is the same at every run. */
export function checkGame(game: Game, observer: Observer = {}): Report {
  const suite = new Suite(game, observer);
  const failure = suite.failureIn(() => suite.run());
  return { ...suite.totals, botsNote: game.bots ? undefined : botsNoteOf(game), failure };
}

/** Replays matches on a game that was loaded afresh, which shows chance that was drawn as its module loaded. */
export function checkRecordings(
  game: Game,
  recordings: readonly Recording[],
  observer: Observer = {},
): Failure | null {
  const suite = new Suite(game, observer);
  return suite.failureIn(() => suite.replay(recordings, 'after the module was loaded again'));
}

class Suite {
  readonly totals: Omit<Report, 'failure'> = { variants: 0, matches: 0, moves: 0, recordings: [] };
  private readonly subject: Subject;
  private readonly random = new Random(keyOf('check', []), 'check');
  private trail: Trail | null = null;

  constructor(
    game: Game,
    private readonly observer: Observer,
  ) {
    this.subject = new Subject(game, (name) => observer.onCall?.(name));
  }

  failureIn(work: () => void): Failure | null {
    try {
      this.subject.trapping(work);
      return null;
    } catch (error) {
      return failureOf(error, this.trail);
    }
  }

  run(): void {
    const { subject, random, totals } = this;
    const game = subject.watched;
    checkFairnessTest(game, random);
    const moves = new MoveCheck(game, random);
    const variants = variedTerms(game, random).map((terms) => ({
      terms,
      chance: new Chance(subject.unwatched),
    }));
    totals.variants = variants.length;
    const start = (index: number): Playout =>
      this.start({ ...at(variants, index % variants.length).terms, seed: `check-${++totals.matches}` });

    for (let n = 0; n < 2 * variants.length || (subject.effort < EFFORT && n < MOST_CLOSE_MATCHES); n++) {
      const lap = Math.floor(n / variants.length);
      const { chance } = at(variants, n % variants.length);
      const playout = start(n);
      this.playOut(playout, { resigns: lap % 3 === 1, inspect: () => this.inspect(playout, moves, chance) });
      if (lap < 3) chance.learn(playout);
      if (n < RECORDED_MATCHES) totals.recordings.push(recordingOf(playout, subject.unwatched));
    }
    for (let n = 0; game.bots && n < 2 * Math.min(variants.length, BOT_VARIANTS); n++)
      this.playOut(start(Math.floor(n / 2)), { bot: n % 2 === 0 ? 'bot:casual' : 'bot:expert' });
    for (let n = 0, until = totals.moves + QUICK.moves; n < QUICK.matches && totals.moves < until; n++)
      this.playOut(start(n), { resigns: n % 5 === 4, quick: true });
    for (let n = 0; botKindOf(game) === 'search' && n < Math.min(variants.length, BOT_VARIANTS); n++)
      this.trySearch(start(n));
    this.replay(totals.recordings, 'after other matches');
  }

  replay(recordings: readonly Recording[], when: string): void {
    for (const { digests, moves, ...checked } of recordings) {
      const playout = this.start(checked);
      for (const [index, digest] of digests.entries()) {
        const made = moves[index - 1];
        const played = made && attempt(playout.context, playout.position, made);
        if (played && !('reason' in played)) this.record(playout, played);
        if (playout.steps.length === index && digestOf(playout, this.subject.unwatched, index) === digest)
          continue;
        throw new Violation(
          'repeatable',
          `Played again ${when}, the same seed and moves gave another match.`,
        );
      }
    }
  }

  private start(terms: CheckedMatch): Playout {
    this.trail = { ...terms, moves: [] };
    this.observer.onMatch?.(terms);
    return new Playout(contextOf(this.subject.watched, terms), this.trail);
  }

  private record(playout: Playout, played: Advance): void {
    playout.record(played);
    this.totals.moves++;
    this.observer.onMove?.({ seat: played.step.seat, move: played.step.move });
  }

  private playOut(playout: Playout, { resigns, bot, quick, inspect }: Manner): void {
    const { random, subject } = this;
    for (let count = 0; !playout.position.ending; count++) {
      if (count >= MOST_MOVES)
        throw new Violation(
          'ends',
          `Played by ${bot ?? 'bot:random'}, the match had not ended after ${count} moves.`,
        );
      const close = !quick && (count < CLOSE_MOVES || random.below(count * count) < CLOSE_MOVES ** 2 / 2);
      playout.context = { ...playout.context, game: close ? subject.watched : subject.unwatched };
      if (close) inspect?.();

      const { context, position } = playout;
      const seat = random.pick(position.awaiting);
      const played =
        resigns && random.below(8) === 0
          ? resign(context, position, random.pick(seatsInPlay(context.terms, position)), 'player')
          : playListed(
              playout,
              seat,
              bot ? choiceOf(bot, playout, seat) : random.pick(legalMovesOf(playout, seat)),
            );
      this.record(playout, played);
      if (played.position.ending) playout.context = { ...context, game: subject.watched };
      if (close || played.position.ending) checkEvents(playout, played.step);
    }
    checkPosition(playout, false);
  }

  /** A search plays on from disguises, which nothing else here does. */
  private trySearch(playout: Playout): void {
    const game = { ...this.subject.unwatched, searchSteps: SEARCH.steps };
    playout.context = { ...playout.context, game };
    while (!playout.position.ending && playout.steps.length < SEARCH.moves) {
      const seat = this.random.pick(playout.position.awaiting);
      this.record(playout, playListed(playout, seat, choiceOf('bot:expert', playout, seat)));
    }
  }

  /** The game's purity comes first, as what follows would blame its lack on something else. */
  private inspect(playout: Playout, moves: MoveCheck, chance: Chance): void {
    const { random } = this;
    const { watched, unwatched } = this.subject;
    const { position, steps } = playout;
    checkPosition(playout, random.below(8) === 0);
    const seat = random.pick(position.awaiting);
    moves.check(playout, seat, random);
    if (watched.bots && random.below(30) === 0)
      choiceOf(random.pick(['bot:casual', 'bot:expert']), playout, seat);

    checkDisguise(playout, random);
    checkSealed(playout, unwatched, random);
    checkUnsealed(playout, unwatched);
    if (steps.at(-1)?.events.some(({ secret }) => secret) && random.below(3) === 0)
      checkMarked(playout, unwatched, chance, random);
    if (!watched.disguise && (steps.length === 0 || random.below(4) === 0))
      checkHands(playout, unwatched, chance, random);
  }
}

/** How a match is played: by default at random, and to its end. */
interface Manner {
  resigns?: boolean;
  bot?: BotName;
  /** Only its start and its end are watched. */
  quick?: boolean;
  inspect?(): void;
}

function choiceOf(bot: BotName, playout: Playout, seat: number): AnyMove {
  const listed = legalMovesOf(playout, seat).map(canonical);
  const move = botChoice(playout.context, playout.position, seat, bot, playout.steps);
  if (listed.includes(canonical(move))) return move;
  throw new Violation(
    'legal-bots',
    `${bot} chose ${JSON.stringify(move)} for seat ${seat}, which is not listed.`,
  );
}

function checkFairnessTest({ fairnessTest: test }: Game, random: Random): void {
  for (let count = 0; test && count < 500; count++) {
    const outcome = test.draw(random);
    if (!test.outcomes.includes(outcome))
      throw new Violation(
        'interface',
        `fairnessTest.draw gave ${JSON.stringify(outcome)}, which is not in outcomes.`,
      );
  }
}

function recordingOf(playout: Playout, game: Game): Recording {
  const moves = playout.trail.moves.slice(0, CLOSE_MOVES);
  const digests = Array.from({ length: moves.length + 1 }, (_, index) => digestOf(playout, game, index));
  return { ...playout.trail, moves, digests };
}

function digestOf({ positions, steps, viewers }: Playout, game: Game, index: number): string {
  const { state, awaiting, ending } = at(positions, index);
  const views = viewers.map((viewer) => game.view(state, viewer, ending !== null));
  const legalMoves = awaiting.map((seat) => game.legalMoves(state, seat));
  const all = [positions[index], steps[index - 1], views, legalMoves];
  return createHash('sha256').update(JSON.stringify(all)).digest('base64');
}
