// Trying out moves, with no trace left on the board.

import { isLegal } from "./rules.js";

/** @import { Game, Move } from "./game.js" */

/** @typedef {(move: Move) => boolean} Attempt Makes a move if it is legal, and says if it was. */

/**
 * @param {Game} game
 * @param {number} start After how many steps of its line to start.
 * @param {(attempt: Attempt) => void} play
 * @returns {Move[]} The moves that `play` made.
 */
export function trial(game, start, play) {
  const { board, made } = game;
  /** @type {Move[]} */
  const moves = [];
  /** @type {(move: Move) => void} */
  const toggle = ({ a, b }) => {
    board.toggle(a);
    board.toggle(b);
  };
  game.seek(start);
  try {
    play((move) => {
      if (!isLegal(board, move.a, move.b)) return false;
      toggle(move);
      moves.push(move);
      return true;
    });
  } finally {
    moves.forEach(toggle);
    game.seek(made);
  }
  return moves;
}
