import { Blend, Counter, Cycle, type Model, type Repetition, Sequel, type Situation } from './models';
import type { Past } from './throws';

/** Habits, reactions to the last rounds, and rules that turn with the round. */
const HABITS: readonly Situation[] = [
  { own: 1, retention: 0.8 },
  { own: 2, retention: 0.7 },
  { other: 1, retention: 0.8 },
  { own: 1, other: 1, retention: 0.7 },
  { from: 'own', own: 2, retention: 0.97 },
  { from: 'own', own: 3 },
  { from: 'own', other: 1, retention: 0.95 },
  { from: 'own', own: 2, other: 2, retention: 0.95 },
  { from: 'other', other: 2, retention: 0.97 },
  { from: 'sum', retention: 0.98 },
  ...[2, 3, 4, 5].flatMap((lag): Situation[] => [
    { from: 'own', lag },
    { from: 'other', lag },
  ]),
  ...[6, 9, 10, 12].map((period): Situation => ({ from: 'own', period })),
  ...[6, 12].map((period): Situation => ({ from: 'other', period })),
  { period: 6 },
];

/** The usual ways to read a player. The opponent may be using any of them on the bot. */
function usualModels(past: Past, repetitions: readonly Repetition[]): Model[] {
  const counter = (situation: Situation): Counter => new Counter(past, situation);
  const overall = counter({});
  const afterOwn = [1, 2, 3, 4, 5].map((own) => counter({ own }));
  const afterOther = [1, 2, 3].map((other) => counter({ other }));
  const afterBoth = [1, 2, 3].map((both) => counter({ own: both, other: both }));
  const others: Situation[] = [
    { retention: 0.85 },
    { retention: 0.97 },
    { own: 1, retention: 0.94 },
    { own: 2, retention: 0.92 },
    { other: 1, retention: 0.94 },
    { own: 1, other: 1, retention: 0.85 },
    { from: 'own' },
    { from: 'own', retention: 0.9 },
    { from: 'other' },
  ];
  return [
    overall,
    ...afterOwn,
    ...afterOther,
    ...afterBoth,
    ...others.map(counter),
    new Blend([overall, ...afterOwn.slice(0, 3), ...afterOther], 1),
    new Blend(afterOwn, 3),
    new Blend(afterBoth, 1),
    new Blend([overall, ...afterBoth], 100),
    ...repetitions.map((repetition) => new Sequel(past.own, repetition)),
  ];
}

/** Every model of a match, in the order in which they must be updated. `past` is the bot's. */
export function modelsOf(past: Past, repetitions: readonly Repetition[]): Model[] {
  const theirs = { own: past.other, other: past.own };
  return [
    ...usualModels(theirs, repetitions),
    ...HABITS.map((situation) => new Counter(theirs, situation)),
    new Cycle(theirs.own),
    ...usualModels(past, repetitions),
  ];
}
