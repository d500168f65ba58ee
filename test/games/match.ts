import { botChoice, type BotName } from '../../src/engine/bots';
import { begin, play, resign } from '../../src/engine/referee';
import { seenBy } from '../../src/engine/secrecy';
import { games } from '../../src/games';
import { contextOf, type Terms } from './trials';

/** One match under the real referee, with no server around it. */
export class Match {
  context;
  position;
  steps = [];

  constructor(id, terms: Terms = {}) {
    const game = games.find((known) => known.id === id);
    this.context = contextOf(game, terms);
    this.position = begin(this.context);
  }

  get game() {
    return this.context.game;
  }

  get state() {
    return this.position.state;
  }

  get ending() {
    return this.position.ending;
  }

  get awaited() {
    return this.position.awaiting[0];
  }

  get scores() {
    return this.game.scores(this.state);
  }

  /** Overwrites parts of the state, to set up a position that a rule is about. */
  arrange(fields) {
    const state = { ...this.state, ...fields };
    this.position = { ...this.position, state, ...this.game.progress(state) };
    return this;
  }

  /** What the referee answers to a move or its notation. The match stays as it is. */
  attempt(move, seat = this.awaited) {
    const parsed = typeof move === 'string' ? this.game.parse(move.toLowerCase()) : move;
    return play(this.context, this.position, seat, parsed, 'player');
  }

  play(move, seat = this.awaited) {
    const played = this.attempt(move, seat);
    if ('reason' in played) throw new Error(`${JSON.stringify(move)} was refused: ${played.detail}`);
    return this.record(played);
  }

  /** Plays moves in notation, each for the first awaited seat. */
  playAll(...moves) {
    for (const move of moves) this.play(move);
    return this;
  }

  resign(seat, by = 'player') {
    return this.record(resign(this.context, this.position, seat, by));
  }

  choice(bot: BotName, seat = this.awaited) {
    return botChoice(this.context, this.position, seat, bot, this.steps);
  }

  /** Lets bots finish the match. They are given by seat, and `bot:random` has the rest. */
  playOut(...bots: BotName[]) {
    while (!this.ending) this.play(this.choice(bots[this.awaited] ?? 'bot:random'));
    return this;
  }

  legalMoves(seat = this.awaited) {
    return this.game.legalMoves(this.state, seat);
  }

  view(viewer = null) {
    return this.game.view(this.state, viewer, this.ending !== null);
  }

  history(viewer = null) {
    const vantage = { viewer, turn: this.position.turn, ended: this.ending !== null };
    return this.steps.map((step) => seenBy(step, vantage));
  }

  scene(viewer = null) {
    const { options, labels } = this.context.terms;
    return {
      options,
      labels,
      viewer,
      view: this.view(viewer),
      ending: this.ending,
      over: this.ending !== null,
    };
  }

  positionText(viewer = null) {
    return this.game.text.position(this.scene(viewer));
  }

  logText(viewer = null) {
    return this.game.text.log?.(this.history(viewer), this.scene(viewer));
  }

  /** All that this viewer could learn about the match. */
  everythingSeenBy(viewer) {
    const { turn, round, awaiting } = this.position;
    const texts = [this.positionText(viewer), this.logText(viewer)];
    return { turn, round, awaiting, view: this.view(viewer), history: this.history(viewer), texts };
  }

  private record({ position, step }) {
    this.position = position;
    this.steps.push(step);
    return step;
  }
}
