// A line of play, a place in it, and the values that it was planned for.
//
// Every move of the line is legal in its turn, so going back and forth needs no checks.

/** @import { Board } from "./board.js" */

/**
 * @typedef {object} Move
 * @property {number} a
 * @property {number} b
 * @property {number} [phase] The phase of a formula's script that made it.
 */

/** @typedef {Move & {image?: Move}} Step A move, and its mirror image if that is made with it. */

/**
 * @typedef {object} State
 * @property {readonly Step[]} line
 * @property {number} made How many steps of the line have been made.
 * @property {Set<number> | null} values The literals that the reader has set; null in play by hand.
 */

export class Game {
  /** @param {Board} board */
  constructor(board) {
    this.board = board;
    /** @type {State["line"]} It is replaced and never changed. */
    this.line = [];
    this.made = 0;
    /** @type {State["values"]} */
    this.values = null;
    /** For each stone that has left, twice the index of its step, and one more for an image. */
    this.turns = new Uint32Array(board.count);
  }

  /**
   * Goes to the position after `count` steps.
   * @param {number} count
   */
  seek(count) {
    const target = Math.max(0, Math.min(count, this.line.length));
    while (this.made !== target) {
      const index = this.made < target ? this.made++ : --this.made;
      const step = this.line[index];
      this.toggle(step, 2 * index);
      if (step.image) this.toggle(step.image, 2 * index + 1);
    }
  }

  /**
   * @param {Move} move
   * @param {number} turn
   */
  toggle({ a, b }, turn) {
    this.board.toggle(a);
    this.board.toggle(b);
    this.turns[a] = this.turns[b] = turn;
  }

  /**
   * @param {State} state
   * @returns {number} How many steps the old line and the new one share at their start.
   */
  load({ line, made, values }) {
    let shared = 0;
    while (shared < line.length && line[shared] === this.line[shared]) shared++;
    this.seek(Math.min(this.made, shared));
    Object.assign(this, { line, values });
    this.seek(made);
    return shared;
  }

  /**
   * @param {Move} move
   * @returns {boolean} Whether its two stones have left, and together.
   */
  hasMade({ a, b }) {
    return !this.board.holds(a) && !this.board.holds(b) && this.turns[a] === this.turns[b];
  }

  /**
   * @param {number} [count]
   * @returns {Move[]} The moves of the first steps.
   */
  moves(count = this.made) {
    return this.line.slice(0, count).flatMap((step) => (step.image ? [step, step.image] : step));
  }
}

/**
 * @param {Move} move
 * @param {Move | undefined} other
 * @returns {boolean} Whether they take the same stones.
 */
export function isSame({ a, b }, other) {
  return (a === other?.a && b === other.b) || (a === other?.b && b === other.a);
}
