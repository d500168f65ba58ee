import { Random } from '../../src/engine/random';
import { DECK } from '../../src/games/uno-express/cards';
import { Match } from './match';
import { cards, table } from './uno-express-table';

const types = ({ events }) => events.map(({ type }) => type);

describe('the cards', () => {
  test.each([2, 3, 4])('are all 52 there after every move and resignation, with %i seats', (seats) => {
    const deck = [...DECK].sort().join();
    expect(DECK).toHaveLength(52);
    for (let number = 0; number < 60; number++) {
      const match = new Match('uno-express', { seats, seed: `cards-${number}` });
      while (!match.ending) {
        if (seats > 2 && match.steps.length === number) match.resign(number % seats);
        else match.play(match.choice('bot:random'));
        const { hands, drawPile, discards } = match.state;
        expect([...hands.flat(), ...drawPile, ...discards].sort().join()).toBe(deck);
      }
    }
  });

  test('above the first number stay on the draw pile at the deal, with no effect', () => {
    const deals = Array.from({ length: 40 }, (_, number) => {
      const match = new Match('uno-express', { seed: `deal-${number}` });
      return { match, rest: new Random(match.context.key, 'rules:0').shuffle(DECK).slice(10) };
    }).filter(({ rest }) => !/\d/.test(rest[0]));

    expect(deals.length).toBeGreaterThan(3);
    for (const { match, rest } of deals) {
      const top = rest.find((card) => /\d/.test(card));
      expect(match.view()).toMatchObject({ top, handSizes: [5, 5], current: 0 });
      expect(match.state.drawPile).toEqual(rest.filter((card) => card !== top));
    }
  });
});

describe('playing', () => {
  test('lists each matching card once in hand order, and a wild for each colour', () => {
    const moves = table(['G5 AW B1 R2 AW', 'Y1']).legalMoves();
    const written = moves.map(({ card, color }) => (color ? `${card} ${color}` : card));
    expect(written).toEqual(['G5', 'AW red', 'AW yellow', 'AW green', 'AW blue', 'R2']);
  });

  test('a symbol matches across colours, and a zero is no Draw One', () => {
    expect(table(['G0 GO GS', 'Y1'], { discards: 'RO' }).legalMoves()).toEqual([
      { type: 'play', card: 'GO' },
    ]);
  });

  test('a wild may be played while holding a matching card, and may keep the colour', () => {
    expect(table(['R1 AT R2', 'Y1']).playAll('AT red').view()).toMatchObject({ top: 'AT', color: 'red' });
  });

  test("a wild's colour is gone after the next cards", () => {
    const match = table(['AW G3 B1', 'B3 B4 G9']).playAll('AW B', 'B3', 'G3');
    expect(match.view().color).toBe('green');
    expect(match.legalMoves()).toEqual([{ type: 'play', card: 'G9' }]);
  });

  test.each([
    ['R1', 1, 2, ['card-played']],
    ['AW G', 1, 2, ['card-played']],
    ['RS', 2, 2, ['card-played', 'turn-skipped']],
    ['RO', 2, 3, ['card-played', 'cards-drawn', 'turn-skipped']],
    ['AT G', 2, 4, ['card-played', 'cards-drawn', 'turn-skipped']],
  ])('after %s seat %i moves and the next seat holds %i, with no stacking', (move, current, held, events) => {
    const match = table(['R1 AW RS RO AT', 'GO AT', 'Y1']);
    expect(types(match.play(move))).toEqual(events);
    expect(match.view()).toMatchObject({ current, handSizes: [4, held, 1] });
  });

  test('between two seats, a Skip begins a new round for the same seat', () => {
    expect(table(['RS R1 R2', 'Y1']).playAll('RS').position).toMatchObject({ awaiting: [0], round: 2 });
  });

  test('down to one card calls UNO!', () => {
    expect(table(['R1 R2', 'Y1']).play('R1').events[1]).toEqual({
      type: 'uno',
      text: 'UNO! Ada has one card left',
      seat: 0,
    });
  });

  test.each(['RS', 'RO', 'AT B'])('%s last wins at once, and nobody draws for it', (move) => {
    const match = table([move.slice(0, 2), 'Y1 Y2', 'G1']);
    expect(types(match.play(move))).toEqual(['card-played']);
    expect(match.ending.winner).toBe(0);
    expect(match.scores).toEqual([3, 0, 0]);
    expect(match.view().hands).toEqual([[], ['Y1', 'Y2'], ['G1']]);
  });

  test('move 2,000 ends the match in a draw, unless it wins', () => {
    expect(table(['R1 R2', 'Y1'], { moves: 1998 }).playAll('R1').ending).toBeNull();
    expect(table(['R1 R2', 'Y1'], { moves: 1999 }).playAll('R1').ending.winner).toBeNull();
    expect(table(['R1', 'Y1'], { moves: 1999 }).playAll('R1').ending.winner).toBe(0);
  });
});

describe('drawing', () => {
  test('a card that matches leaves the choice of playing it or passing', () => {
    const match = table(['G1', 'Y1'], { drawPile: 'R9' }).playAll('N');
    expect(match.legalMoves()).toEqual([{ type: 'play', card: 'R9' }, { type: 'pass' }]);
  });

  test('names the card only to the seat that drew it', () => {
    const match = table(['RO G1 G2', 'Y1']).playAll('RO');
    const seen = (viewer) => match.history(viewer)[0].events[1];
    const open = { type: 'cards-drawn', seat: 1, cause: 'draw-one', count: 1 };
    expect(seen(1)).toEqual({ ...open, cards: ['B7'], text: 'Grace draws B7 (blue 7)' });
    expect(seen(0)).toEqual({ ...open, cards: null, text: 'Grace draws 1 card' });
    expect(seen(null)).toEqual(seen(0));
    expect(match.view()).toMatchObject({ hand: null, hands: null });
  });

  test('the last card does not reshuffle yet', () => {
    expect(types(table(['G1', 'Y1'], { drawPile: 'B7', discards: 'R3 R5' }).play('N'))).toEqual([
      'cards-drawn',
    ]);
  });

  test('past the end of the pile goes on from the shuffled discards, and leaves the top card', () => {
    const match = table(['AT G1 G2', 'Y1'], { drawPile: 'B7', discards: 'R2 R3 R4 R5' }).playAll('AT G');
    const [first, ...drawPile] = new Random(match.context.key, 'rules:1').shuffle(cards('R2 R3 R4 R5'));
    expect(match.state).toMatchObject({ drawPile, discards: ['AT'], color: 'green' });
    expect(match.view(1).hand).toEqual(['Y1', 'B7', first]);
  });

  test('with no card anywhere draws nothing, and play goes on', () => {
    const match = table(['G1', 'Y1'], { drawPile: '' });
    expect(match.play('N').events).toMatchObject([{ count: 0, text: 'Ada finds no card left to draw' }]);
    expect(match.playAll('E').view()).toMatchObject({ current: 1, handSizes: [1, 1] });
  });
});

describe('a refusal', () => {
  test.each([
    ['G1', 'N,N', 'already-drew', 'Pass (E) to end your turn.'],
    ['G1', 'E', 'must-draw-first', 'draw a card (N)'],
    ['R1', 'E', 'must-draw-first', 'Play R1.'],
    ['R1 G1 AW', 'N', 'must-play', 'Play R1 or AW.'],
    ['R1', 'AW', 'card-not-held', 'You do not hold AW (Wild).'],
    ['RO', 'R0', 'card-not-held', 'you do hold RO (red Draw One), typed with the letter O'],
    ['R0', 'RO', 'card-not-held', 'you do hold R0 (red 0), typed with a zero'],
    ['AT', 'AT', 'color-required', 'type AT B'],
    ['G1 R2', 'G1', 'card-does-not-match', 'neither red nor another 5. Play R2.'],
  ])('holding %s, of %s, is %s', (hand, typed, reason, detail) => {
    const moves = typed.split(',');
    const refusal = table([hand, 'Y1'])
      .playAll(...moves.slice(0, -1))
      .attempt(moves.at(-1));
    expect(refusal).toEqual({ reason, detail: expect.stringContaining(detail) });
  });

  test('of a colour on a card that is no wild is a matter of form', () => {
    const { game } = table(['R1', 'Y1']);
    expect(game.checkMove({ type: 'play', card: 'R1', color: 'red' })).toMatchObject({ field: 'color' });
    expect(['r1 r', 'aw pink', 'aw b b', ''].map(game.parse)).toEqual([null, null, null, null]);
  });
});

describe('a seat that resigns among three', () => {
  test('puts its hand under the pile, and is passed over by turns and penalties', () => {
    const match = table(['RO R1 R2', 'Y1 Y2', 'G1']);
    match.resign(1);
    expect(match.state.drawPile).toEqual(cards('B7 B8 B9 Y1 Y2'));
    expect(match.playAll('RO').view()).toMatchObject({ current: 0, handSizes: [2, 0, 2], withdrawn: [1] });
    expect(match.ending).toBeNull();
  });

  test('after drawing hands the next seat a fresh turn', () => {
    const match = table(['G1', 'Y1', 'G2']).playAll('N');
    match.resign(0);
    expect(match.legalMoves(1)).toEqual([{ type: 'draw' }]);
  });
});

describe('the text', () => {
  test('shows a seat its hand and what to type, and others only the counts', () => {
    const match = table(['G5 AW B1', 'Y1']);
    const open = 'Top card: R5 (red 5). Colour: red. Draw pile: 3 cards.\n  Ada    3 cards\n  Grace  1 card';
    const prompt = 'Type a card to play it: G5 AW. A wild takes a colour (R, Y, G or B), as in AW B.';
    expect(match.positionText(null)).toBe(open);
    expect(match.positionText(1)).toBe(`${open}\nYour hand: Y1`);
    expect(match.positionText(0)).toBe(`${open}\nYour hand: G5 AW B1\n${prompt}`);
  });

  test('says when to draw and when to pass', () => {
    const match = table(['G1', 'Y1']);
    expect(match.positionText(0)).toMatch(/Type N to draw a card\.$/);
    expect(match.playAll('N').positionText(0)).toMatch(/Type E to pass\.$/);
  });

  test('shows every hand after the end', () => {
    expect(table(['R1', 'Y1 AT']).playAll('R1').positionText()).toMatch(/Grace {2}2 cards: Y1 AT$/);
  });
});
