// Honest games with one fault planted in each, by the rule that it breaks. Sloppy mode hides no write here.
const { randomInt } = require('node:crypto');
const { bids, cards, count, cups, guess, lenient, race, unmarked } = require('./honest-games');

/** The game, but `act` is called with the arguments of one function first. */
const doing = (game, name, act) => ({ ...game, [name]: (...given) => (act(...given), game[name](...given)) });
/** The game, but what one function returns goes through `change`, along with its arguments. */
const changing = (game, name, change) => ({
  ...game,
  [name]: (...given) => change(game[name](...given), ...given),
});
const showing = (game, more) => changing(game, 'view', (view, ...given) => ({ ...view, ...more(...given) }));
const playing = (game, change) =>
  changing(game, 'play', (played, ...given) =>
    played.state ? { ...played, ...change(played, ...given) } : played,
  );
const withBots = (game, expert) => ({
  ...game,
  bots: { memory: 2, casual: (sight) => sight.legalMoves[0], expert },
});
const rival = ({ hands }, viewer) => (viewer === null ? null : hands[(viewer + 1) % hands.length]);
const no = { reason: 'no', detail: 'No.' };
const drawing = (game, cell, more) => ({
  ...game,
  picture: () => ({ grids: [{ rows: [[cell]] }], ...more }),
});
let calls = 0;
let starts = 0;

/** `builtIn` has the five games. Each fault comes with what its report must say. */
module.exports = ({ battleArena, pseudoWar, rockPaperScissors, ticTacToe, unoExpress }) => {
  const inferredUno = { ...unoExpress, disguise: undefined };
  return {
    'keeps-arguments': {
      'play writes to the state': [
        doing(count, 'play', (state) => (state.seen = true)),
        'play changed state.seen',
      ],
      'play pushes onto a list': [doing(count, 'play', ({ past }) => past.push(0, 0)), 'state.past[0]'],
      'play writes to the move': [doing(count, 'play', (_, seat, move) => (move.seat = seat)), 'move.seat'],
      'play writes only as it refuses': [
        changing(count, 'play', (played, state) => (played.reason && state.total++, played)),
        'state.total',
      ],
      'start writes to the options': [
        doing(count, 'start', ({ options }) => (options.used = 1)),
        'terms.options.used',
      ],
      'view sorts a hand': [
        doing(cards, 'view', ({ hands }) => hands[0].sort()),
        'view changed state.hands[0]',
      ],
      'legalMoves reverses a hand': [
        doing(unoExpress, 'legalMoves', ({ hands }) => hands[1].reverse()),
        'legalMoves changed',
      ],
      'withdraw writes to the state': [
        doing(bids, 'withdraw', ({ points }) => points[0]++),
        'withdraw changed',
      ],
      'a bot pops a legal move': [withBots(ticTacToe, (sight) => sight.legalMoves.pop()), 'sight.legalMoves'],
    },
    repeatable: {
      'start uses Math.random': [doing(count, 'start', () => Math.random()), 'start used Math.random'],
      'play seldom uses Math.random': [
        doing(race, 'play', ({ points }) => points[0] === 19 && Math.random()),
        'Math.random',
      ],
      'play reads the year': [doing(pseudoWar, 'play', () => new Date().getFullYear()), 'play used Date'],
      'view reads the time': [doing(count, 'view', () => Date.now()), 'view used Date.now'],
      'a bot uses Math.random': [
        withBots(count, ({ legalMoves }) => legalMoves[Math.floor(Math.random())]),
        'bots.expert',
      ],
      'start uses node:crypto': [
        changing(count, 'start', (state) => ({ ...state, id: randomInt(2 ** 40) })),
        'result.id',
      ],
      'play counts its calls': [
        playing(ticTacToe, ({ state }) => ({ state: { ...state, id: calls++ } })),
        'result.state.id',
      ],
      'start slowly counts its calls': [
        changing(count, 'start', (state) => ({ ...state, era: starts++ >= 100 })),
        /era|another match/,
      ],
    },
    'plain-state': {
      'a Set': [changing(count, 'start', (state) => ({ ...state, seen: new Set() })), 'state.seen is a Set'],
      NaN: [playing(battleArena, ({ state }) => ({ state: { ...state, mean: 0 / 0 } })), 'state.mean is NaN'],
      'two parts that must be one object': [
        showing(
          changing(count, 'start', (state) => ({ ...state, alias: state.past })),
          (state) => ({ fresh: state.alias === state.past }),
        ),
        'through JSON',
      ],
    },
    'accepts-listed': {
      'one move too many': [
        changing(count, 'legalMoves', (moves) => [...moves, { type: 'add', by: 9 }]),
        '"by":9',
      ],
      'only with another option': [
        changing(count, 'play', (played, state, _, { by }) => (by === 4 ? no : played)),
        '"by":4',
      ],
      'only with four seats': [
        changing(cards, 'play', (played, _, seat) => (seat === 3 ? no : played)),
        'seat 3',
      ],
      'one corner of the larger board': [
        changing(ticTacToe, 'play', (played, _s, _, { row, column }) => (row + column === 6 ? no : played)),
        '"row":3',
      ],
    },
    'refuses-unlisted': {
      'a move left off the list': [changing(count, 'legalMoves', (moves) => moves.slice(0, 2)), '"by":3'],
      'a move at the bound of the schema': [
        changing(count, 'play', (played, state, seat, { by }) =>
          by === 9 ? count.play(state, seat, { by: 1 }) : played,
        ),
        '"by":9',
      ],
      'a negative number under a lenient schema': [
        changing(lenient, 'play', (played, state, _, { by }) => (by < 0 ? { state, events: [] } : played)),
        '"by":-',
      ],
      'a field that has an effect': [
        playing(lenient, ({ state }, _s, _, { note }) => (note ? { state: { ...state, total: 0 } } : {})),
        '"note"',
      ],
      'a card that is not held': [
        changing(cards, 'play', (played, state) => (played.reason ? { state, events: [] } : played)),
        'does not list',
      ],
      'a square that is taken': [
        changing(ticTacToe, 'play', (played, state) =>
          played.reason === 'square-taken' ? { state, events: [] } : played,
        ),
        'does not list',
      ],
      'a pass before drawing': [
        changing(unoExpress, 'play', (played, state) =>
          played.reason === 'must-draw-first' ? { state, events: [] } : played,
        ),
        '"pass"',
      ],
      'a throw in place of a refusal': [
        doing(ticTacToe, 'play', (_s, _, { row }) => [0, 0, 0, 0][row].toFixed()),
        'TypeError',
      ],
      'a refusal with no detail': [
        changing(count, 'play', (played) => (played.reason ? { reason: 'no' } : played)),
        'a detail',
      ],
    },
    ends: {
      'no winner is ever named': [
        { ...race, progress: () => ({ awaiting: [0], round: 1 }) },
        'after 20000 moves',
      ],
      'a full board is no draw': [
        changing(ticTacToe, 'progress', (progress) =>
          progress.winner === null ? { awaiting: [0], round: 9 } : progress,
        ),
        'no legal move',
      ],
      'a bot stalls': [withBots(race, ({ legalMoves }) => legalMoves[1]), 'bot:casual'],
    },
    'fits-schemas': {
      'a click that is no move': [drawing(count, { move: { type: 'jump' } }), 'of the picture'],
      "a spectator's view": [
        showing(count, (_, viewer) => (viewer === null ? { total: '0' } : {})),
        'a spectator, view.total',
      ],
      'a view after the end': [
        showing(unoExpress, (_s, _, ended) => (ended ? { hands: 5 } : {})),
        'view.hands',
      ],
      'a view with the largest option': [showing(count, ({ total }) => ({ total: total + 1 })), 'view.total'],
      'a legal move': [
        changing(bids, 'legalMoves', (moves) => [...moves, { type: 'bid', amount: 5 }]),
        'amount',
      ],
      'an event': [playing(count, () => ({ events: [{ type: 'other', text: 'Up' }] })), 'event.type'],
      'the secret of an event': [
        playing(unoExpress, ({ events }) => ({
          events: events.map((event) =>
            event.secret ? { ...event, secret: { seat: 0, fields: { cards: 1 } } } : event,
          ),
        })),
        'event.cards',
      ],
    },
    'keeps-secrets': {
      'a picture of hands says that it is open': [drawing(cards, {}, { open: true }), 'it is open'],
      "a rival's hand": [showing(cards, (state, viewer) => ({ rival: rival(state, viewer) })), 'view.rival'],
      "one card of a rival's, unmarked": [
        showing(unmarked, (state, viewer) => ({ x: rival(state, viewer)?.[1] })),
        'view.x',
      ],
      "the sum of a rival's hand": [
        showing(unmarked, (state, viewer) => ({ x: rival(state, viewer)?.reduce((a, b) => a + b) })),
        'view.x',
      ],
      "a rival's hand, late in the match": [
        showing(unmarked, (state, viewer) => (state.pile.length > 6 ? { x: rival(state, viewer) } : {})),
        'view.x',
      ],
      'every hand, to every seat': [
        showing(unmarked, ({ hands }, viewer) => (viewer === null ? {} : { all: hands })),
        'view.all',
      ],
      'every hand, to everyone': [showing(cards, ({ hands }) => ({ hands })), 'view.hands'],
      'every hand, to everyone, unmarked': [showing(unmarked, ({ hands }) => ({ all: hands })), 'view.all'],
      'every hand, after the first move': [
        showing(unmarked, ({ hands, pile }) => (pile.length ? { all: hands } : {})),
        'view.all',
      ],
      'one hand, to spectators': [
        showing(cards, ({ hands }, viewer) => (viewer === null ? { hand: hands[0] } : {})),
        'view.hand',
      ],
      'the next card of the deck': [showing(cards, ({ deck }) => ({ next: deck[0] })), 'view.next'],
      'a drawn card, in a public text': [
        playing(cards, ({ events }, { deck }) => ({
          events: events.with(1, { ...events[1], text: `Draws ${deck[0]}` }),
        })),
        'events[1].text',
      ],
      'a secret die': [showing(cups, ({ cups }) => ({ first: cups[0] })), 'view.first'],
      'whether a secret die is high': [showing(cups, ({ cups }) => ({ high: cups[0] > 3 })), 'view.high'],
      'a code that is meant for the end': [showing(guess, ({ code }) => ({ debug: code })), 'view.debug'],
      'a sealed bid': [showing(bids, ({ bids }) => ({ first: bids[0] })), 'view.first'],
      'a sealed bid, once two are in': [
        showing(bids, ({ bids }) => ({
          high: bids.filter((bid) => bid !== null).length > 1 && Math.max(...bids),
        })),
        'view.high',
      ],
      'a sealed bid, in an event': [
        playing(bids, (_p, _s, _, { amount }) => ({ events: [{ type: 'bid', text: `${amount}` }] })),
        'events',
      ],
      'a bid that is not sealed': [playing(bids, () => ({ sealed: false })), 'sealed: true'],
      'a held throw': [showing(rockPaperScissors, ({ held }) => ({ held: held[0] })), 'view.held'],
      'every UNO hand': [showing(unoExpress, ({ hands }) => ({ hands })), 'view.hands'],
      'every UNO hand, inferred': [showing(inferredUno, ({ hands }) => ({ hands })), 'view.hands'],
      'the top of the UNO pile': [
        showing(unoExpress, ({ drawPile }) => ({ next: drawPile[0] })),
        'view.next',
      ],
      'the top of the UNO pile, inferred': [
        showing(inferredUno, ({ drawPile }) => ({ next: drawPile[0] })),
        'view.next',
      ],
      'UNO cards, in a public text': [
        playing(unoExpress, ({ events }) => ({
          events: events.map((event) => ({ ...event, text: event.secret?.fields.text ?? event.text })),
        })),
        '.text',
      ],
    },
    'legal-bots': {
      'a move of its own': [withBots(count, () => ({ type: 'add', by: 3 })), 'bot:expert chose'],
      nothing: [withBots(ticTacToe, () => undefined), 'chose undefined'],
    },
    notation: {
      'format is off by one': [{ ...count, format: ({ by }) => String(by + 1) }, 'is read as'],
      'parse wants upper case': [
        {
          ...count,
          format: ({ by }) => `A${by}`,
          parse: (typed) => (typed[0] === 'A' ? count.parse(typed[1]) : null),
        },
        'read as null',
      ],
    },
    renders: {
      'a missing label': [
        { ...count, text: { position: ({ labels, viewer }) => `You are ${labels[viewer]}` } },
        'You are undefined',
      ],
      'a picture with a colour of its own': [drawing(count, { color: 'pink' }), 'color must be one of'],
      'a slip in a picture': [drawing(count, { caption: `${undefined}` }), 'picture for a spectator reads'],
      'no text': [{ ...count, text: { position() {} } }, 'not a string'],
    },
    interface: {
      'view throws for a spectator': [
        doing(cards, 'view', ({ hands }, viewer) => hands[viewer].length),
        'view threw',
      ],
      'a score that is no integer': [
        { ...count, scores: ({ total }) => [total / 2, 0] },
        'an integer for each seat',
      ],
      'progress has a field of its own': [
        changing(count, 'progress', (progress) =>
          'winner' in progress ? { ...progress, ranking: [] } : progress,
        ),
        'progress returned ranking',
      ],
      'a resigned seat is awaited': [{ ...cards, withdraw: (state) => state }, 'resigned'],
      'play is async': [{ ...count, play: async (...given) => count.play(...given) }, 'a promise'],
    },
  };
};
