// The exact checks of secrecy: two positions that a viewer must be unable to tell apart look the same to them.
import { at } from '../../engine/at';
import type { Game } from '../../engine/game';
import type { Random } from '../../engine/random';
import { type Advance, RESIGN } from '../../engine/referee';
import { Violation } from '../failure';
import { canonical, firstDifference } from '../json';
import { eventsSeen, type Playout, shownTo, suppose, type Viewer, viewerName } from '../playout';

/** Nothing that the game's own `disguise` changes may show. */
export function checkDisguise({ game, position: { state }, viewers }: Playout, random: Random): void {
  if (!game.disguise) return;
  for (const viewer of viewers) {
    const twin = game.disguise(state, viewer, random);
    const [real, other] = [state, twin].map((one) => shownTo(game, one, viewer));
    mustAgree(real, other, viewer, 'what disguise says is hidden from them');
  }
}

/** Had a sealed move of this turn been another, nobody else could tell. */
export function checkSealed(playout: Playout, game: Game, random: Random): void {
  const { steps, position, viewers } = playout;
  const sealed = steps.filter(({ turn, move }) => turn === position.turn && move.type !== RESIGN.type);
  if (sealed.length === 0) return;
  const { number, seat } = random.pick(sealed);
  const context = { ...playout.context, game };
  let twin = at(playout.positions, number - 1);
  const move = random.pick(game.legalMoves(twin.state, seat));

  const real = steps.slice(number - 1);
  const supposed: Advance['step'][] = [];
  for (const made of [{ seat, move }, ...real.slice(1)]) {
    const played = suppose(context, twin, made);
    if (!played || played.position.ending || played.position.turn !== position.turn) return;
    twin = played.position;
    supposed.push(played.step);
  }
  for (const viewer of viewers.filter((one) => one !== seat)) {
    const seen = (state: unknown, made: typeof real): object => ({
      ...shownTo(game, state, viewer),
      events: made.flatMap((step) => eventsSeen(step, viewer)),
    });
    const secret = `sealed move ${number} of seat ${seat} (it differs if that move is ${JSON.stringify(move)})`;
    mustAgree(seen(position.state, real), seen(twin.state, supposed), viewer, secret);
  }
}

/** A move that the views and events keep from those who have yet to answer it is still in the history, unless sealed. */
export function checkUnsealed(playout: Playout, game: Game): void {
  const { position, steps, positions } = playout;
  const step = steps.at(-1);
  const before = positions.at(-2);
  if (!step || !before || step.turn === position.turn || step.move.type === RESIGN.type) return;
  const others = before.awaiting.filter((seat) => seat !== step.seat);
  if (canonical(others) !== canonical(position.awaiting) || position.round !== before.round) return;

  const outcomes = game
    .legalMoves(before.state, step.seat)
    .slice(0, 30)
    .flatMap((move) => suppose({ ...playout.context, game }, before, { seat: step.seat, move }) ?? []);
  const varies = (part: (played: Advance) => unknown): boolean =>
    new Set(outcomes.map((played) => canonical(part(played)))).size > 1;
  const shows = (viewer: Viewer): boolean =>
    varies((played) => [shownTo(game, played.position.state, viewer), eventsSeen(played.step, viewer)]);
  if (!varies((played) => played.position.state) || [null, ...others].some(shows)) return;
  throw new Violation(
    'keeps-secrets',
    `The views hide move ${step.number} from seats that have yet to answer it, but the history shows it. Return sealed: true.`,
  );
}

function mustAgree(real: unknown, twin: unknown, viewer: Viewer, secret: string): void {
  if (canonical(real) === canonical(twin)) return;
  const part = firstDifference('', real, twin);
  throw new Violation('keeps-secrets', `For ${viewerName(viewer)}, ${part} depends on ${secret}.`);
}
