// What the page is told, as `data.rs` writes it.

import { Board } from "./board.js";

/** @import { Box } from "./board.js" */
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
 * @property {Theme} theme
 * @property {PackedMoves} moves
 * @property {number} made
 * @property {boolean} hideBarriers
 * @property {CircuitData | null} circuit
 */

/** @typedef {{outline: string, fill: string, edge: string, ink: string}} Look */
/** @typedef {Record<"ink" | "muted" | "faint" | "wire" | "signal", string>} Theme */
/** @typedef {{a: number[], b: number[]}} PackedMoves */

/**
 * @typedef {object} CircuitData
 * @property {number[]} variables
 * @property {number[][]} clauses
 * @property {number[]} model
 * @property {number} key
 * @property {boolean} hasMirror Whether the board is symmetric about the key.
 * @property {Part[]} parts A part comes after those that it lies in.
 * @property {{a: number, b: number, topic: Topic}[]} wires
 * @property {[area: Box, pitch: number] | null} containers
 * @property {Box | null} focus
 * @property {number} cell The scale from which on all tags have room.
 * @property {Tag[]} tags
 * @property {[area: Box, color: string][]} shades
 * @property {[name: string, about: string]} barrier
 * @property {{name: string, why: string, steps: PackedMoves, when: number[]}[]} phases
 */

/** @typedef {{variable?: number | null, literal?: number | null, clause?: number | null}} Topic */
/** @typedef {{kind: string, about: string, topic: Topic, area: Box, stones: number[]}} Part */
/** @typedef {{text: string, x: number, y: number, align: CanvasTextAlign, major: boolean}} Tag */

/**
 * @param {string} packed JSON, gzipped and in base64.
 * @returns {Promise<Data>}
 */
export function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (byte) => byte.charCodeAt(0));
  const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(json).json();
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
