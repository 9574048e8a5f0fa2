// What the page is told, as `data.rs` writes it.

import { Board } from "./board.js";

/** @import { Box, Cell } from "./board.js" */
/** @import { Move } from "./game.js" */

/**
 * @typedef {object} Data
 * @property {string} title
 * @property {string} measurements
 * @property {number} width
 * @property {number} height
 * @property {number[]} xs Each less the one before it, as are `ys` and both lists of `PackedMoves`.
 * @property {number[]} ys
 * @property {string} colors
 * @property {Record<string, [plain: Look, subdued: Look]>} looks
 * @property {PackedMoves} moves
 * @property {number} made
 * @property {boolean} hideScenery
 * @property {FormulaData | null} formula
 * @property {LabelData | null} labels There are labels exactly if there is a formula.
 * @property {ChartData} [chart]
 */

/**
 * @typedef {object} ChartData `reduce/labels/chart.rs` says what it means.
 * @property {string} name
 * @property {string} tiles The address of their picture.
 * @property {[width: number, height: number]} size
 * @property {[color: string, width: number][]} layers Each link has a course for each.
 * @property {number[]} sources
 * @property {Box} detail
 * @property {{from: number, to: number, when: number, isRelayed: boolean, courses: string[]}[]} links
 */

/** @typedef {{outline: string, fill: string, edge: string, ink: string}} Look */
/** @typedef {{a: number[], b: number[]}} PackedMoves */

/**
 * @typedef {object} FormulaData
 * @property {{number: number, name: string, isExtra: boolean}[]} variables In rising order.
 * @property {number[][]} clauses
 * @property {number[]} model The literals that are true when the page opens.
 */

/**
 * @typedef {object} LabelData Any of it may be empty. `reduce/labels/` says what it means.
 * @property {number} key A stone, or NONE.
 * @property {Cell | null} mirror
 * @property {Part[]} parts A part comes after those that it lies in.
 * @property {[area: Box, color: string][]} shades
 * @property {[Term, color: string | null][]} scenery
 * @property {(Move & {topic: Topic})[]} wires
 * @property {[Cell, Cell][]} guides
 * @property {Tag[]} tags
 * @property {string | null} goal
 * @property {Term[]} argument With the remarks.
 * @property {(Term & {steps: PackedMoves, when: number[]})[]} script
 * @property {[Term, between: [Box, Box]][]} blunders
 * @property {Box | null} focus
 * @property {number} cellSize
 */

/** @typedef {{name: string, about: string}} Term */
/** @typedef {{variable?: number | null, literal?: number | null, clause?: number | null}} Topic */
/** @typedef {Term & {topic: Topic, area: Box, stones: number[]}} Part */

/**
 * @typedef {object} Tag
 * @property {string} text
 * @property {Box} area
 * @property {[east: number, south: number]} side A step from the area toward the text.
 * @property {[east: number, south: number]} shift
 * @property {boolean} isMajor
 * @property {boolean} hasBracket
 */

/**
 * @param {Document} page
 * @param {string} id A script element that holds gzip in base64.
 * @returns {Response}
 */
export function unpack(page, id) {
  const text = atob(page.getElementById(id)?.textContent ?? "");
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}

/**
 * @param {number[]} differences
 * @returns {Uint32Array}
 */
function sums(differences) {
  const numbers = new Uint32Array(differences.length);
  for (let index = 0, sum = 0; index < numbers.length; index++) {
    sum += differences[index];
    numbers[index] = sum;
  }
  return numbers;
}

/**
 * @param {Data} data
 * @returns {Board}
 */
export function boardOf({ xs, ys, colors }) {
  const places = new TextEncoder().encode(colors).map((letter) => letter - 65);
  return new Board(sums(xs), sums(ys), places);
}

/**
 * @param {PackedMoves} packed
 * @param {number} [phase]
 * @returns {Move[]}
 */
export function movesOf(packed, phase) {
  const [a, b] = [sums(packed.a), sums(packed.b)];
  return packed.a.map((_, index) => ({ a: a[index], b: b[index], phase }));
}
