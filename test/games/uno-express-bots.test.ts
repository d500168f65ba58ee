import { unoExpress } from '../../src/games/uno-express';
import { matches } from '../../src/games/uno-express/cards';
import { guessHand, unseenCards } from '../../src/games/uno-express/inference';
import { marksOf, marksOfLead } from '../../src/games/uno-express/marks';
import { CARDS, COLORS } from '../../src/games/uno-express/types';
import { pressuresOf, seatsInPlay } from '../../src/games/uno-express/worth';
import { sharesOf } from './trials';
import { table } from './uno-express-table';

/** The chance that seat 0 gives to each of seat 1's cards being one that fits the pattern. */
function chancesOf(match, pattern) {
  const sight = { seat: 0, view: match.view(0), history: match.history(0) };
  const unseen = unseenCards(sight.view);
  return guessHand(sight, 1, unseen).map((chances) =>
    chances.reduce((sum, chance, place) => sum + (pattern.test(unseen[place]) ? chance : 0), 0),
  );
}

test('the unseen cards are those in other hands and in the draw pile', () => {
  const unseen = unseenCards(table(['AW R1', 'Y1'], { discards: 'AT R5' }).view(0));
  expect(unseen).toHaveLength(48);
  expect(unseen.filter((card) => /AW|AT|R1|R5|Y1/.test(card))).toEqual(['Y1', 'AW', 'AT']);
});

test('a draw shows that the cards held until then do not match, and a penalty shows nothing', () => {
  const drawn = chancesOf(table(['R1 R2 G2', 'Y3 Y4']).playAll('R1', 'N', 'E'), /^R|^A|1$/);
  expect(drawn.map((chance) => chance > 0)).toEqual([false, false, true]);
  const penalized = chancesOf(table(['RO R2 G2', 'Y3 Y4']).playAll('RO'), /^R/);
  expect(penalized.map((chance) => chance > 0)).toEqual([true, true, true]);
});

test('a seat that played another card is less likely to hold a wild', () => {
  const match = table(['R1 R2 G2', 'R3 Y4']).playAll('R1', 'R3');
  const [wild] = chancesOf(match, /^A/);
  expect(wild).toBeGreaterThan(0);
  expect(wild).toBeLessThan(0.6 * (4 / unseenCards(match.view(0)).length));
});

test('what a draw showed is still known after the drawn card is played', () => {
  const match = table(['R1 R2 G2', 'Y3 Y4'], { drawPile: 'R7 B8' }).playAll('R1', 'N', 'R7');
  expect(chancesOf(match, /^R|^A|1$/)).toEqual([0, 0]);
  for (const chance of chancesOf(match, /./)) expect(chance).toBeCloseTo(1);
});

test('marks agree with the rules on every card and lead', () => {
  const leads = CARDS.flatMap((top) => COLORS.map((color) => ({ top, color })));
  const disputed = leads.flatMap((lead) =>
    CARDS.filter((card) => matches(card, lead.top, lead.color) !== (marksOf(card) & marksOfLead(lead)) > 0),
  );
  expect(disputed).toEqual([]);
});

test('a table that has lost a seat is played with the weights of the smaller table', () => {
  const match = table(['R1 R2', 'Y3', 'Y4 Y5', 'G1 G2 G3 G4']);
  expect(seatsInPlay(match.view(0))).toBe(4);
  match.resign(1);
  expect(seatsInPlay(match.view(0))).toBe(3);
  expect(pressuresOf({ seat: 0, view: match.view(0) })).toEqual([1, 1 / 2, 1 / 2, 1 / 4, 1 / 4]);
});

test.each([
  ['yellow', 'Y'],
  ['green', 'G'],
])('between equal colours the expert names %s, if its rival was seen to lack that', (color, initial) => {
  const match = table([`${initial}1 AW Y7 G7`, 'B2 B4'], { discards: `${initial}5`, color, drawPile: 'B3' });
  // Turning the colour to red leaves the wild as the only card to play.
  match.playAll(`${initial}1`, 'N', 'E').arrange({ color: 'red' });
  expect(match.choice('bot:expert')).toEqual({ type: 'play', card: 'AW', color });
});

test('the expert finds a run of cards that wins without another turn for its rival', () => {
  const match = table(['G9 AT BS RO RS', 'Y1 Y2'], { drawPile: 'Y3 Y4 Y6' }).playOut('bot:expert');
  expect(match.steps.map(({ seat }) => seat)).toEqual([0, 0, 0, 0, 0]);
  expect(match.ending.winner).toBe(0);
});

test('against random play the expert wins over 68 in a hundred, and the casual bot lies between', () => {
  const series = { seed: 'strength', matches: 1500 };
  expect(sharesOf(unoExpress, 'bot:expert', 'bot:random', series).won).toBeGreaterThan(0.68);
  const casual = sharesOf(unoExpress, 'bot:casual', 'bot:random', series).won;
  expect(casual).toBeGreaterThan(0.54);
  expect(casual).toBeLessThan(0.64);
});

test.each([3, 4])('among %i seats the expert wins more than its share', (seats) => {
  const { won } = sharesOf(unoExpress, 'bot:expert', 'bot:random', { seed: 'strength', matches: 300, seats });
  expect(won).toBeGreaterThan(1 / seats + 0.05);
});
