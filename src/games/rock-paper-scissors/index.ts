import type { Game } from '../../engine/game';
import { bots } from './bots';
import { schemas } from './generated/schemas';
import { disguise, legalMoves, parse, play, progress, start, type State, view } from './rules';
import { text } from './text';
import { type RockPaperScissorsTypes, SHAPES } from './types';

const help = `In Rock Paper Scissors two players each throw a shape, in any order. Neither sees the other's throw until
both are in.

Legend:
  r  Rock beats Scissors
  p  Paper beats Rock
  s  Scissors beats Paper

Winning a round is worth a point. Two equal shapes are a tie, which uses up the round.

A match has 1 round, unless you choose another number up to 1000. The player with more points at
the end wins; with equal points the match is a draw.`;

export const rockPaperScissors: Game<RockPaperScissorsTypes, State> = {
  id: 'rock-paper-scissors',
  name: 'Rock Paper Scissors',
  rulesVersion: 1,
  summary: 'Both players throw in secret: rock beats scissors, scissors beats paper, paper beats rock.',
  help,
  notation: 'Type rock, paper or scissors, or just r, p or s.',
  seats: { min: 2, max: 2 },
  defaultOptions: { rounds: 1 },
  schemas,
  ranking: 'rating',
  fairnessTest: { outcomes: SHAPES, stream: 'bot', draw: (random) => random.pick(legalMoves()).shape },
  bots,
  text,
  start,
  play,
  progress,
  scores: ({ tally }) => tally.scores,
  legalMoves,
  view,
  parse,
  format: ({ shape }) => shape,
  disguise,
};
