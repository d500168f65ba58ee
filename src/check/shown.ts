import { exactValidatorOf } from '../contract/game-validator';
import type { Scene } from '../engine/game';
import { scoresOf, type Step } from '../engine/referee';
import { seenBy } from '../engine/secrecy';
import { mustFit, Violation } from './failure';
import { isNested, throughJson } from './json';
import { type Playout, type Viewer, viewerName } from './playout';

/** What JavaScript makes of a value that was never meant for a sentence. */
const SLIP = /\bundefined\b|\bNaN\b|\[object \w+\]/;
/** The log of a match in play is rendered a few moves at a time, as for the answer to a move. */
const LOGGED_MOVES = 3;

/** Checks the scores, and each viewer's view and texts. Any match may be aborted, so at any position. */
export function checkPosition(playout: Playout, aborted: boolean): void {
  const { context, position, steps } = playout;
  scoresOf(context, position);
  const before = steps.at(-1)?.round ?? 1;
  if (position.round < before)
    throw new Violation('interface', `progress went back from round ${before} to round ${position.round}.`);
  for (const viewer of playout.viewers) {
    checkScene(playout, viewer, position.ending !== null);
    if (aborted) checkScene(playout, viewer, true);
  }
}

function checkScene(playout: Playout, viewer: Viewer, over: boolean): void {
  const { game, position } = playout;
  const { options, labels } = playout.context.terms;
  const whose = `for ${viewerName(viewer)}${over ? ' after the end' : ''}`;
  const view = throughJson(game.view(position.state, viewer, over));
  mustFit(`the view ${whose}`, () => exactValidatorOf(game).checkView(view));

  const scene: Scene = { options, labels, viewer, view, ending: position.ending, over };
  const { text } = game;
  checkText(`text.position ${whose}`, text.position(scene));
  if (text.opening) checkText(`text.opening ${whose}`, text.opening(scene));
  if (!text.log) return;
  checkText(
    `text.log ${whose}`,
    text.log(playout.history(viewer, position.ending ? Infinity : LOGGED_MOVES), scene),
  );
}

/** Checks a move's events with their secrets and without. */
export function checkEvents({ game, viewers }: Playout, step: Step): void {
  const made = `${JSON.stringify(step.move)} by seat ${step.seat}`;
  const secrets = step.events.flatMap(({ secret }) => secret ?? []);
  if (!secrets.every(({ seat, fields }) => seat !== null && viewers.includes(seat) && isNested(fields)))
    throw new Violation('interface', `In an event of ${made}, secret must be { seat, fields }.`);
  for (const ended of secrets.length > 0 ? [false, true] : [false]) {
    for (const event of seenBy(step, { viewer: null, turn: step.turn, ended }).events) {
      const what = `the event ${JSON.stringify(event)} of ${made}`;
      mustFit(what, () => exactValidatorOf(game).checkEvent(throughJson(event)));
      checkText(`The text of an event of ${made}`, event.text);
    }
  }
}

function checkText(what: string, text: unknown): void {
  if (typeof text !== 'string') throw new Violation('renders', `${what} is not a string.`);
  const line = text.split('\n').find((one) => SLIP.test(one));
  if (line) throw new Violation('renders', `${what} reads "${line}".`);
}
