import { at } from '../../engine/at';
import { Forecasts } from './forecasts';
import { Bayesian, type Judge, Regression } from './judges';
import { Repetition } from './models';
import { modelsOf } from './repertoire';
import { bestReply, type Past, payoff, type Throw } from './throws';

/** What is left of the reader's form after each round. */
const FORM_RETENTION = 0.97;
/** With form worse than this the opponent is reading the reader, so only chance is safe. */
const LEAST_FORM = -4;
/** Each point that it is behind in the match asks for this much more form, which stops a slow bleed, up to a limit. */
const FORM_PER_POINT = 0.3;
const MOST_FORM_ASKED = 12;
/** A leaning smaller than this is a rounding error. */
const NO_LEANING = 1e-9;

/**
 * Reads an opponent round by round. It is a function of the throws alone, and it keeps to the four operations of
 * arithmetic, which every machine rounds alike.
 */
export class Reader {
  private readonly own: Throw[] = [];
  private readonly other: Throw[] = [];
  private readonly repetitions = { own: new Repetition(), other: new Repetition(), both: new Repetition() };
  private readonly models = modelsOf({ own: this.own, other: this.other }, Object.values(this.repetitions));
  private readonly forecasts = new Forecasts(this.models);
  private readonly judges: readonly Judge[] = [
    new Bayesian(this.forecasts.chances, 0.002),
    new Bayesian(this.forecasts.chances, 0.03),
    new Regression(this.forecasts.chances),
  ];
  private reply: Throw | null = null;
  /** Wins less losses, had every reply been played, with old rounds counting for less. */
  private form = 0;
  /** Wins less losses, as played. */
  private lead = 0;

  /** The throw with the best prospects in the coming round, or `null` if a random one is the best there is. */
  get advice(): Throw | null {
    const asked = Math.min(MOST_FORM_ASKED, LEAST_FORM + FORM_PER_POINT * Math.max(0, -this.lead));
    return this.form < asked ? null : this.reply;
  }

  /** Reads the rest of a past that begins with the rounds read so far. */
  readOn({ own, other }: Past): this {
    for (let round = this.own.length; round < own.length; round++)
      this.read(at(own, round), at(other, round));
    return this;
  }

  private read(own: Throw, other: Throw): void {
    const { judges, forecasts, repetitions } = this;
    this.lead += payoff(own, other);
    this.form = this.form * FORM_RETENTION + (this.reply === null ? 0 : payoff(this.reply, other));
    for (const judge of judges) judge.learn(other);
    forecasts.learn(other);

    this.own.push(own);
    this.other.push(other);
    repetitions.own.add(own);
    repetitions.other.add(other);
    repetitions.both.add(3 * own + other);
    for (const model of this.models) model.update();
    forecasts.update();

    let rock = 0;
    let paper = 0;
    for (const judge of judges) {
      judge.update();
      rock += judge.leanings[0] ?? 0;
      paper += judge.leanings[1] ?? 0;
    }
    const leans = Math.abs(rock) + Math.abs(paper) > NO_LEANING;
    this.reply = leans ? bestReply(rock, paper, -rock - paper) : null;
  }
}
