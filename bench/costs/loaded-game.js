// Tic-tac-toe again, as a game from outside, so that each of its calls has a time limit.
module.exports = { ...require('../../dist/library/rules').ticTacToe, id: 'loaded' };
