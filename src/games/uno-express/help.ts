export const help = `UNO Express is a short UNO for two to four players. Everyone starts with five cards, and the first to get rid
of them all wins.

The 52 cards are written with two characters. The first is the colour: R red, Y yellow, G green, B blue. The
second is a digit from 0 to 9, or an action. The four wilds begin with A.
  RS YS GS BS  Skip: the next player loses a turn
  RO YO GO BO  Draw One (the letter O): the next player draws a card and loses a turn
  AW           Wild: you name the next colour
  AT           Wild Draw Two: you name the colour, and the next player draws two cards and loses a turn
There is no Reverse, and a penalty cannot be passed on.

On your turn, play a card of the colour in play, or one with the same number or action as the top card. A wild
goes on anything; add the colour you want, as in AW B. If you can play, you must.

If you cannot, draw one card with N. Then play that card if it fits and you want to, or pass with E. When the
draw pile runs out, the discards under the top card are shuffled to make a new one.

UNO! is called for you when you are down to one card. Your last card wins at once and has no other effect. You
score a point for every card that the others still hold. After 2000 moves without a winner, the match is a draw.

If one of three or four players resigns, that hand goes under the draw pile and the rest carry on.`;
