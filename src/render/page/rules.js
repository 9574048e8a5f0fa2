// The rules: two stones of one color leave together if their box holds no third stone.

import { NONE, UNDECIDED, contains } from "./board.js";

/** @import { Board } from "./board.js" */

/** The most stones, and positions, with which every play is tried. */
const FEW_STONES = 30;
const FEW_POSITIONS = 20_000;

/**
 * @param {Board} board
 * @param {number} a
 * @param {number} b
 * @returns {number} A third stone in the box of two, or NONE.
 */
export function blocker(board, a, b) {
  const box = board.box(a, b);
  /** @type {(stone: number) => boolean} */
  const isThird = (stone) => stone !== a && stone !== b;
  // One of the two walks is usually short, but which one depends on the position.
  let found = UNDECIDED;
  for (let patience = 0; found === UNDECIDED; patience = 4 * patience + 4) {
    found = board.findByRows(box, isThird, patience);
    if (found === UNDECIDED) found = board.findByColumns(box, isThird, patience);
  }
  return found;
}

/**
 * @param {Board} board
 * @param {number} a
 * @param {number} b
 * @returns {boolean}
 */
export function isLegal(board, a, b) {
  const match = a !== b && board.holds(a) && board.holds(b) && board.colors[a] === board.colors[b];
  return match && blocker(board, a, b) === NONE;
}

/**
 * The stones that can leave with `stone`, in reading order.
 * @param {Board} board
 * @param {number} stone
 * @returns {number[]}
 */
export function partners(board, stone) {
  const seen = new Set([...inSight(board, stone, -1), ...inSight(board, stone, 1)]);
  return [...seen].filter((other) => isLegal(board, stone, other)).sort((a, b) => a - b);
}

/**
 * Walks up or down from a stone's row. The nearest stone on either side in each row hides all that
 * lie farther out in later rows, so the walk lists every partner, and few stones besides.
 * @param {Board} board
 * @param {number} stone
 * @param {number} direction -1 for up, 1 for down.
 * @returns {number[]}
 */
function inSight(board, stone, direction) {
  const { xs, ys, rows } = board;
  const x = xs[stone];
  const seen = [];
  let [left, right] = [-1, Infinity];
  for (let y = ys[stone]; y !== undefined;) {
    const middle = rows.seek(y, x);
    for (let east = middle; ys[east] === y && xs[east] < right; east++) {
      if (east === stone || !board.holds(east)) continue;
      seen.push(east);
      right = xs[east];
    }
    if (right === x) break;
    for (let west = middle - 1; ys[west] === y && xs[west] > left; west--) {
      if (!board.holds(west)) continue;
      seen.push(west);
      left = xs[west];
    }
    y = ys[direction > 0 ? rows.seek(y + 1, 0) : rows.seek(y, 0) - 1];
  }
  return seen;
}

/**
 * Looks for any legal move. It pauses after each stone, so that a large board can be searched
 * between frames.
 * @param {Board} board
 * @returns {Generator<void, boolean>}
 */
export function* hasMove(board) {
  for (let stone = 0; stone < board.count; stone++) {
    if (!board.holds(stone)) continue;
    if (inSight(board, stone, 1).some((other) => isLegal(board, stone, other))) return true;
    yield;
  }
  return false;
}

/**
 * Tries every play of a position with few stones.
 * @param {Board} board
 * @returns {boolean} True only if none clears the board.
 */
export function isProvedLost(board) {
  if (board.remaining > FEW_STONES) return false;
  const stones = [...board.xs.keys()].filter((it) => board.holds(it));
  /** @type {(has: (stone: number) => boolean) => number} A set of stones, with a bit for each. */
  const bits = (has) => stones.reduce((set, stone, at) => set | (Number(has(stone)) << at), 0);
  const moves = stones.flatMap((a) =>
    stones
      .filter((b) => a < b && board.colors[a] === board.colors[b])
      .map((b) => ({
        pair: bits((it) => it === a || it === b),
        inside: bits((it) => contains(board.box(a, b), board.cell(it))),
      })),
  );
  // The loop also visits the positions that it adds.
  const reached = new Set([bits(() => true)]);
  for (const left of reached) {
    if (left === 0 || reached.size > FEW_POSITIONS) return false;
    for (const { pair, inside } of moves) if ((left & inside) === pair) reached.add(left ^ pair);
  }
  return true;
}
