import { exactValidatorOf } from '../contract/game-validator';
import { type Schema, valuesOf } from '../contract/schema';
import type { Game } from '../engine/game';
import type { Random } from '../engine/random';
import { type CheckedMatch, fits, mustFit, Violation } from './failure';
import { canonical, isNested } from './json';
import { boundsOf, Sampler } from './samples';

/** What matches are played on, their seeds aside. */
export type CheckedTerms = Omit<CheckedMatch, 'seed'>;

const MOST_OPTIONS = 16;
const MOST_SETUPS = 2;
/** A bound beyond this is more likely a formality than a match that anyone would play. */
const LARGEST_OPTION = 1000;

/** The defaults with each number of seats, then other options, then other setups. */
export function variedTerms(game: Game, random: Random): CheckedTerms[] {
  const { min, max } = game.seats;
  const counts = [...new Set([min, max, min + 1, min + 2, max - 1])].filter((n) => n >= min && n <= max);
  const plain = (options: object, seats: number): CheckedTerms => ({
    options,
    setups: Array(seats).fill(null),
  });
  const variants = [
    ...counts.map((seats) => plain(game.defaultOptions, seats)),
    ...otherOptions(game, random).map((options) => plain(options, random.pick(counts))),
    ...otherSetups(game, random).map((setups) => ({ options: game.defaultOptions, setups })),
  ];
  for (const { setups } of variants) checkCompletion(game, setups);
  return variants;
}

/** Each option changed by itself, and a few changed together. */
function otherOptions(game: Game, random: Random): object[] {
  const { defaultOptions } = game;
  const sampler = new Sampler(game.schemas.options);
  const choices = Object.entries(sampler.spelt(sampler.root).properties ?? {}).map(([name, schema]) => {
    const values = valuesFor(sampler, sampler.spelt(schema), Reflect.get(defaultOptions, name), random);
    return values.filter((value) => value !== undefined).map((value) => ({ [name]: value }));
  });
  const mixed = (): object =>
    Object.assign({}, ...choices.map((values) => (values.length > 0 ? random.pick(values) : {})));
  const changes = [...random.shuffle(choices.flat()).slice(0, MOST_OPTIONS), mixed(), mixed(), mixed()];
  const all = changes.map((change) => ({ ...defaultOptions, ...change }));
  const distinct = new Map(all.map((options) => [canonical(options), options]));
  distinct.delete(canonical(defaultOptions));
  return [...distinct.values()].filter((options) => fits(() => exactValidatorOf(game).checkOptions(options)));
}

function valuesFor(sampler: Sampler, schema: Schema, usual: unknown, random: Random): unknown[] {
  const listed = valuesOf(schema);
  if (listed) return listed;
  if (typeof usual === 'boolean') return [!usual];
  if (typeof usual === 'number') {
    const { least, most = Infinity } = boundsOf(schema);
    return [least, usual + 1, most <= LARGEST_OPTION ? most : usual * 2];
  }
  // Free text may well have a meaning that its schema does not give.
  return schema.type === 'string' ? [] : [sampler.sample(random, schema), sampler.sample(random, schema)];
}

function otherSetups(game: Game, random: Random): (object | null)[][] {
  const { setups: rules, schemas, seats } = game;
  if (!rules || !schemas.setup) return [];
  const sampler = new Sampler(schemas.setup);
  const valid = Array.from({ length: 60 }, () => sampler.sample(random))
    .filter(isNested)
    .filter((setup) => fits(() => exactValidatorOf(game).checkSetup(setup, 'setup')));
  for (const setup of valid) rules.rateable?.(setup);
  return valid
    .map((setup) =>
      Array.from({ length: seats.min }, (_, seat) => (seat === 0 ? setup : random.pick([null, ...valid]))),
    )
    .filter((setups) => !rules.clash?.(setups))
    .slice(0, MOST_SETUPS);
}

function checkCompletion(game: Game, given: CheckedTerms['setups']): void {
  if (!game.setups) return;
  const full = game.setups.complete(given);
  const call = `setups.complete(${JSON.stringify(given)})`;
  if (!Array.isArray(full) || full.length !== given.length)
    throw new Violation('interface', `${call} must return a setup for each seat.`);
  for (const setup of full) mustFit(call, () => exactValidatorOf(game).checkSetup(setup, 'setup'));
  if (canonical(game.setups.complete(full)) !== canonical(full))
    throw new Violation('interface', `Completing the result of ${call} again changed it.`);
}
