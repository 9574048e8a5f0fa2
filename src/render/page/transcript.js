// Moves files, as docs/formats.md describes them.

import { cellName, cellNamed } from "./board.js";
import { trial } from "./trial.js";

/** @import { Board } from "./board.js" */
/** @import { Game, Move } from "./game.js" */

/**
 * @param {Board} board
 * @param {Move[]} moves
 * @returns {string}
 */
export function writeMoves(board, moves) {
  return moves
    .map(({ a, b }) => `${cellName(board.cell(a))} ${cellName(board.cell(b))}\n`)
    .join("");
}

/**
 * @param {Game} game
 * @returns {string} The moves made so far.
 */
export function transcript(game) {
  return writeMoves(game.board, game.moves());
}

/**
 * @param {Game} game
 * @param {number} start After how many steps the moves follow.
 * @param {string} text
 * @returns {Move[]}
 * @throws {SyntaxError} Unless there are moves, and all are legal.
 */
export function readMoves(game, start, text) {
  const { board } = game;
  const moves = trial(game, start, (attempt) => {
    let isTitle = true;
    for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
      const words =
        line
          .toLowerCase()
          .split("#")[0]
          .match(/[^\s,;"-]+/g) ?? [];
      if (words.length === 0 || words[0] === "s" || words[0] === "c") continue;
      const stones = words
        .flatMap((word) => cellNamed(word) ?? [])
        .map((it) => board.startedOn(it));
      // A title has more plain words than names of cells. Any other line is a mistyped move.
      isTitle &&= stones.length < Math.min(2, words.filter((it) => /^\D\D+$/.test(it)).length);
      if (isTitle) continue;
      if (words.length !== 2 || stones.length !== 2) {
        throw new SyntaxError(`line ${index + 1} is not two cells, such as a1 b1`);
      }
      if (!attempt({ a: stones[0], b: stones[1] })) {
        throw new SyntaxError(`${words.join(" ")} in line ${index + 1} is no legal move here`);
      }
    }
  });
  if (moves.length === 0) throw new SyntaxError("there are none");
  return moves;
}
