// Infers hidden hands in a game that has no `disguise`. Each leaf of the state that chance decided is varied, to see
// whose view shows it and where. Cards may lie face up by the rules, so only a game that contradicts itself fails.
import type { Game } from '../../engine/game';
import type { Random } from '../../engine/random';
import { Violation } from '../failure';
import { differences, kindOf, nameOf, type Path, valueAt, wordsIn } from '../json';
import { type Playout, unlessThrown, type Viewer, viewerName } from '../playout';
import { allDiffer, type Chance, type ChanceLeaf, IF_MEANT } from './chance';

/** Where structure cannot tell a hand from an open position, its name must. */
const HAND_NAME = /hand|card|hole|rack|tile|dice|secret|hidden|private/i;
/** Allies are commonly told of each other. */
const ROLE_NAME = /role|team|side|faction|part(y|ner)/i;

/** What one viewer's view does as a leaf varies. */
interface Exposure {
  viewer: Viewer;
  /** The parts of the view that change. */
  paths: Path[];
  /** Each value gives another view. */
  shown: boolean;
}

interface Probe extends ChanceLeaf {
  spectator: Exposure;
  seats: Exposure[];
}

/** A leaf that one seat is shown as its own. */
interface Holding extends Probe {
  owner: number;
  /** In a part of the view, such as `hand`, where a spectator and some other seat do not get it. */
  inOwnPlace: boolean;
  named: boolean;
}

export function checkHands(playout: Playout, game: Game, chance: Chance, random: Random): void {
  const probes = chance.leavesOf(playout.position.state, random).map((leaf) => ({
    ...leaf,
    spectator: exposureOf(game, leaf, null),
    seats: playout.viewers.slice(1).map((viewer) => exposureOf(game, leaf, viewer)),
  }));
  const holdings = probes.flatMap((probe) => holdingsOf(probe, playout));
  for (const holding of holdings) checkOtherSeats(playout, game, holding);
  for (const owner of playout.context.terms.labels.keys()) {
    const hand = holdings.filter((holding) => holding.owner === owner && holding.inOwnPlace);
    checkWholeHand(playout, game, hand);
  }
  if (playout.steps.length === 0) checkKeptForTheEnd(game, probes);
}

function exposureOf(game: Game, { states }: ChanceLeaf, viewer: Viewer, ended = false): Exposure {
  const views = states.map((state) => unlessThrown(() => game.view(state, viewer, ended)));
  const paths = views.slice(1).flatMap((view) => (view === null ? [] : differences(views[0], view)));
  return { viewer, paths, shown: paths.length > 0 && allDiffer(views) };
}

function holdingsOf(probe: Probe, { position }: Playout): Holding[] {
  const { path, seats, spectator } = probe;
  const indexed = path.find((_, depth) => {
    const list = valueAt(position.state, path.slice(0, depth));
    return Object.keys(Object(list)).join() === [...seats.keys()].join();
  });
  return seats.flatMap(({ shown, paths }, owner) => {
    if (!shown || (indexed !== undefined && Number(indexed) !== owner)) return [];
    const lacks = (other: Exposure, place: string): boolean =>
      !other.paths.some((one) => kindOf(one) === place);
    const places = paths.map(kindOf);
    const own = places.filter(
      (place) => lacks(spectator, place) && seats.some((other) => lacks(other, place)),
    );
    const inOwnPlace = own.length > 0;
    const named = [kindOf(path), ...own].some((name) => HAND_NAME.test(name));
    const held = indexed === undefined ? inOwnPlace && named : named || (inOwnPlace && probe.dealt);
    return held ? { ...probe, owner, inOwnPlace, named } : [];
  });
}

/** What a seat holds and a spectator cannot see, no other seat may see. */
function checkOtherSeats(playout: Playout, game: Game, holding: Holding): void {
  const { spectator, seats, owner, states, path } = holding;
  if (spectator.paths.length > 0 || ROLE_NAME.test(kindOf(path))) return;
  if (varies(states, (state) => game.progress(state))) return;
  // A part that all seats get in the same place is common to them, unless each has a hand there.
  if (!holding.inOwnPlace && !/hand|secret|hidden|private/i.test(kindOf(path))) return;
  for (const other of seats) {
    if (other.viewer === owner || other.paths.length === 0) continue;
    // Before the first move nothing has been revealed. Later, a hit or a miss may be, and so may a card.
    const learnt = other.shown && states.length > 2 && !wasTold(playout, other.viewer, holding);
    if (playout.steps.length === 0 || learnt)
      fail(other, holding, `which seat ${owner} holds and a spectator cannot see`);
  }
}

/** Some cards of a hand may lie face up. But a game that shows a seat its own hand does not mean all to see all of it. */
function checkWholeHand(playout: Playout, game: Game, hand: readonly Holding[]): void {
  const [first] = hand;
  if (!first || !hand.every(({ spectator, named }) => spectator.shown && named)) return;
  const { owner } = first;
  // Later a hand may be laid open, as at a showdown; but hardly unannounced, and while it is still played from.
  const inPlay = (holding: Holding): boolean =>
    holding.dealt &&
    !wasTold(playout, null, holding) &&
    varies(holding.states, (state) => game.legalMoves(state, owner));
  const unrevealed = hand.length > 1 && playout.position.awaiting.includes(owner) && hand.every(inPlay);
  if (playout.steps.length === 0 || unrevealed)
    fail(first.spectator, first, `and all the rest of seat ${owner}'s hand`);
}

/** What a view adds once the match has ended, it must not show in full from the start. */
function checkKeptForTheEnd(game: Game, probes: readonly Probe[]): void {
  const kept = probes.filter((probe) => {
    const places = probe.spectator.paths.map(kindOf);
    const { shown, paths } = exposureOf(game, probe, null, true);
    return shown && paths.some((path) => !places.includes(kindOf(path)));
  });
  const [first] = kept;
  const named = kept.some(
    ({ path }) => HAND_NAME.test(kindOf(path)) || /code|solution|answer/i.test(kindOf(path)),
  );
  if (first && named && kept.every(({ spectator }) => spectator.shown))
    fail(first.spectator, first, 'which the view otherwise hides until the match has ended');
}

function varies(states: readonly unknown[], read: (state: unknown) => unknown): boolean {
  return new Set(states.map((state) => JSON.stringify(unlessThrown(() => read(state))))).size > 1;
}

/** Whether a move or an event has named the value to this viewer. */
function wasTold(playout: Playout, viewer: Viewer, { value }: ChanceLeaf): boolean {
  const heard = new Set(playout.history(viewer).flatMap(({ move, events }) => wordsIn([move, events])));
  return wordsIn(value).every((word) => heard.has(word));
}

function fail({ viewer, paths }: Exposure, { path }: ChanceLeaf, why: string): never {
  const shows = `${nameOf('view', paths[0] ?? [])} shows ${nameOf('state', path)}`;
  throw new Violation('keeps-secrets', `For ${viewerName(viewer)}, ${shows}, ${why}. ${IF_MEANT}`);
}
