export const help = `PseudoWar is a game of pure luck for two.

In each round both players get a random number from 1 to 52. Whoever has the higher one takes a point. If the
numbers are the same, the round is a tie and nobody scores. Either player may start the next round.

A match has 7 rounds, unless you choose another number from 1 to 1000. The player with more
points at the end wins; with equal points the match is a draw.`;
