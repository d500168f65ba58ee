export const help = `In Battle Arena two teams of heroes fight until one has nobody left alive. Luck decides it all: either player
starts the next round, and the battle pauses after each.

A hero strikes with one of its attacks, picked at random, for a random amount of damage within that attack's
range. A hero whose health reaches 0 is dead.

With the option "mode" at "teams", the default, every living hero strikes a random living enemy once a round.
The teams take turns, hero by hero, and Team 1 begins. After the round each team lines up again with its
healthiest hero first.

With "mode" at "duels", a round is a fight to the death between the first hero of each team. The loser joins
the fallen, and the winner meets the next enemy without healing. Team 1 strikes the first blow of the battle,
and from there the teams alternate.

Your score is the health that your team has left.

You get a team of four unless your setup brings its own, in which case the match is not rated:
  {"heroes":[{"name":"Storm","health":120,"attacks":[{"name":"Lightning","min":5,"max":30}]}]}
A team has 1 to 20 heroes and at most 2500 health in all. A hero has 1 to 1000 health (100 if you leave it out)
and 1 to 4 attacks. An attack's min is 0 or more, and its max is from 1 to 1000 and no less than its min.`;
