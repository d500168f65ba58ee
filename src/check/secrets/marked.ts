// What an event marks as one seat's `secret` must reach nobody else by another way.
import { createHash } from 'node:crypto';
import { at } from '../../engine/at';
import type { Game } from '../../engine/game';
import { keyOf, type Random } from '../../engine/random';
import type { Advance, Step } from '../../engine/referee';
import { Violation } from '../failure';
import { canonical, firstDifference, nameOf, partsIn, type Path, valueAt, wordsIn } from '../json';
import { eventsSeen, type Playout, suppose, unlessThrown, type Viewer, viewerName } from '../playout';
import { allDiffer, type Chance, IF_MEANT } from './chance';

const OTHER_STREAMS = 64;
/** Draws that repeat an earlier secret. With this many, a part that always repeats too does not do so by luck. */
const ENOUGH_REPEATS = 24;

/** Checks the latest move. A game that has a `disguise` has said what its views may show, so only its events are read. */
export function checkMarked(playout: Playout, game: Game, chance: Chance, random: Random): void {
  const step = playout.steps.at(-1);
  const before = playout.positions.at(-2);
  if (!step || !before) return;
  const context = { ...playout.context, game };
  const goesOn = (played: Advance | null): played is Advance => played !== null && !played.position.ending;
  const viewOf = (state: unknown, viewer: Viewer): unknown =>
    game.disguise ? {} : unlessThrown(() => game.view(state, viewer, false));

  const redrawn = Array.from({ length: OTHER_STREAMS }, (_, index) =>
    suppose({ ...context, key: keyOf(`stream-${index}`, []) }, before, step),
  ).filter(goesOn);
  const redealt = chance.leavesOf(before.state, random).flatMap((leaf) => {
    const outcomes = leaf.states.map((state) => suppose(context, { ...before, state }, step));
    return outcomes.length > 2 && outcomes.every(goesOn) ? { ...leaf, outcomes } : [];
  });

  for (const viewer of playout.viewers) {
    const secretOf = (played: Advance): unknown => hiddenFrom(played.step, viewer);
    const seenOf = (played: Advance): Seen => ({
      view: viewOf(played.position.state, viewer),
      events: eventsSeen(played.step, viewer),
      awaiting: played.position.awaiting,
    });
    const fail = (part: string): never => {
      const leak = `For ${viewerName(viewer)}, ${part} gives away what an event of move ${step.number} marks as secret.`;
      throw new Violation('keeps-secrets', game.disguise ? leak : `${leak} ${IF_MEANT}`);
    };

    const secrets = redrawn.map(secretOf);
    if (redrawn.length > OTHER_STREAMS / 2 && new Set(secrets.map(canonical)).size > 1) {
      const seen = redrawn.map(seenOf);
      const path = copyOf(secrets, seen) ?? functionOf(secrets, seen);
      if (path) fail(nameOf('', path));
    }

    // A secret may repeat something public, such as a face-up card among a hand. So all of it must show.
    const sources = redealt.filter(({ outcomes }) => allDiffer(outcomes.map(secretOf)));
    const leaks = sources.flatMap(({ states, outcomes }) => {
      const earlier = states.map((state) => unlessThrown(() => game.view(state, viewer, false)));
      const later = outcomes.map(seenOf);
      if (!allDiffer(earlier)) return allDiffer(later) ? firstDifference('', later[0], later[1]) : [];
      // A seat may know a card that it passes on, but a card that all could see was never secret.
      const announced = allDiffer(later.map(({ events }) => events));
      if (viewer !== null || announced || game.disguise) return [];
      return `${firstDifference('view', earlier[0], earlier[1])} before the move`;
    });
    if (leaks.length > 0 && leaks.length === sources.length) fail(at(leaks, 0));
  }
}

interface Seen {
  view: unknown;
  events: object[];
  awaiting: number[];
}

/** The secret fields that are not for this viewer. A text counts only by itself, as it retells public things too. */
function hiddenFrom({ events }: Step, viewer: Viewer): unknown[] {
  const secrets = events
    .flatMap(({ secret }) => secret ?? [])
    .map(({ seat, fields }) => {
      const { text, ...data } = fields;
      return { seat, told: Object.keys(data).length > 0 ? data : text };
    });
  const own = secrets.filter(({ seat }) => seat === viewer).map(({ told }) => canonical(told));
  return secrets.map(({ told }) => told).filter((told) => !own.includes(canonical(told)));
}

/** A part that gains and loses, from draw to draw, the very words that one of the secrets does. */
function copyOf(secrets: readonly unknown[], seen: readonly Seen[]): Path | undefined {
  const weights = new Map<string, number>();
  const weightOf = (word: string): number =>
    weights.get(word) ??
    Number(weights.set(word, createHash('sha256').update(word).digest().readUInt32BE()).get(word));
  const changes = (values: readonly unknown[], path: Path): string => {
    const sums = values.map((value) =>
      wordsIn(valueAt(value, path)).reduce((sum, word) => sum + weightOf(word), 0),
    );
    return new Set(sums).size > 1 ? sums.map((sum) => sum - at(sums, 0)).join() : '';
  };
  const wanted = Object.keys(Object(secrets[0])).map((index) => changes(secrets, [index]));
  const isCopy = ({ path }: { path: Path }): boolean =>
    path[0] !== 'awaiting' && wanted.filter(Boolean).includes(changes(seen, path));
  return partsIn(seen[0]).findLast(isCopy)?.path;
}

/** A part of the view that the secret decides, among draws whose public events are all the same. */
function functionOf(secrets: readonly unknown[], seen: readonly Seen[]): Path | undefined {
  const publicly = seen.map(({ events, awaiting }) => canonical([events, awaiting]));
  const draws = seen
    .map((one, index) => ({ one, secret: canonical(secrets[index]) }))
    .filter((_, index) => publicly[index] === publicly[0]);
  const first = new Map(draws.toReversed().map(({ secret, one }) => [secret, one]));
  const repeats = draws.filter(({ secret, one }) => first.get(secret) !== one);
  // Of two cards, the one that is turned up always tells which was drawn.
  if (first.size < 3 || repeats.length < ENOUGH_REPEATS) return undefined;

  return partsIn(seen[0]?.view, ['view']).findLast(({ path }) => {
    const partOf = (one: unknown): string => canonical(valueAt(one, path));
    const parts = repeats.map(({ one }) => partOf(one));
    const commonest = Math.max(...parts.map((part) => parts.filter((other) => other === part).length));
    const varied = commonest <= parts.length * 0.8;
    return varied && repeats.every(({ secret }, index) => partOf(first.get(secret)) === parts[index]);
  })?.path;
}
