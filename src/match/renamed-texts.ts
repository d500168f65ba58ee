import { at } from '../engine/at';
import type { Game } from '../engine/game';
import { begin, type MatchContext, playAgain, type Position, unlessFaulty } from '../engine/referee';
import { contextOf, type MatchRecord, type StepRecord } from './record';

/**
 * Gives a match's texts its new labels. It plays the match again twice, with the old labels and with the new, since
 * only the rules know which words are names. The rules may have been edited since, so a replay is trusted only where
 * the old labels give exactly what is stored. Elsewhere the labels are replaced as words.
 */
export class RenamedTexts {
  private readonly oldLabels: string[];
  private readonly newLabels: string[];
  private readonly contexts: MatchContext[];
  /** With the old labels and with the new. Empty once the replay has failed. */
  private positions: Position[];

  constructor(
    private readonly before: MatchRecord,
    after: MatchRecord,
    rules: Game | undefined,
  ) {
    this.oldLabels = settledLabels(before);
    this.newLabels = settledLabels(after);
    this.contexts = rules ? [contextOf(before, rules), contextOf(after, rules)] : [];
    this.positions = unlessFaulty(() => this.contexts.map(begin), []);
  }

  /** To be called with each stored move in turn. */
  eventsOf(step: StepRecord): StepRecord['events'] {
    const replays = unlessFaulty(
      () => this.positions.map((position, index) => playAgain(at(this.contexts, index), position, step)),
      [],
    );
    this.positions = replays.map(({ position }) => position);
    const events = replays.map((replay) => replay.step.events);
    return trusted(step.events, events) ?? withLabelsSwapped(step.events, this.oldLabels, this.newLabels);
  }

  finalState(): unknown {
    const { status, position } = this.before;
    const stored = position?.state;
    const replayed = trusted(
      stored,
      this.positions.map(({ state }) => state),
    );
    if (replayed !== undefined) return replayed;
    if (status !== 'active') return withLabelsSwapped(stored, this.oldLabels, this.newLabels);
    // A wrong guess would spoil a match in play, so there only the whole list of labels is replaced.
    const [oldList, newList] = [JSON.stringify(this.oldLabels), JSON.stringify(this.newLabels)];
    return JSON.parse(JSON.stringify(stored).replaceAll(oldList, () => newList));
  }
}

export function settledLabels({ seats }: MatchRecord): string[] {
  return seats.flatMap(({ settled }) => settled?.label ?? []);
}

/** The value with the new labels, if the old ones gave what is stored and the two differ in nothing but texts. */
function trusted<T>(stored: T, [withOld, withNew]: readonly T[]): T | undefined {
  const withoutTexts = (value: unknown): string =>
    JSON.stringify(value, (_, part: unknown) => (typeof part === 'string' ? '' : part));
  const faithful = withOld !== undefined && JSON.stringify(withOld) === JSON.stringify(stored);
  return faithful && withoutTexts(withNew) === withoutTexts(stored) ? withNew : undefined;
}

/**
 * Replaces each label wherever it stands as whole words in a value's strings. It cannot tell a label from a word of
 * the game that is spelt the same, so it serves only where the moves cannot be played again.
 */
export function withLabelsSwapped<T>(value: T, before: readonly string[], after: readonly string[]): T {
  if (before.length === 0) return value;
  // The longest first, and those that stay too, so that `Ann` is not found in `Ann Lee`.
  const choices = before
    .toSorted((a, b) => b.length - a.length)
    .map((label) => label.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&'));
  const labels = new RegExp(`(?<![\\p{L}\\p{N}])(?:${choices.join('|')})(?![\\p{L}\\p{N}])`, 'gu');
  return JSON.parse(JSON.stringify(value), (key, part: unknown) =>
    typeof part === 'string' && key !== 'type'
      ? part.replace(labels, (label) => after[before.indexOf(label)] ?? label)
      : part,
  );
}
