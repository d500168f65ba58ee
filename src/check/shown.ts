import { exactValidatorOf } from '../contract/game-validator';
import type { Game, Scene } from '../engine/game';
import { drawnBy } from '../engine/picture';
import { GameFault, scoresOf, type Step } from '../engine/referee';
import { seenBy } from '../engine/secrecy';
import type { Picture } from '../engine/shapes';
import { mustFit, Violation } from './failure';
import { canonical, isNested, throughJson } from './json';
import { type Playout, type Viewer, viewerName } from './playout';

/** What JavaScript makes of a value that was never meant for a sentence. */
const SLIP = /\bundefined\b|\bNaN\b|\[object \w+\]/;
/** The log of a match in play is rendered a few moves at a time, as for the answer to a move. */
const LOGGED_MOVES = 3;

/** Checks the scores, and each viewer's view and texts. Any match may be aborted, so at any position. */
export function checkPosition(playout: Playout, aborted: boolean): void {
  const { context, position, steps } = playout;
  scoresOf(context, position);
  checkProgress(context.game, position.state);
  const before = steps.at(-1)?.round ?? 1;
  if (position.round < before)
    throw new Violation('interface', `progress went back from round ${before} to round ${position.round}.`);
  for (const viewer of playout.viewers) {
    checkScene(playout, viewer, position.ending !== null);
    if (aborted) checkScene(playout, viewer, true);
  }
}

/** A server passes over other fields, so one that is misspelt or made up would do nothing, and nobody would know. */
function checkProgress(game: Game, state: unknown): void {
  const progress = throughJson(game.progress(state));
  const known =
    'winner' in progress ? ['winner'] : 'awaiting' in progress ? ['awaiting', 'round'] : ['places'];
  const stray = Object.keys(progress).find((field) => !known.includes(field));
  if (stray === undefined) return;
  throw new Violation(
    'interface',
    `progress returned ${stray} beside ${known.join(' and ')}. It must return { awaiting, round }, { winner } or { places }.`,
  );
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
  checkPicture(playout, scene, `picture ${whose}`);
  if (text.opening) checkText(`text.opening ${whose}`, text.opening(scene));
  if (!text.log) return;
  checkText(
    `text.log ${whose}`,
    text.log(playout.history(viewer, position.ending ? Infinity : LOGGED_MOVES), scene),
  );
}

function checkPicture({ game, position }: Playout, scene: Scene, what: string): void {
  const moves: object[] = [];
  let picture: Picture | null;
  try {
    picture = drawnBy(game, scene, (move) => void moves.push(move));
  } catch (error) {
    if (!(error instanceof GameFault) || error.cause) throw error;
    throw new Violation('renders', `${error.message} That is the ${what}.`);
  }
  if (!picture) return;
  for (const json of new Set(moves.map((move) => JSON.stringify(move))))
    mustFit(`the move ${json} of the ${what}`, () => exactValidatorOf(game).checkMove(JSON.parse(json)));
  const cells = picture.grids.flatMap(({ rows }) => rows.flat());
  const texts = [
    picture.caption,
    ...picture.grids.map(({ title }) => title),
    ...cells.flatMap((cell) => [cell?.text, cell?.caption, cell?.label]),
  ];
  checkText(`A text of the ${what}`, texts.join('\n'));
  if (!picture.open || scene.over) return;
  if (canonical(scene.view) !== canonical(throughJson(game.view(position.state, null, false))))
    throw new Violation(
      'keeps-secrets',
      `The ${what} says that it is open, but a spectator has another view.`,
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
