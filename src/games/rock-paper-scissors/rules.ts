import { at } from '../../engine/at';
import type { Played, Progress, Terms } from '../../engine/game';
import type { Random } from '../../engine/random';
import { emptyTally, tallied, type Tally, tallyProgress } from '../tally';
import { roundText } from './text';
import {
  type RockPaperScissorsMove as Move,
  type RockPaperScissorsRound as Round,
  type RockPaperScissorsShape as Shape,
  type RockPaperScissorsTypes as Types,
  type RockPaperScissorsView as View,
  SHAPES,
} from './types';

const BEATS: Record<Shape, Shape> = { rock: 'scissors', paper: 'rock', scissors: 'paper' };

export interface State {
  tally: Tally;
  /** Each seat's throw in the round under way. */
  held: (Shape | null)[];
  lastRound: Round | null;
}

export function start({ options }: Terms<Types>): State {
  return { tally: emptyTally(options.rounds), held: [null, null], lastRound: null };
}

export function legalMoves(): Move[] {
  return SHAPES.map((shape) => ({ type: 'throw', shape }));
}

export function play(state: State, seat: number, move: Move, { labels }: Terms<Types>): Played<Types, State> {
  const held = state.held.with(seat, move.shape);
  const shapes = held.filter((shape) => shape !== null);
  if (shapes.length < held.length) return { state: { ...state, held }, events: [], sealed: true };

  const round = { shapes, winner: winnerOf(at(shapes, 0), at(shapes, 1)) };
  return {
    state: { tally: tallied(state.tally, round.winner), held: [null, null], lastRound: round },
    events: [{ type: 'round-played', text: roundText(round, labels), ...round }],
    roundWinner: round.winner,
  };
}

function winnerOf(first: Shape, second: Shape): number | null {
  if (first === second) return null;
  return BEATS[first] === second ? 0 : 1;
}

export function progress({ tally, held }: State): Progress {
  const awaiting = [0, 1].filter((seat) => held[seat] === null);
  return tallyProgress(tally, awaiting);
}

export function view({ tally, held, lastRound }: State, viewer: number | null): View {
  return {
    scores: tally.scores,
    ties: tally.ties,
    held: viewer === null ? null : at(held, viewer),
    thrown: held.map((shape) => shape !== null),
    lastRound,
  };
}

export function disguise(state: State, viewer: number | null, random: Random): State {
  const held = state.held.map((shape, seat) => (shape && seat !== viewer ? random.pick(SHAPES) : shape));
  return { ...state, held };
}

export function parse(notation: string): Move | null {
  return legalMoves().find(({ shape }) => notation === shape || notation === shape[0]) ?? null;
}
