// A line of play and a place in it. Undo, redo, restart and the slider all just move that place.
//
// Every move of the line is legal in its turn, so going back and forth needs no checks.

import { cellName } from "./board.js";

/** @import { Board } from "./board.js" */

/**
 * @typedef {object} Move
 * @property {number} a
 * @property {number} b
 * @property {number} [phase] The phase of a formula's script that made it.
 * @property {boolean} [echo] Whether it mirrors the move before it, and is undone with that.
 */

export class Game {
  /** @param {Board} board */
  constructor(board) {
    this.board = board;
    /** @type {Move[]} */
    this.line = [];
    /** How many moves of the line have been made. */
    this.made = 0;
  }

  /**
   * Goes to the position after `count` moves.
   * @param {number} count
   */
  seek(count) {
    const target = Math.max(0, Math.min(count, this.line.length));
    while (this.made !== target) {
      const { a, b } = this.line[this.made < target ? this.made++ : --this.made];
      this.board.toggle(a);
      this.board.toggle(b);
    }
  }

  /**
   * Makes a legal move. The rest of the line is kept only if this was its next move.
   * @param {Move} move
   */
  play(move) {
    const next = this.line.at(this.made);
    if (!next || pairKey(next) !== pairKey(move)) this.line.splice(this.made, Infinity, move);
    this.seek(this.made + 1);
  }

  undo() {
    this.seek(this.made - (this.line[this.made - 1]?.echo ? 2 : 1));
  }

  redo() {
    this.seek(this.made + (this.line[this.made + 1]?.echo ? 2 : 1));
  }

  /**
   * Goes back to the start, with a new line ahead.
   * @param {Move[]} line
   */
  load(line) {
    this.seek(0);
    this.line = line.slice();
  }

  /** @returns {string} The moves made so far, as a moves file. */
  transcript() {
    /** @type {(stone: number) => string} */
    const name = (stone) => cellName(this.board.cell(stone));
    const made = this.line.slice(0, this.made);
    return made.map(({ a, b }) => `${name(a)} ${name(b)}\n`).join("");
  }
}

/**
 * A number that is the same for two moves exactly when they take the same stones.
 * @param {Move} move
 * @returns {number}
 */
export function pairKey({ a, b }) {
  return Math.min(a, b) * 2 ** 26 + Math.max(a, b);
}
