export const help = `In Rock Paper Scissors two players each throw a shape, in any order. Neither sees the other's throw until
both are in.

Legend:
  r  Rock beats Scissors
  p  Paper beats Rock
  s  Scissors beats Paper

Winning a round is worth a point. Two equal shapes are a tie, which uses up the round.

A match has 1 round, unless you choose another number up to 1000. The player with more points at
the end wins; with equal points the match is a draw.`;
